//! Drives the rover by the player's intent, among whatever is solid or erupting.

use crate::rover::Surroundings;
use crate::sites::Memory;
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{Catalog, Cue, Hold, Intent, Notice, Objective, RoverSounds, Tone};

/// The least change of velocity in one step, in m/s, that is heard.
const SOFTEST_JOLT: f32 = 2.5;

/// Steps from one eruption of a geyser to the next, and how many it lasts.
const GEYSER_CYCLE: u64 = 300;
const GEYSER_BURST: u64 = 150;
/// Metres from its mouth within which a geyser throws the rover.
const GEYSER_REACH: f32 = 2.8;

/// How far through its eruption a geyser is, 0 to 1, if it is erupting.
pub(crate) fn eruption(geyser: usize, steps: u64) -> Option<f32> {
    let phase = (steps + geyser as u64 * 113) % GEYSER_CYCLE;
    (phase < GEYSER_BURST).then_some(phase as f32 / GEYSER_BURST as f32)
}

pub(crate) fn is_thrown(rover: Vec3, mouth: Vec3, geyser: usize, steps: u64) -> bool {
    mouth.distance(rover) < GEYSER_REACH && eruption(geyser, steps).is_some()
}

pub(crate) fn drive(
    rover: Single<(&mut Rover, &mut Intent)>,
    (hold, memory, objective, catalog): (Res<Hold>, Res<Memory>, Res<Objective>, Res<Catalog>),
    mut landed: ResMut<Landed>,
    mut hum: ResMut<RoverSounds>,
    (mut notices, mut cues): (MessageWriter<Notice>, MessageWriter<Cue>),
) {
    let (mut rover, mut intent) = rover.into_inner();
    landed.steps += 1;
    let surface = &landed.surface;
    let standing = surface.sites.iter().filter(|site| !memory.is_gone(&landed.place, site, &objective));
    let buildings: Vec<_> = standing.map(|site| (site.position, site.model.radius)).collect();
    let mut geysers = surface.geysers.iter().enumerate();
    let on_geyser = geysers.any(|(index, &mouth)| is_thrown(rover.position, mouth, index, landed.steps));
    let before = rover.velocity;
    rover.step(
        &mut intent,
        &Surroundings { surface, spec: &landed.spec, crates: hold.used(), buildings: &buildings, on_geyser },
    );

    let (jolt, rolling) = (rover.velocity - before, f32::from(rover.grounded()));
    if jolt.length() > SOFTEST_JOLT {
        let is_leap = rover.velocity.dot(rover.up()) > SOFTEST_JOLT;
        cues.write(
            Cue::new(if is_leap { Occasion::Jump } else { Occasion::Impact }).with_strength(jolt.length() / 12.0),
        );
    }
    let (pace, driving) =
        (rover.velocity.length() / landed.spec.top_speed, intent.holds(Action::Thrust) || rover.boosting);
    hum.motor = (0.1 + 0.25 * f32::from(driving) + 0.45 * pace + 0.2 * f32::from(rover.boosting)).min(1.0);
    (hum.tyres, hum.skid) = (pace.min(1.0) * rolling, (rover.slip.abs() / 6.0).min(1.0) * rolling);

    let burnt = rover.heat >= 1.0;
    if intent.take(Action::Recall) || burnt {
        (*rover, landed.work, landed.race) = (landed.rover_at_pad(&objective), None, None);
        let (tone, key) = if burnt { (Tone::Danger, "notice.overheated") } else { (Tone::Info, "notice.recalled") };
        notices.write(Notice(tone, catalog.say(key, &[])));
    }
}
