//! Where crates ride on a rover, in its body's frame: x to the right, y up and z astern.

use bevy::prelude::*;
use farhaul_content::Rover as Spec;

/// Metres along a crate's side, and between two that are strapped down.
pub(crate) const CRATE: f32 = 0.8;
const GAP: f32 = 0.03;
const PITCH: f32 = CRATE + GAP;
/// Metres beyond the tray's edge within which a loose crate is still riding.
const OVERHANG: f32 = 0.55;

/// The middle of the tray's floor, and half of its width and length.
pub(crate) fn bed(spec: &Spec) -> (Vec3, Vec2) {
    let half = Vec2::new(spec.tray.across as f32, spec.tray.along as f32) * PITCH / 2.0;
    let tail = spec.wheelbase / 2.0 + spec.wheel_radius;
    (Vec3::new(0.0, spec.tray.height, (tail - half.y).max(0.0)), half)
}

/// The layer that a slot is in, from 0. Slots are filled in order, each layer from its front.
pub(crate) fn layer(spec: &Spec, slot: usize) -> u32 {
    slot as u32 / spec.tray.layer()
}

/// How many layers a slot is above the tray's sides; 0 if they hold it.
pub(crate) fn exposure(spec: &Spec, slot: usize) -> u32 {
    (layer(spec, slot) + 1).saturating_sub(spec.tray.sides)
}

/// The middle of the crate in a slot, with the stack upright.
pub(crate) fn slot_at(spec: &Spec, slot: usize) -> Vec3 {
    let ((floor, half), place) = (bed(spec), slot as u32 % spec.tray.layer());
    let cell = UVec3::new(place % spec.tray.across, layer(spec, slot), place / spec.tray.across).as_vec3();
    floor + (cell + 0.5) * PITCH - Vec3::new(half.x, 0.0, half.y)
}

/// Whether a crate whose middle is here is on the tray.
pub(crate) fn holds(spec: &Spec, point: Vec3) -> bool {
    let (floor, half) = bed(spec);
    point.y > floor.y && (point - floor).xz().abs().cmple(half + OVERHANG).all()
}
