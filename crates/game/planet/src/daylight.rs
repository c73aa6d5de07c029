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
fn sky_spin(surface: &Surface, seconds: f64) -> Quat {
    Quat::from_rotation_z(-((seconds / f64::from(surface.kind.sky.day)).fract() as f32) * TAU)
}

/// Toward the sun. A landing is always by day, lit as the disc was; then the sun moves west.
pub(crate) fn sunward(surface: &Surface, seconds: f64) -> Vec3 {
    let pad = Spherical::from_cartesian(surface.pad);
    sky_spin(surface, seconds) * (Mat3::from_cols(pad.east(), -pad.south(), surface.pad.normalize()) * Orbit::sunward())
}

impl Landed {
    pub(crate) fn is_dark_at(&self, point: Vec3) -> bool {
        point.normalize_or_zero().dot(self.sun) < DAWN.0.midpoint(DAWN.1)
    }

    /// Moves the sun to where it is at this step.
    pub(crate) fn turn_the_sky(&mut self) {
        self.sun = sunward(&self.surface, self.steps as f64 / f64::from(STEPS_PER_SECOND));
    }
}

pub(crate) fn survey(rover: Single<&Rover, With<Avatar>>, landed: If<Res<Landed>>, mut here: ResMut<Surroundings>) {
    here.is_dark = landed.is_dark_at(rover.position);
    here.rover_speed = rover.velocity.length();
}
