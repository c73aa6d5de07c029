//! Cargo adrift, from rocks and derelicts, and the scoop that gathers it.

use crate::Blast;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Id, PlaceId};
use farhaul_core::*;
use farhaul_math::{Bounds, Position, heading_toward, nose};
use std::collections::BTreeSet;

/// Steps before loose cargo is lost.
const LIFE: u32 = 90 * 60;
/// Steps before it can be scooped, so that the player sees where it came from.
const SETTLING: u32 = 20;
/// Units a step, toward the ship.
const SCOOP_SPEED: f32 = 9.0;

/// One crate.
#[derive(Component, Debug)]
pub(crate) struct Loose {
    pub commodity: Id<Commodity>,
    pub at: Position,
    /// Units a step.
    pub velocity: Vec2,
    /// Steps left.
    pub life: u32,
}

impl Loose {
    pub fn new(commodity: Id<Commodity>, at: Position, velocity: Vec2) -> Self {
        Self { commodity, at, velocity, life: LIFE }
    }
}

/// The derelicts that have been emptied.
#[derive(Resource, Debug, Default)]
pub(crate) struct Salvaged(BTreeSet<PlaceId>);

pub(crate) fn salvage(
    mut commands: Commands,
    ship: Single<(&Body, &Contour, &mut Intent), (With<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    (mut salvaged, mut prompt): (ResMut<Salvaged>, ResMut<Prompt>),
    (mut streams, mut ids): (ResMut<Streams>, ResMut<SimIds>),
) {
    let (body, contour, mut intent) = ship.into_inner();
    for place in
        landmarks.iter().filter(|place| place.gap(body.position) - contour.radius() <= catalog.tuning.space.dock_range)
    {
        let PlaceKind::Derelict(derelict) = &place.kind else { continue };
        let ready = !salvaged.0.contains(&place.id);
        let text = catalog.say(if ready { "prompt.salvage" } else { "prompt.salvaged" }, &[("place", &place.name)]);
        prompt.0 = Some(Offer { text, ready });
        if ready && intent.take(Action::Interact) {
            salvaged.0.insert(place.id.clone());
            let (rand, bearing) = (streams.get("salvage"), heading_toward(body.position - place.position));
            for commodity in catalog.get(derelict).iter().flat_map(|derelict| &derelict.cargo) {
                let outward = nose(bearing + rand.between(-0.16, 0.16));
                let (at, velocity) = (place.position + outward * place.radius * 0.7, outward * rand.between(2.0, 5.0));
                commands.spawn((ids.next_id(), Loose::new(commodity.clone(), at, velocity)));
            }
        }
    }
}

pub(crate) fn drift(
    mut commands: Commands,
    mut crates: Query<(Entity, &SimId, &mut Loose)>,
    ship: Single<(&Body, &Contour, Has<Parked>), With<Player>>,
    catalog: Res<Catalog>,
    mut hold: ResMut<Hold>,
    mut notices: MessageWriter<Notice>,
    mut blasts: MessageWriter<Blast>,
) {
    let (body, contour, parked) = *ship;
    for (entity, _, mut loose) in crates.iter_mut().sort::<&SimId>() {
        let to_ship = body.position - loose.at;
        let within = |range: f32| Bounds::from(to_ship).near(Vec2::ZERO, range);
        let scooping =
            !parked && hold.room() > 0 && loose.life < LIFE - SETTLING && within(catalog.tuning.space.scoop_range);
        let wanted = if scooping { body.velocity + to_ship.normalize_or_zero() * SCOOP_SPEED } else { Vec2::ZERO };
        let velocity = loose.velocity.lerp(wanted, if scooping { 0.1 } else { 0.01 });
        (loose.at, loose.velocity, loose.life) = (loose.at + velocity, velocity, loose.life - 1);
        let scooped = scooping && within(contour.radius());
        if let Some(commodity) = catalog.get(&loose.commodity).filter(|_| scooped) {
            hold.add(&loose.commodity, 1);
            blasts.write(Blast { at: loose.at, radius: 10.0, color: commodity.color });
            notices.write(Notice(Tone::Gain, catalog.say("notice.cargo", &[("n", &1), ("cargo", &commodity.name)])));
            if hold.room() == 0 {
                notices.write(Notice(Tone::Info, catalog.say("notice.hold_full", &[])));
            }
        }
        if scooped || loose.life == 0 {
            commands.entity(entity).despawn();
        }
    }
}
