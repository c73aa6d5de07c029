//! What the player's rover sounds like.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Avatar, Cue, RoverSounds};
use farhaul_globe::VehicleControls;

/// The least change of velocity, in m/s, that is heard, and the one that is loudest.
const SOFTEST_JOLT: f32 = 2.5;
const LOUDEST_JOLT: f32 = 12.0;
/// The motor's level at idle, and what the throttle, top speed and boost add to it.
const IDLING: f32 = 0.1;
const PULLING: f32 = 0.25;
const RACING: f32 = 0.45;
const BOOSTING: f32 = 0.2;
/// The m/s sideways at which the tyres are loudest.
const FULL_SKID: f32 = 6.0;

/// The player's rover before this step.
#[derive(Resource, Default)]
pub(crate) struct Before {
    velocity: Vec3,
    was_grounded: bool,
}

pub(crate) fn note(rover: Single<&Rover, With<Avatar>>, mut before: ResMut<Before>) {
    *before = Before { velocity: rover.velocity, was_grounded: rover.grounded() };
}

pub(crate) fn make(
    rover: Single<(&Rover, &VehicleControls), With<Avatar>>,
    before: Res<Before>,
    landed: Res<Landed>,
    mut sounds: ResMut<RoverSounds>,
    mut cues: MessageWriter<Cue>,
) {
    let (rover, controls) = *rover;
    // The springs spread a landing over several steps, so it is heard by the speed of the fall.
    let fall = if rover.grounded() && !before.was_grounded { -before.velocity.dot(rover.up()) } else { 0.0 };
    let jolt = rover.velocity.distance(before.velocity).max(fall);
    if jolt > SOFTEST_JOLT {
        let is_leap = rover.velocity.dot(rover.up()) > SOFTEST_JOLT;
        let occasion = if is_leap { Occasion::Jump } else { Occasion::Impact };
        cues.write(Cue::new(occasion).with_strength(jolt / LOUDEST_JOLT));
    }
    let (pace, rolling) = (rover.velocity.length() / landed.spec.top_speed, f32::from(rover.grounded()));
    let effort = PULLING * f32::from(controls.throttle > 0.0) + BOOSTING * f32::from(rover.boosting);
    sounds.motor = (IDLING + effort + RACING * pace).min(1.0);
    sounds.tyres = pace.min(1.0) * rolling;
    sounds.skid = (rover.slip.abs() / FULL_SKID).min(1.0) * rolling;
}
