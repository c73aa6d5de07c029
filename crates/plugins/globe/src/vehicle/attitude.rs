//! How a vehicle's body turns: after its heading, level in the air, and back onto its wheels.
//!
//! Every spin here is in radians a second, relative to the horizon.

use super::state::{VehicleState, pitched};
use bevy::prelude::*;
use farhaul_terrain::{carry, tangent_toward};

/// The spin for each radian that the body is off its heading, and the most radians that it can be.
const YAW_RATE: f32 = 20.0;
const MOST_YAW: f32 = 0.35;
/// The spin for each radian that it is off level, and the radians a second² that the air allows.
const LEVELLING_RATE: f32 = 4.0;
const AIR_TORQUE: f32 = 14.0;
/// The spin with which it rights itself.
const RIGHTING_SPIN: f32 = 4.0;
/// The share of its rocking that it loses in a second on the ground, besides what the springs take.
const ROCKING_LOSS: f32 = 3.0;
/// The sine of the tilt off the ground beyond which it is helped down, and the radians a second² of that help.
const ON_TWO_WHEELS: f32 = 0.25;
const SETTLING_TORQUE: f32 = 3.0;

/// Carries the heading to where the vehicle is now.
pub(super) fn carry_heading(state: &mut VehicleState, zenith: Vec3, rotation: Quat) {
    let carried = carry(state.heading, state.zenith, zenith).reject_from_normalized(zenith).try_normalize();
    state.heading = carried.unwrap_or_else(|| tangent_toward(zenith, rotation * Vec3::NEG_Z));
    state.zenith = zenith;
}

/// The spin on the ground, while the heading turns left at `turning`.
pub(super) fn on_wheels(state: &mut VehicleState, rotation: Quat, spin: Vec3, turning: f32, seconds: f32) -> Vec3 {
    let (up, nose) = (rotation * Vec3::Y, tangent_toward(state.zenith, rotation * Vec3::NEG_Z));
    let off = ops::atan2(nose.cross(state.heading).dot(state.zenith), nose.dot(state.heading));
    if off.abs() > MOST_YAW {
        // Something has knocked the body round, or holds it.
        state.heading = Quat::from_axis_angle(state.zenith, MOST_YAW.copysign(off)) * nose;
    }
    let yaw = turning + YAW_RATE * (off - turning * seconds).clamp(-MOST_YAW, MOST_YAW);
    spin.reject_from_normalized(up) * (1.0 - ROCKING_LOSS * seconds) + up * yaw
}

/// The radians a second² that bring it down off two wheels, where a weak gravity would take too long.
pub(super) fn settling(rotation: Quat, normal: Vec3) -> Vec3 {
    let (axis, tilt) = (rotation * Vec3::Y).cross(normal).normalize_and_length();
    if tilt > ON_TWO_WHEELS { axis * SETTLING_TORQUE } else { Vec3::ZERO }
}

/// The spin in the air, where its roof comes round to `up`.
pub(super) fn in_the_air(state: &VehicleState, rotation: Quat, spin: Vec3, up: Vec3, seconds: f32) -> Vec3 {
    spin.move_towards(turn_to(state, rotation, up) * LEVELLING_RATE, AIR_TORQUE * seconds)
}

/// The spin that rolls it off its side or roof.
pub(super) fn righting(state: &VehicleState, rotation: Quat) -> Vec3 {
    (turn_to(state, rotation, state.zenith) * YAW_RATE).clamp_length_max(RIGHTING_SPIN)
}

/// The shortest turn, as an axis times radians, to lie along the heading with this `up`.
fn turn_to(state: &VehicleState, rotation: Quat, up: Vec3) -> Vec3 {
    let wanted = Transform::IDENTITY.looking_to(pitched(state.heading, state.zenith, up), up).rotation;
    let turn = wanted * rotation.inverse();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis()
}
