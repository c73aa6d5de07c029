//! A planet, seen from above its pad.

use crate::LIGHT;
use bevy::prelude::*;
use farhaul_content::Planet;

/// The sun on landing is this far toward the light along the ground, and this far up.
const SUN_SLANT: Vec2 = Vec2::new(0.75, 0.66);

/// The view of a planet that its disc in space and its globe share, so that one can fade into the other.
pub struct Orbit;

impl Orbit {
    /// The camera's vertical field of view, in radians.
    pub const FIELD_OF_VIEW: f32 = 1.0;
    /// The camera's distance from the centre, in planet radii.
    pub const DISTANCE: f32 = 3.0;

    /// The radius in metres that is drawn as the planet's edge.
    pub fn radius(planet: &Planet) -> f32 {
        planet.radius + planet.relief / 2.0
    }

    /// Toward the sun on landing: x is east of the pad, y north and z up.
    pub fn sunward() -> Vec3 {
        (LIGHT * SUN_SLANT.x).extend(SUN_SLANT.y).normalize()
    }

    /// The tangent of the angle between the planet's centre and its edge.
    pub fn edge_tangent() -> f32 {
        1.0 / (Self::DISTANCE * Self::DISTANCE - 1.0).sqrt()
    }

    /// The planet's radius on screen, as a share of the view's height.
    pub(crate) fn screen_share() -> f32 {
        Self::edge_tangent() / (Self::FIELD_OF_VIEW / 2.0).tan() / 2.0
    }
}
