//! The status panel and keys in flight.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Body, CargoHold, Course, Drive, Health, Heat, Hull, Landmark, Mode, Notice, Objective, Passage, Player, Prompt,
    STEPS_PER_SECOND, Tone, Wallet, credits_text,
};
use farhaul_draw::{Gauge, Hint, Markers, Palette, Readout, Stage, Translated, ViewSet, showing};
use farhaul_math::nose;

/// Units from a port's edge within which a ship that has all but stopped is told to come closer.
const HAILING_RANGE: f32 = 500.0;
/// The share of its top speed below which a ship has all but stopped.
const IDLING: f32 = 0.25;
/// The share of its hull below which the gauge warns.
const BADLY_DAMAGED: f32 = 0.35;
/// The pace below which the cruise drive is said to be held back.
const HELD_BACK: f32 = 0.9;

pub(crate) fn plugin(app: &mut App) {
    let is_settled = |stage: Res<Stage>| stage.settled_in(Mode::Space);
    app.add_systems(
        Update,
        ((fill, warn).run_if(showing(Mode::Space)), advise.run_if(is_settled)).in_set(ViewSet::World),
    );
}

fn fill(
    ship: Single<(&Hull, &Body, &Health, &Heat), With<Player>>,
    catalog: Res<Translated>,
    palette: Res<Palette>,
    wallet: Res<Wallet>,
    hold: Single<&CargoHold, With<Player>>,
    mut readout: ResMut<Readout>,
) {
    let (hull, body, health, heat) = *ship;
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
    if hull.gun(&catalog).is_some_and(|gun| gun.heat > 0.0) {
        let (name, color) =
            if heat.is_locked { ("hud.overheated", palette.danger) } else { ("hud.gun_heat", palette.quiet) };
        readout.gauges.insert(2, Gauge::percent(catalog.text(name), heat.level, color));
    }
    let hints = [
        (&[Action::Thrust][..], "key.thrust"),
        (&[Action::TurnLeft, Action::TurnRight], "key.turn"),
        (&[Action::Brake], "key.brake"),
        (&[Action::Cruise], "key.cruise"),
    ];
    readout.hints.extend(hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)));
}

/// Says so once, each time that the hull falls to where the gauge warns.
fn warn(
    ship: Single<(&Hull, &Health), With<Player>>,
    catalog: Res<Translated>,
    mut notices: MessageWriter<Notice>,
    mut was_bad: Local<bool>,
) {
    let sound = ship.1.hull / ship.0.hull;
    let is_bad = sound < BADLY_DAMAGED;
    if !std::mem::replace(&mut *was_bad, is_bad) && is_bad && sound > 0.0 {
        notices.write(Notice(Tone::Danger, catalog.say("notice.hull_low", &[])));
    }
}

/// A word under the ship on what the cruise drive is doing, or why there is no offer to dock.
fn advise(
    ship: Single<(&Hull, &Body, &Drive, &Passage), With<Player>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Translated>,
    course: Res<Course>,
    prompt: Res<Prompt>,
    objective: Res<Objective>,
    mut markers: Markers,
) {
    let ((hull, body, drive, passage), palette) = (*ship, *markers.palette);
    let at_pace = |key| catalog.say(key, &[("n", &format_args!("{:.1}", passage.pace))]);
    let is_hastened = drive.spool > 0.0 && passage.pace > 1.0;
    let is_idling = prompt.0.is_none() && body.velocity.length() < hull.flight.max_velocity * IDLING;
    let is_short_of = |place: &&Landmark| {
        is_idling
            && place.port().is_some()
            && !objective.has_foes_at(place)
            && course.target.as_ref().is_some_and(|target| target.id == place.id)
            && place.gap(body.position) < HAILING_RANGE
            // A ship that has just left has its back to the place.
            && nose(body.heading).dot(place.position - body.position) > 0.0
    };
    let (text, color) = match landmarks.iter().find(is_short_of) {
        // The autopilot has a caption of its own.
        _ if course.autopilot => return,
        _ if drive.inhibited => (catalog.say("hud.cruise_blocked", &[]), palette.danger),
        _ if passage.is_in_current() && is_hastened => (at_pace("hud.in_current"), palette.gain),
        _ if passage.is_slung() && is_hastened => (at_pace("hud.slung"), palette.gain),
        _ if passage.pace < HELD_BACK && drive.spool >= 1.0 => (at_pace("hud.held_back"), palette.info),
        _ if drive.spool > 0.0 => (catalog.say("hud.cruise", &[("n", &(drive.spool * 100.0).round())]), palette.info),
        Some(place) => (catalog.say("hud.come_closer", &[("place", &place.name)]), palette.text),
        None => return,
    };
    markers.caption(markers.screen.banner_spot(), &text, "", color);
}
