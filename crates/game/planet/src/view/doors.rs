//! Whoever waits at a door, and the crates that have come off the rover there.

use super::crates::paint_crate;
use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::haul::bodies::CrateBody;
use crate::haul::tray::CRATE;
use crate::memory::Memory;
use crate::sites::{WELCOME, gap, is_owed_at};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Activity, Commodity, Id, PlacedSite, Surface};
use farhaul_core::{CargoHold, Catalog, Consignments, CrateId, Objective, Player, Progress};
use farhaul_draw::{Appearance, Company, Figure, Stance, frame, standing};
use farhaul_math::{sin_t, smoothstep};
use farhaul_terrain::shaping::Cover;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::{Arc, Weak};

/// Directions that are tried for a door's road, and the metres from the site's edge at which it is looked for.
const BEARINGS: u8 = 16;
const ROADSIDE: f32 = 6.0;
/// Metres out from a site's edge and to the right at which its host stands, and at which its pile begins.
const HOST: Vec2 = Vec2::new(0.9, 2.2);
const PILE: Vec2 = Vec2::new(0.6, -2.4);
/// Crates along the bottom of a pile, the layers in a row of it, and the most that are kept.
const PILE_WIDTH: usize = 3;
const PILE_HEIGHT: usize = 2;
const MOST_PILED: usize = 48;
/// Seconds from one crate's leaving to the next's, and that each is in the air; and the metres that it arcs up.
const STAGGER: f64 = 0.16;
const FLIGHT: f64 = 0.55;
const ARC: f32 = 1.8;
/// Metres from the rover within which a host waves, and is the player's company.
const WAVING_RANGE: f32 = 32.0;
const EARSHOT: f32 = 20.0;
/// Multiplies their size, so that they are seen from afar.
const HOST_SIZE: f32 = 1.2;
/// Metres from the rover's middle that they keep.
const ELBOW_ROOM: f32 = 3.0;

/// The level way that a site faces: toward its road if it has one, and else south.
pub(super) fn front(surface: &Surface, site: &PlacedSite) -> Vec3 {
    let at = Spherical::from_cartesian(site.position);
    let around = (0..BEARINGS).map(|bearing| at.along(f32::from(bearing) / f32::from(BEARINGS)));
    let roads =
        around.filter(|way| surface.cover_at(site.position + way * (site.model.radius + ROADSIDE)) == Cover::Track);
    roads.sum::<Vec3>().try_normalize().unwrap_or(at.south())
}

fn beside(surface: &Surface, site: &PlacedSite, offset: Vec2) -> Vec3 {
    let out = front(surface, site);
    surface.terrain.ground_at(
        site.position + out * (site.model.radius + offset.x) + site.position.normalize().cross(out) * offset.y,
    )
}

/// Where somebody stands who would rather be at `place`, with the rover where it is.
fn out_of_the_way(surface: &Surface, place: Vec3, rover: Vec3) -> Vec3 {
    surface.terrain.ground_at(place - tangent_toward(place, rover) * (ELBOW_ROOM - place.distance(rover)).max(0.0))
}

/// Where the head of a site's host is.
pub(super) fn host_head(surface: &Surface, site: &PlacedSite, rover: Vec3) -> Vec3 {
    out_of_the_way(surface, beside(surface, site, HOST), rover) + site.position.normalize() * 2.6
}

#[derive(Clone)]
struct Seen {
    id: CrateId,
    commodity: Id<Commodity>,
    condition: f32,
    pose: Transform,
}

struct Piled {
    was: Seen,
    rests_at: Transform,
    /// Seconds since landing.
    leaves: f64,
    door: Vec3,
}

#[derive(Default)]
pub(super) struct Piles {
    on: Weak<Surface>,
    /// The rover's crates a frame ago.
    riding: Vec<Seen>,
    crates: Vec<Piled>,
}

/// A crate that leaves the rover at a door, by being handed over or sold, is tossed onto a pile there.
pub(super) fn paint_piles(
    sight: Res<Sight>,
    landed: If<Res<Landed>>,
    bodies: Query<(&CrateBody, &Transform)>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut sculptor: ResMut<Sculptor>,
    mut piles: Local<Piles>,
) {
    if !Weak::ptr_eq(&piles.on, &Arc::downgrade(&sight.natural))
        || piles.crates.last().is_some_and(|it| it.leaves > sight.seconds + 10.0)
    {
        *piles = Piles { on: Arc::downgrade(&sight.natural), ..default() };
    }
    let seen = |it: &farhaul_core::Crate| {
        let (_, &pose) = bodies.iter().find(|(body, _)| body.id == it.id)?;
        Some(Seen { id: it.id, commodity: it.commodity.clone(), condition: it.wear.condition(), pose })
    };
    let before = std::mem::replace(&mut piles.riding, hold.on_rover().filter_map(seen).collect());
    let gone = before.into_iter().rev().filter(|was| hold.outside().iter().all(|it| it.id != was.id));
    let door = sight.surface.sites.iter().min_by_key(|site| site.position.distance(sight.pose[0]) as u32);
    // What a beacon is brought is fitted, and not left on the grass.
    let door = door.filter(|it| gap(it, sight.pose[0]) < WELCOME && !matches!(it.site.activity, Activity::Light(_)));
    for (was, site) in gone.zip(door.into_iter().cycle()).filter(|_| !landed.can_load(&sight.rover)) {
        let count = piles.crates.iter().filter(|it| it.door == site.position).count();
        let (column, layer, row) =
            (count % PILE_WIDTH, count / PILE_WIDTH % PILE_HEIGHT, count / PILE_WIDTH / PILE_HEIGHT);
        let ground = beside(&sight.surface, site, PILE + Vec2::new(-(row as f32), -(column as f32)) * CRATE * 1.08);
        let rests_at = Transform::from_translation(ground + ground.normalize() * (layer as f32 + 0.5) * CRATE)
            .looking_to(front(&sight.surface, site), ground);
        let leaves = piles.crates.last().map_or(0.0, |last| last.leaves + STAGGER).max(sight.seconds);
        piles.crates.push(Piled { was, rests_at, leaves, door: site.position });
    }
    let excess = piles.crates.len().saturating_sub(MOST_PILED);
    piles.crates.drain(..excess);
    // What a plan was brought has gone into it.
    piles.crates.retain(|it| sight.surface.sites.iter().any(|site| site.position == it.door));
    for Piled { was, rests_at, leaves, .. } in &piles.crates {
        let share = smoothstep(0.0, 1.0, ((sight.seconds - leaves) / FLIGHT) as f32);
        let at = was.pose.translation.lerp(rests_at.translation, share);
        let pose = Transform::from_translation(at + at.normalize() * ARC * sin_t(share / 2.0))
            .with_rotation(was.pose.rotation.slerp(rests_at.rotation, share));
        if let Some(commodity) = catalog.get(&was.commodity) {
            paint_crate(&mut sculptor.solid, standing(pose), commodity, was.condition);
        }
    }
}

pub(super) fn paint_hosts(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    progress: Res<Progress>,
    catalog: Res<Catalog>,
    mut sculptor: ResMut<Sculptor>,
    mut company: ResMut<Company>,
) {
    let (surface, rover) = (&sight.surface, sight.pose[0]);
    let mut nearest = None;
    for site in surface.sites.iter().filter(|site| camera.might_see(surface, site.position, 2.0, 0.1)) {
        let is_waiting = is_owed_at(site, &sight.place, &consignments);
        let has_called = progress.remembered.get(&sight.place.id).is_some_and(|doors| doors.contains_key(&site.id));
        let is_home = is_waiting || has_called || site.site.activity == Activity::Visit && surface.is_shaped();
        let host = catalog.host_at(&sight.place.id, Some(&surface.planet), &site.id);
        let Some((name, host)) =
            host.filter(|(_, host)| is_home && !host.unseen && !memory.is_gone(&sight.place, site, &objective))
        else {
            continue;
        };
        let at = out_of_the_way(surface, beside(surface, site, HOST), rover);
        let looks = Appearance::of_host(name, host, &catalog);
        let mut stance = Stance::default();
        (stance.seconds, stance.is_waving) =
            ((sight.seconds % 3600.0) as f32, is_waiting && at.distance(rover) < WAVING_RANGE);
        let standing = frame(at, tangent_toward(at, rover), at) * Affine3A::from_scale(Vec3::splat(HOST_SIZE));
        sculptor.solid.figure(&Figure::new(&looks), stance, standing);
        if at.distance(rover) < nearest.as_ref().map_or(EARSHOT, |(range, _)| *range) {
            nearest = Some((at.distance(rover), (name.to_owned(), looks)));
        }
    }
    company.0 = nearest.map(|(_, met)| met);
}
