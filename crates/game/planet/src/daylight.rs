//! Where the sun is, and what conditions can ask about the rover.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_core::{Avatar, STEPS_PER_SECOND, Surroundings};
use farhaul_draw::Orbit;
use farhaul_math::TAU;
use farhaul_terrain::Spherical;

/// The sines of the sun's elevation at which the dawn begins and ends. It is dark until halfway.
pub(crate) const DAWN: (f32, f32) = (-0.62, -0.02);

/// How the sky has turned, some seconds after landing.
pub(crate) fn sky_spin(surface: &Surface, seconds: f64) -> Quat {
    Quat::from_rotation_z(-((seconds / f64::from(surface.kind.sky.day)).fract() as f32) * TAU)
}

/// Toward the sun. A landing is always by day, lit as the disc was; then the sun moves west.
pub(crate) fn sunward(surface: &Surface, seconds: f64) -> Vec3 {
    let pad = Spherical::from_cartesian(surface.pad);
    sky_spin(surface, seconds) * (Mat3::from_cols(pad.east(), -pad.south(), surface.pad.normalize()) * Orbit::sunward())
}

pub(crate) fn survey(rover: Single<&Rover, With<Avatar>>, landed: If<Res<Landed>>, mut here: ResMut<Surroundings>) {
    let sun = sunward(&landed.surface, landed.steps as f64 / f64::from(STEPS_PER_SECOND));
    here.is_dark = rover.position.normalize_or_zero().dot(sun) < DAWN.0.midpoint(DAWN.1);
    here.rover_speed = rover.velocity.length();
}
