//! Cargo adrift, from rocks and derelicts, and the scoop that gathers it.

use crate::Blast;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Condition, Content, Deed, Id, Occasion, PlaceId, Side};
use farhaul_core::*;
use farhaul_math::{Bounds, Position, heading_toward, nose};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Steps before loose cargo is lost.
const LIFE: u32 = 90 * 60;
/// Steps before it can be scooped, so that the player sees where it came from.
const SETTLING: u32 = 20;
/// The same for what the player has dropped, which they may have meant to lose.
const DROPPED_SETTLING: u32 = 6 * 60;
/// More crates than this are dropped in stacks.
const MOST_DROPPED: u32 = 40;
/// Units a step, toward the ship.
const SCOOP_SPEED: f32 = 9.0;

/// One crate, or a stack of them.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loose {
    pub commodity: Id<Commodity>,
    pub at: Position,
    /// Units a step.
    pub velocity: Vec2,
    /// Steps left.
    pub life: u32,
    /// Steps until it can be scooped.
    settling: u32,
    crates: u32,
    /// Credits that the player paid for each, if it is they who dropped it.
    dropped: Option<u32>,
}

impl Loose {
    pub fn new(commodity: Id<Commodity>, at: Position, velocity: Vec2) -> Self {
        Self { commodity, at, velocity, life: LIFE, settling: SETTLING, crates: 1, dropped: None }
    }
}

/// Everything adrift, with the time that it has left.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLoose(Vec<Loose>);

impl Section for SavedLoose {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.retain(|loose| loose.life > 0 && loose.crates > 0 && content.get(&loose.commodity).is_some());
        self.0.iter().try_for_each(|loose| Body { position: loose.at, velocity: loose.velocity, ..default() }.check())
    }
}

impl SavedLoose {
    pub fn take(world: &mut World) -> Self {
        let mut adrift = world.query::<(&SimId, &Loose)>();
        Self(adrift.iter(world).sort::<&SimId>().map(|(_, loose)| loose.clone()).collect())
    }

    pub fn put(world: &mut World, saved: Self) {
        for loose in saved.0 {
            let id = world.resource_mut::<SimIds>().next_id();
            world.spawn((id, loose));
        }
    }
}

/// The derelicts that have been emptied.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Salvaged(BTreeSet<PlaceId>);

impl Section for Salvaged {}

pub(crate) fn salvage(
    mut commands: Commands,
    ship: Single<(&Body, &Contour, &mut Intent), (With<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    (catalog, objective): (Res<Catalog>, Res<Objective>),
    mut uses: MessageWriter<Used>,
    (mut salvaged, mut prompt): (ResMut<Salvaged>, ResMut<Prompt>),
    (mut streams, mut ids): (ResMut<Streams>, ResMut<SimIds>),
) {
    let (body, contour, mut intent) = ship.into_inner();
    for place in
        landmarks.iter().filter(|place| place.gap(body.position) - contour.radius() <= catalog.tuning.space.dock_range)
    {
        let PlaceKind::Derelict(derelict) = &place.kind else { continue };
        // What a mission is looking for is there, whoever has been through the hold.
        let is_sought = |goal: &Goal| goal.is_at(place) && goal.stage().until.parts().contains(&&Condition::Used);
        let ready = !salvaged.0.contains(&place.id) || objective.iter().any(is_sought);
        let text = catalog.say(if ready { "prompt.salvage" } else { "prompt.salvaged" }, &[("place", &place.name)]);
        prompt.0 = Some(Offer { text, ready });
        if ready && intent.take(Action::Interact) {
            uses.write(Used { place: place.id.clone(), marks: vec![Mark::Whole] });
            let untouched = catalog.get(derelict).filter(|_| salvaged.0.insert(place.id.clone()));
            let (rand, bearing) = (streams.get("salvage"), heading_toward(body.position - place.position));
            for commodity in untouched.iter().flat_map(|derelict| &derelict.cargo) {
                let outward = nose(bearing + rand.between(-0.16, 0.16));
                let (at, velocity) = (place.position + outward * place.radius * 0.7, outward * rand.between(2.0, 5.0));
                commands.spawn((ids.next_id(), Loose::new(commodity.clone(), at, velocity)));
            }
        }
    }
}

/// Drops half of the goods.
pub(crate) fn jettison(
    mut commands: Commands,
    ship: Single<(&Body, &mut Intent), (With<Player>, Without<Parked>)>,
    catalog: Res<Catalog>,
    (mut hold, mut streams, mut ids): (ResMut<Hold>, ResMut<Streams>, ResMut<SimIds>),
    (mut drops, mut notices): (MessageWriter<Jettisoned>, MessageWriter<Notice>),
) {
    let (body, mut intent) = ship.into_inner();
    if !intent.take(Action::Jettison) {
        return;
    }
    let halves: Vec<_> = hold.goods(&catalog).into_iter().map(|(id, crates)| (id, crates.div_ceil(2))).collect();
    let total: u32 = halves.iter().map(|(_, crates)| crates).sum();
    let stack = total.div_ceil(MOST_DROPPED);
    for (id, crates) in halves {
        let dropped = Some(hold.paid(&id));
        hold.remove(&id, crates);
        for left in (1..=crates).rev().step_by(stack as usize) {
            let velocity = streams.get("salvage").in_disc(1.5) - nose(body.heading) * 3.0;
            let loose = Loose::new(id.clone(), body.position, velocity);
            commands.spawn((
                ids.next_id(),
                Loose { settling: DROPPED_SETTLING, crates: left.min(stack), dropped, ..loose },
            ));
        }
    }
    drops.write_batch((total > 0).then_some(Jettisoned(body.position)));
    let key = if total == 0 { "notice.nothing_to_drop" } else { "notice.dropped" };
    notices.write(Notice(Tone::Info, catalog.say(key, &[("n", &total)])));
}

pub(crate) fn drift(
    mut commands: Commands,
    mut crates: Query<(Entity, &SimId, &mut Loose)>,
    ship: Single<(&Hull, &Body, &Contour, Has<Parked>), With<Player>>,
    catalog: Res<Catalog>,
    mut hold: ResMut<Hold>,
    fighters: Query<(&Body, &Armed)>,
    (mut notices, mut deeds): (MessageWriter<Notice>, MessageWriter<DeedDone>),
    (mut blasts, mut cues): (MessageWriter<Blast>, MessageWriter<Cue>),
) {
    let ((hull, body, contour, parked), range) = (*ship, catalog.tuning.space.scoop_range);
    for (entity, _, mut loose) in crates.iter_mut().sort::<&SimId>() {
        let to_ship = body.position - loose.at;
        let within = |range: f32| Bounds::from(to_ship).near(Vec2::ZERO, range);
        let scooping = !parked && hold.room() > 0 && loose.settling == 0 && within(range * hull.scoop);
        loose.settling = loose.settling.saturating_sub(1);
        let wanted = if scooping { body.velocity + to_ship.normalize_or_zero() * SCOOP_SPEED } else { Vec2::ZERO };
        let velocity = loose.velocity.lerp(wanted, if scooping { 0.1 } else { 0.01 });
        (loose.at, loose.velocity, loose.life) = (loose.at + velocity, velocity, loose.life - 1);
        let scooped = scooping && within(contour.radius());
        if let Some(commodity) = catalog.get(&loose.commodity).filter(|_| scooped) {
            let taken = loose.crates.min(hold.room());
            loose.crates -= taken;
            hold.add(&loose.commodity, taken, loose.dropped.unwrap_or(0).saturating_mul(taken));
            // Picking up one's own crates is not mining.
            deeds.write_batch(loose.dropped.is_none().then(|| DeedDone(Deed::Scoop(loose.commodity.clone()), taken)));
            cues.write(Cue::new(Occasion::Scoop));
            blasts.write(Blast { at: loose.at, radius: 10.0, color: commodity.color });
            notices
                .write(Notice(Tone::Gain, catalog.say("notice.cargo", &[("n", &taken), ("cargo", &commodity.name)])));
            if hold.room() == 0 {
                notices.write(Notice(Tone::Info, catalog.say("notice.hold_full", &[])));
            }
        }
        let mut looters = fighters.iter().filter(|(_, armed)| armed.side == Side::Pirate && !armed.hostile);
        let looted = looters.any(|(pirate, _)| (pirate.position - loose.at).length() < range * 0.7);
        if loose.crates == 0 || looted || loose.life == 0 {
            commands.entity(entity).despawn();
        }
    }
}
