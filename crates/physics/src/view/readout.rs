//! The status panel and keys in flight.

use bevy::prelude::*;
use farhaul_content::Action::*;
use farhaul_core::{
    Body, Catalog, Course, Drive, Health, Hold, Hull, Mode, Player, STEPS_PER_SECOND, Wallet, credits_text,
};
use farhaul_draw::{Gauge, Hint, Palette, Readout, Screen, Tag, Tags, ViewSet, showing};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, fill.run_if(showing(Mode::Space)).in_set(ViewSet::World));
}

fn fill(
    ship: Single<(&Hull, &Body, &Drive, &Health), With<Player>>,
    (catalog, palette, screen): (Res<Catalog>, Res<Palette>, Res<Screen>),
    (wallet, hold, course): (Res<Wallet>, Res<Hold>, Res<Course>),
    mut readout: ResMut<Readout>,
    mut tags: ResMut<Tags>,
) {
    let (hull, body, drive, health) = *ship;
    let sound = health.hull / hull.hull;
    readout.speed = Some(body.velocity.length() * STEPS_PER_SECOND);
    readout.corner = credits_text(&catalog, wallet.credits);
    readout.gauges = vec![
        Gauge::percent(catalog.text("hud.shield"), health.shield / hull.shield.max(f32::EPSILON), palette.info),
        Gauge::percent(catalog.text("hud.hull"), sound, if sound < 0.35 { palette.danger } else { palette.gain }),
        Gauge::cargo(&catalog, &hold, &palette),
    ];
    let hints = [
        (&[Thrust][..], "key.thrust"),
        (&[TurnLeft, TurnRight], "key.turn"),
        (&[Brake], "key.brake"),
        (&[Cruise], "key.cruise"),
    ];
    readout.hints.extend(hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)));
    let refused = drive.inhibited && !course.autopilot;
    if refused || drive.spool > 0.0 {
        let (text, color) = match refused {
            true => (catalog.say("hud.cruise_blocked", &[]), palette.danger),
            false => (catalog.say("hud.cruise", &[("n", &(drive.spool * 100.0).round())]), palette.info),
        };
        tags.push(Tag::name(text, screen.banner_spot(), color));
    }
}
