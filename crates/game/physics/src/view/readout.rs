//! The status panel and keys in flight.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Body, CargoHold, Catalog, Course, Drive, Health, Hull, Landmark, Mode, Objective, Player, Prompt, STEPS_PER_SECOND,
    Wallet, credits_text,
};
use farhaul_draw::{Gauge, Hint, Markers, Palette, Readout, Stage, ViewSet, showing};

/// Units from a port's edge within which a ship that has all but stopped is told to come closer.
const HAILING_RANGE: f32 = 500.0;
/// The share of its top speed below which a ship has all but stopped.
const IDLING: f32 = 0.25;
/// The share of its hull below which the gauge warns.
const BADLY_DAMAGED: f32 = 0.35;

pub(crate) fn plugin(app: &mut App) {
    let is_settled = |stage: Res<Stage>| stage.settled_in(Mode::Space);
    app.add_systems(Update, (fill.run_if(showing(Mode::Space)), advise.run_if(is_settled)).in_set(ViewSet::World));
}

fn fill(
    ship: Single<(&Hull, &Body, &Health), With<Player>>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    wallet: Res<Wallet>,
    hold: Single<&CargoHold, With<Player>>,
    mut readout: ResMut<Readout>,
) {
    let (hull, body, health) = *ship;
    let sound = health.hull / hull.hull;
    readout.speed = Some(body.velocity.length() * STEPS_PER_SECOND);
    readout.corner = credits_text(&catalog, wallet.credits);
    readout.gauges = vec![
        Gauge::percent(catalog.text("hud.shield"), health.shield / hull.shield.max(f32::EPSILON), palette.info),
        Gauge::percent(
            catalog.text("hud.hull"),
            sound,
            if sound < BADLY_DAMAGED { palette.danger } else { palette.gain },
        ),
        Gauge::crates(&catalog, &hold, &palette),
    ];
    let hints = [
        (&[Action::Thrust][..], "key.thrust"),
        (&[Action::TurnLeft, Action::TurnRight], "key.turn"),
        (&[Action::Brake], "key.brake"),
        (&[Action::Cruise], "key.cruise"),
    ];
    readout.hints.extend(hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)));
}

/// A word under the ship on what the cruise drive is doing, or why there is no offer to dock.
fn advise(
    ship: Single<(&Hull, &Body, &Drive), With<Player>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    course: Res<Course>,
    prompt: Res<Prompt>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let ((hull, body, drive), palette) = (*ship, *markers.palette);
    let is_idling = prompt.0.is_none() && body.velocity.length() < hull.flight.max_velocity * IDLING;
    let is_short_of = |place: &&Landmark| {
        is_idling
            && place.port().is_some()
            && !objective.has_foes_at(place)
            && course.target.as_ref().is_some_and(|target| target.id == place.id)
            && place.gap(body.position) < HAILING_RANGE
    };
    let (text, color) = match landmarks.iter().find(is_short_of) {
        // The autopilot has a caption of its own.
        _ if course.autopilot => return,
        _ if drive.inhibited => (catalog.say("hud.cruise_blocked", &[]), palette.danger),
        _ if drive.spool > 0.0 => (catalog.say("hud.cruise", &[("n", &(drive.spool * 100.0).round())]), palette.info),
        Some(place) => (catalog.say("hud.come_closer", &[("place", &place.name)]), palette.text),
        None => return,
    };
    markers.caption(markers.screen.banner_spot(), &text, "", color);
}
