//! Markers that see over the horizon, and the compass.

use super::arrival::Arrival;
use super::doors::host_head;
use super::route::Route;
use super::rover::RIVALS;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::haul::bodies::CrateBody;
use crate::memory::{Memory, marks};
use crate::rivals::Rival;
use crate::sites::is_owed_at;
use bevy::prelude::*;
use farhaul_content::{Activity, PlacedSite};
use farhaul_core::{CargoHold, Consignments, Mark, Objective, Player, distance_text};
use farhaul_draw::{Layer, Markers, Palette, Tag, Translated, linear};
use farhaul_terrain::{Spherical, arc_between, tangent_toward};
use std::f32::consts::PI;

/// Sites nearer than this many metres are named, and so is the nearest.
const NAMING_RANGE: f32 = 45.0;
/// Metres within which a target needs no marker, and within which it is pinned even if it is behind the rover.
const ARRIVED: f32 = 9.0;
const IN_PLAIN_SIGHT: f32 = 25.0;
/// Metres from the middle of a village.
const IN_A_VILLAGE: f32 = 16.0;
/// A bearing that is further down the screen than this is behind the rover.
const BEHIND: f32 = -0.3;
/// The least that such a bearing is turned to one side.
const ASIDE: f32 = 0.8;
/// Metres above the ground that a pin stands.
const PIN_HEIGHT: f32 = 5.0;
/// The share of the way to the camera's horizon at which a far target's pin stands.
const HORIZON_SHARE: f32 = 0.7;
/// How far from the middle a pin may be, as shares of the window's size.
const PIN_FIELD: Vec2 = Vec2::new(0.46, 0.28);
/// Shares of the dial's radius: where the letters are, and where the planet's far side is.
const COMPASS_LETTERS: f32 = 0.87;
const COMPASS_RIM: f32 = 0.75;

/// Pixels, before the HUD's scale.
const LETTER_SIZE: f32 = 11.0;
const ROVER_BLIP: f32 = 6.0;
const URGENT_BLIP: f32 = 4.0;
const BLIP: f32 = 2.5;
/// Between the dots of a way on the compass, and their radius.
const WAY_DOTS: (f32, f32) = (4.0, 1.0);

struct Target {
    name: String,
    position: Vec3,
    color: LinearRgba,
    /// Whether it is pointed to even when it is behind the camera.
    urgent: bool,
}

/// A job may ask for any door of a kind. Each would take it, but only the first is pointed to, as the ways lead there.
fn is_first_door(site: &PlacedSite, sight: &Sight, objective: &Objective) -> bool {
    let mut earlier = sight.surface.sites.iter().take_while(|it| it.id != site.id);
    site.site.activity != Activity::Visit
        || objective.wants(&sight.place, &[Mark::Named(site.id.clone())])
        || !earlier.any(|it| it.kind == site.kind)
}

/// Most important first.
fn targets(
    sight: &Sight,
    landed: &Landed,
    memory: &Memory,
    objective: &Objective,
    (needs_loading, hold): (bool, &CargoHold),
    catalog: &Translated,
    palette: &Palette,
) -> Vec<Target> {
    let surface = &sight.surface;
    let color = if needs_loading || objective.leads_away_from(&sight.place) { palette.player } else { palette.text };
    let ship = Target { name: catalog.say("hud.your_ship", &[]), position: sight.pad, color, urgent: true };
    if let Some((race, gates)) =
        landed.race.as_ref().and_then(|race| Some((race, &surface.sites.get(race.site)?.gates)))
    {
        let name = catalog.say("hud.gate", &[("n", &(race.gate + 1)), ("of", &gates.len())]);
        return vec![Target { name, position: gates[race.gate], color: palette.player, urgent: true }];
    }
    if let Some(crossing) = landed.crossing_to_improve(objective) {
        let name = catalog.say(&format!("way.{:?}", crossing.kind), &[]);
        return vec![Target { name, position: crossing.middle, color: palette.player, urgent: true }, ship];
    }
    let open = surface.sites.iter().filter(|site| memory.is_open(&sight.place, site, objective));
    let sites = open.map(|site| {
        let is_wanted = objective.wants(&sight.place, &marks(site)) && is_first_door(site, sight, objective);
        let urgent = !needs_loading && (is_wanted || landed.is_expected_at(&site.id, hold));
        let color = if urgent { palette.player } else { linear(site.site.livery.accent) };
        Target { name: site.name.clone(), position: site.position, color, urgent }
    });
    let mut targets: Vec<Target> = sites.collect();
    // With no errand, the player has most likely come for their village.
    if !needs_loading && targets.iter().all(|target| !target.urgent) {
        let is_village = |at: Vec3| surface.sites.iter().any(|it| it.position == at && landed.is_settlement(it));
        targets.iter_mut().for_each(|target| target.urgent = is_village(target.position));
    }
    targets.push(ship);
    targets.sort_by_key(|target| {
        (target.color != palette.player, !target.urgent, target.position.distance(sight.pose[0]) as u32)
    });
    targets
}

pub(super) fn mark(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: Res<Landed>,
    arrival: Res<Arrival>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let mut targets = targets(
        &sight,
        &landed,
        &memory,
        &objective,
        (landed.needs_loading(&hold, &consignments), &hold),
        &catalog,
        &markers.palette,
    );
    // In sight of a door where something is owed, the marker moves to whoever waits there.
    let is_owed =
        |site: &&PlacedSite| is_owed_at(site, &sight.place, &consignments) && is_first_door(site, &sight, &objective);
    let doors = sight.surface.sites.iter().filter(|site| site.site.activity == Activity::Visit).filter(is_owed);
    for site in doors.filter(|site| site.position.distance(sight.pose[0]) < NAMING_RANGE * 0.7) {
        let host = catalog.host_at(&sight.place.id, Some(&sight.surface.planet), &site.id);
        if let Some(((name, _), at)) = host.zip(camera.to_screen(host_head(&sight.surface, site, sight.pose[0]))) {
            markers.pin(at, name, "", markers.palette.player);
            targets.retain(|target| target.position != site.position);
        }
    }
    let ways = arrival.ways_to(targets.iter().filter(|it| it.urgent).map(|it| it.position));
    paint_compass(&targets, ways, &sight, &camera, &catalog, &mut markers);
    // With a load to deliver, all else is left to the compass.
    if consignments.at(&sight.place).any(|it| hold.loaded(&it.cargo) > 0) {
        targets.retain(|target| target.color == markers.palette.player);
    }
    let (surface, here) = (&sight.surface, sight.pose[0]);
    // Among a village's people, or over a plan's outline, there is no room to point back at the ship.
    let is_round_the_rover =
        |site: &PlacedSite| site.position.distance(here) < IN_A_VILLAGE && landed.is_settlement(site);
    if landed.preview.is_some() || surface.sites.iter().any(is_round_the_rover) {
        targets.retain(|target| target.position != sight.pad);
    }
    // The marker points as the crow flies, so each way's next crossing has one of its own.
    for (kind, position) in Route::crossings_ahead(ways, here) {
        let (name, palette) = (catalog.say(&format!("way.{kind:?}"), &[]), &markers.palette);
        let color = if kind.is_safe() { palette.text } else { palette.danger };
        targets.push(Target { name, position, color, urgent: true });
    }
    let nearest = targets.iter().position(|target| !target.urgent);
    for (index, target) in targets.iter().enumerate() {
        let (arc, toward) = (arc_between(here, target.position), tangent_toward(here, target.position));
        let metres = arc * surface.planet.radius;
        if metres < ARRIVED || !(target.urgent || metres < NAMING_RANGE || Some(index) == nearest) {
            continue;
        }
        // Beyond the horizon, a marker stands on it, where the great circle to the target crosses.
        let shown_arc = arc.min(camera.horizon(surface) * HORIZON_SHARE);
        let foot = surface.terrain.ground_at(here.normalize() * shown_arc.cos() + toward * shown_arc.sin());
        let seen = camera
            .to_screen(foot + foot.normalize() * PIN_HEIGHT)
            .filter(|at| at.abs().cmplt(markers.screen.size * PIN_FIELD).all());
        let (distance, bearing) = (distance_text(&catalog, metres), bearing(toward, &sight, &camera));
        match seen.filter(|_| metres < IN_PLAIN_SIGHT || bearing.y > BEHIND) {
            Some(at) => markers.pin(at, &target.name, &distance, target.color),
            None if target.urgent => markers.edge(clear_of_the_rover(bearing), &target.name, &distance, target.color),
            None => {}
        }
    }
}

/// The nearest few dropped crates are marked, and crates that lie together are marked as one.
pub(super) fn mark_crates_and_rivals(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    bodies: Query<(&CrateBody, &Transform)>,
    rivals: Query<(&Rival, &Transform)>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    /// Metres within which crates lie together, and the most markers.
    const TOGETHER: f32 = 7.0;
    const MOST: usize = 3;
    let (here, color) = (sight.pose[0], markers.palette.danger);
    let lying = bodies.iter().filter(|(body, _)| hold.dropped_on(&sight.place.id).any(|it| it.id == body.id));
    let mut lying: Vec<Vec3> = lying.map(|(_, pose)| pose.translation).collect();
    lying.sort_by(|a, b| b.distance(here).total_cmp(&a.distance(here)));
    for _ in 0..MOST {
        let Some(&nearest) = lying.last() else { break };
        let count = lying.extract_if(.., |other| other.distance(nearest) < TOGETHER).count();
        let name = catalog.say(if count > 1 { "hud.dropped_many" } else { "hud.dropped" }, &[("n", &count)]);
        let distance = distance_text(&catalog, arc_between(here, nearest) * sight.surface.planet.radius);
        match camera
            .to_screen(nearest + nearest.normalize())
            .filter(|_| camera.might_see(&sight.surface, nearest, 0.0, -0.1))
        {
            Some(at) => markers.pin(at, &name, "", color),
            None => markers.edge(bearing(tangent_toward(here, nearest), &sight, &camera), &name, &distance, color),
        }
    }
    for (rival, pose) in rivals.iter().filter(|(_, pose)| camera.might_see(&sight.surface, pose.translation, 0.0, -0.1))
    {
        if let Some(at) = camera.to_screen(pose.translation + pose.translation.normalize() * 3.0) {
            let key = ["race.first_rival", "race.second_rival"][rival.number % RIVALS.len()];
            markers.caption(at, catalog.text(key), "", linear(RIVALS[rival.number % RIVALS.len()]));
        }
    }
}

/// An arrow that pointed straight back would be crowded up the screen, into the way ahead.
fn clear_of_the_rover(bearing: Vec2) -> Vec2 {
    if bearing.y < BEHIND { bearing.with_x(bearing.x.abs().max(ASIDE).copysign(bearing.x)) } else { bearing }
}

/// A level direction from the rover, as a unit vector on the screen with the camera's forward up.
fn bearing(tangent: Vec3, sight: &Sight, camera: &GlobeCamera) -> Vec2 {
    let (up, right) = (sight.pose[0].normalize(), *camera.transform.right());
    Vec2::new(tangent.dot(right), tangent.dot(up.cross(right))).normalize_or(Vec2::Y)
}

fn paint_compass(
    targets: &[Target],
    ways: &[Route],
    sight: &Sight,
    camera: &GlobeCamera,
    catalog: &Translated,
    markers: &mut Markers,
) {
    let ([here, forward, _], palette, scale) = (sight.pose, *markers.palette, markers.screen.ui_scale());
    let (dial, reach) = markers.dial();
    let north = bearing(-Spherical::from_cartesian(here).south(), sight, camera);
    for (point, direction) in
        [("hud.north", north), ("hud.east", -north.perp()), ("hud.south", -north), ("hud.west", north.perp())]
    {
        let color = if direction == north { palette.text } else { palette.quiet };
        let at = dial + direction * reach * COMPASS_LETTERS;
        markers.tags.push(Tag { size: LETTER_SIZE, ..Tag::name(catalog.text(point), at, color) });
    }
    // The compass shows the whole planet: its rim is the far side.
    let on_dial = |point: Vec3| {
        let out = reach * COMPASS_RIM * (arc_between(here, point) / PI).sqrt();
        dial + bearing(tangent_toward(here, point), sight, camera) * out
    };
    let canvas = markers.painter.on(Layer::Overlay);
    for (points, color) in ways.iter().zip([palette.text, palette.danger]).rev().map(|(it, color)| (&it.points, color))
    {
        let line = Vec::from_iter(points.iter().map(|point| on_dial(*point)));
        canvas.dotted(&line, WAY_DOTS.0 * scale, WAY_DOTS.1 * scale, color);
    }
    canvas.pointer(dial, bearing(forward, sight, camera), ROVER_BLIP * scale, palette.text);
    for target in targets {
        let blip = on_dial(target.position);
        if target.urgent {
            canvas.ring(blip, URGENT_BLIP * scale, 2.0 * scale, target.color)
        } else {
            canvas.disc(blip, BLIP * scale, target.color)
        }
    }
}
