//! What storms and flares do to the player's ship and its cargo.

use crate::blast::Blast;
use crate::damage::hurt;
use crate::spoilage::Shaken;
use bevy::prelude::*;
use farhaul_content::{Commodity, Occasion, Rgb};
use farhaul_core::{
    Age, Body, CargoHold, Catalog, Contour, Cue, DigestApp, Drive, Flare, Frontier, Harm, Health, Hull, Landmark,
    Parked, Passage, Player, STEPS_PER_SECOND, Setup, SimId, SimIds, Storms, Streams, Threat, Threats,
};
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Bolt>();
}

/// Steps between a storm's buffets, and between its bolts.
const BUFFET_STEPS: u64 = 20;
const BOLT_STEPS: u64 = 45;
/// Steps of warning that a bolt gives, the units that it reaches, and those by which its aim is out.
const BOLT_WARNING: u32 = 66;
const BOLT_RADIUS: f32 = 170.0;
const BOLT_SCATTER: f32 = 330.0;
/// The share of a buffet's damage that the ship itself takes.
const BUFFET_DAMAGE: f32 = 0.5;
/// Condition that a whole flare takes from a crate, times its `melts`.
const FLARE_LOSS: f32 = 0.35;

#[derive(Component, Debug)]
pub(crate) struct Bolt {
    at: Position,
    /// Steps.
    age: u32,
    damage: f32,
    color: Rgb,
}

fn spoil(hold: &mut CargoHold, catalog: &Catalog, harm: Harm, loss: impl Fn(&Commodity) -> f32) {
    for id in Vec::from_iter(hold.iter().map(|(id, _)| id.clone())) {
        if let Some(loss) = catalog.get(&id).map(|commodity| loss(commodity)).filter(|loss| *loss > 0.0) {
            hold.harm_stowed(&id, u32::MAX, harm, loss);
        }
    }
}

/// A storm is hard only on a ship that cruises through it, or that sits where a bolt is coming.
pub(crate) fn buffet(
    mut commands: Commands,
    ship: Single<
        (Entity, &Hull, &Body, &Drive, &Passage, &mut Health, &mut CargoHold),
        (With<Player>, Without<Parked>),
    >,
    storms: Res<Storms>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
    mut shakes: MessageWriter<Shaken>,
    mut cues: MessageWriter<Cue>,
) {
    let (ship, hull, body, drive, passage, mut health, mut hold) = ship.into_inner();
    let Some(storm) =
        storms.over(body.position).and_then(|storm| catalog.get(&storm.kind)).filter(|_| passage.storm > 0.0)
    else {
        return;
    };
    let force = passage.storm / hull.lining;
    if storm.drain > 0.0 {
        (health.shield, health.calm) = (
            (health.shield - storm.drain * force / STEPS_PER_SECOND).max(0.0),
            health.calm.min(catalog.tuning.space.shield_delay / 2),
        );
    }
    if age.is_multiple_of(BUFFET_STEPS) {
        let damage = storm.knock * force * drive.spool * body.velocity.length() * BUFFET_STEPS as f32 / 1000.0;
        hurt(&mut health, damage * BUFFET_DAMAGE, 0.0);
        shakes.write(Shaken(ship, damage));
        cues.write_batch(
            (damage > 1.0).then(|| Cue::new(Occasion::Impact).at(body.position).with_strength(damage / 20.0)),
        );
        spoil(&mut hold, &catalog, Harm::Soaking, |it| {
            it.soaks * storm.soak * force * BUFFET_STEPS as f32 / STEPS_PER_SECOND
        });
    }
    if age.is_multiple_of(BOLT_STEPS) && storm.bolt > 0.0 && passage.is_in_storm() {
        let at = body.position + (body.velocity * BOLT_WARNING as f32 + streams.get("bolts").in_disc(BOLT_SCATTER));
        commands.spawn((ids.next_id(), Bolt { at, age: 0, damage: storm.bolt / hull.lining, color: storm.color }));
    }
}

pub(crate) fn strike(
    mut commands: Commands,
    mut bolts: Query<(Entity, &SimId, &mut Bolt)>,
    mut ship: Query<(Entity, &Body, &Contour, &mut Health), (With<Player>, Without<Parked>)>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    mut threats: ResMut<Threats>,
    mut shakes: MessageWriter<Shaken>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
) {
    for (entity, _, mut bolt) in bolts.iter_mut().sort::<&SimId>() {
        bolt.age += 1;
        let threat = Threat::disc(bolt.at, BOLT_RADIUS, bolt.age as f32 / BOLT_WARNING as f32);
        if bolt.age < BOLT_WARNING {
            threats.push(threat);
            continue;
        }
        for (ship, .., mut health) in
            ship.iter_mut().filter(|(_, body, shape, _)| threat.catches(body.position, shape.radius() / 2.0).is_some())
        {
            let damage = bolt.damage * catalog.get(&setup.difficulty).map_or(1.0, |level| level.damage);
            hurt(&mut health, damage, 0.0);
            shakes.write(Shaken(ship, damage));
        }
        blasts.write(Blast { at: bolt.at, radius: BOLT_RADIUS, color: bolt.color });
        cues.write(Cue::new(Occasion::Thunder).at(bolt.at));
        commands.entity(entity).despawn();
    }
}

pub(crate) fn flare(
    ship: Single<(&Hull, &Body, &mut Health, &mut CargoHold), (With<Player>, Without<Parked>)>,
    frontier: Res<Frontier>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut cues: MessageWriter<Cue>,
) {
    let (hull, body, mut health, mut hold) = ship.into_inner();
    for flare in frontier.flares(**age).filter(|flare| flare.seconds <= 0.0 && flare.reaches(body.position)) {
        cues.write_batch((flare.seconds > -1.0 / STEPS_PER_SECOND / 2.0).then(|| Cue::new(Occasion::Thunder)));
        if flare.burns(body.position, landmarks.iter().map(|place| &*place.0)) {
            let share = 1.0 / (Flare::BURN * STEPS_PER_SECOND * hull.lining);
            hurt(&mut health, catalog.tuning.frontier.flare_damage * share, 0.0);
            spoil(&mut hold, &catalog, Harm::Melting, |it| it.melts * FLARE_LOSS * share);
        }
    }
}
