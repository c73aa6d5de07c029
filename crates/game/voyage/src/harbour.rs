//! What is settled on coming into port: the lanes' toll, and how neatly it was done.

use bevy::prelude::*;
use farhaul_content::Deed;
use farhaul_core::{
    Body, Catalog, Course, DeedDone, Dock, Frontier, Hull, Impact, Landmark, Notice, Parked, Passage, Player,
    STEPS_PER_SECOND, Section, StateApp, Tone, Wallet, credits_text,
};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<FlightLog>("flight_log");
}

/// Units from a port's edge at which the approach to it begins.
const APPROACH: f32 = 1000.0;
/// A neat approach takes no more than this share of the time that it would at the ship's `max_velocity`.
const PAR: f32 = 0.95;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FlightLog {
    /// Units flown along lanes beyond home since the last port.
    ridden: f32,
    /// Steps since the approach began, while it has been flown by hand with no bump.
    approach: Option<u32>,
}

impl Section for FlightLog {}

pub(crate) fn keep_log(
    ship: Single<(&Body, &Passage), (With<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    frontier: Res<Frontier>,
    course: Res<Course>,
    mut log: ResMut<FlightLog>,
) {
    let (body, passage) = *ship;
    if !frontier.is_on() {
        return;
    }
    log.ridden += body.velocity.length() * frontier.wildness(body.position) * f32::from(passage.is_on_lane);
    let is_far = landmarks.iter().all(|place| place.port().is_none() || place.gap(body.position) > APPROACH);
    log.approach =
        if is_far { Some(0) } else { log.approach.map(|steps| steps.saturating_add(1)) }.filter(|_| !course.autopilot);
}

pub(crate) fn settle(
    mut docks: MessageReader<Dock>,
    mut impacts: MessageReader<Impact>,
    ship: Single<(Entity, &Hull, &Body), With<Player>>,
    frontier: Res<Frontier>,
    catalog: Res<Catalog>,
    mut log: ResMut<FlightLog>,
    mut wallet: ResMut<Wallet>,
    mut notices: MessageWriter<Notice>,
    mut deeds: MessageWriter<DeedDone>,
) {
    let (ship, hull, body) = *ship;
    // Here, after the step's collisions, as hitting the port can slow a ship enough to dock in the same step.
    if impacts.read().filter(|impact| impact.ship == ship).count() > 0 {
        log.approach = None;
    }
    if docks.read().filter(|dock| dock.ship == ship).count() == 0 {
        return;
    }
    let FlightLog { ridden, approach } = std::mem::take(&mut *log);
    let toll = frontier.toll_for(ridden).min(wallet.credits);
    // A wreck that a tug brings in has no way on.
    let par = PAR * APPROACH / hull.flight.max_velocity * f32::from(body.velocity != Vec2::ZERO);
    let credits = credits_text(&catalog, toll);
    if let Some(steps) = approach.filter(|steps| (*steps as f32) < par) {
        let (key, seconds) =
            (if toll > 0 { "notice.neat_no_toll" } else { "notice.neat" }, steps as f32 / STEPS_PER_SECOND);
        notices.write(Notice(
            Tone::Gain,
            catalog.say(key, &[("n", &format_args!("{seconds:.1}")), ("credits", &credits)]),
        ));
        deeds.write(DeedDone(Deed::NeatDocking, 1));
    } else if toll > 0 {
        wallet.credits -= toll;
        notices.write(Notice(Tone::Info, catalog.say("notice.toll", &[("credits", &credits)])));
    }
}
