//! How a body is moving.

use bevy::prelude::*;

/// The velocity of a vehicle or a loose body, in its planet's frame. Write it to throw one.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Motion {
    /// m/s.
    pub linear: Vec3,
    /// Radians a second, about this axis.
    pub angular: Vec3,
}

impl Motion {
    /// Moving at `linear` m/s, and turning at `angular` radians a second.
    pub fn new(linear: Vec3, angular: Vec3) -> Self {
        Self { linear, angular }
    }
}
