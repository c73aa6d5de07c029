//! The shapes of loose bodies and scenery.

use bevy::prelude::*;
use rapier3d::geometry::ColliderBuilder;

/// A shape round an entity's origin, in metres. The `Transform`'s scale is ignored.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A ball of this radius.
    Ball(f32),
    /// A box with these sides.
    Cuboid(Vec3),
    /// A barrel along y.
    Cylinder {
        /// From its axis.
        radius: f32,
        /// From end to end.
        height: f32,
    },
}

impl Default for Shape {
    fn default() -> Self {
        Self::Cuboid(Vec3::ONE)
    }
}

impl Shape {
    pub(crate) fn half_size(self) -> Vec3 {
        match self {
            Self::Ball(radius) => Vec3::splat(radius),
            Self::Cuboid(size) => size / 2.0,
            Self::Cylinder { radius, height } => Vec3::new(radius, height / 2.0, radius),
        }
    }

    pub(crate) fn collider(self) -> ColliderBuilder {
        let half = self.half_size();
        match self {
            Self::Ball(radius) => ColliderBuilder::ball(radius),
            Self::Cuboid(_) => ColliderBuilder::cuboid(half.x, half.y, half.z),
            Self::Cylinder { radius, .. } => ColliderBuilder::cylinder(half.y, radius),
        }
    }

    pub(crate) fn check(self) -> Result<(), String> {
        let half = self.half_size();
        if half.is_finite() && half.min_element() > 0.0 { Ok(()) } else { Err(format!("{self:?} has no size")) }
    }
}

/// Names the first field that is not a positive number.
pub(crate) fn positive<const N: usize>(fields: [(&str, f32); N]) -> Result<(), String> {
    match fields.into_iter().find(|(_, value)| !value.is_finite() || *value <= 0.0) {
        Some((field, value)) => Err(format!("`{field}` is {value}, and must be a positive number")),
        None => Ok(()),
    }
}

/// Names the first field that is neither zero nor a positive number.
pub(crate) fn not_negative<const N: usize>(fields: [(&str, f32); N]) -> Result<(), String> {
    match fields.into_iter().find(|(_, value)| !value.is_finite() || *value < 0.0) {
        Some((field, value)) => Err(format!("`{field}` is {value}, and must be a number from 0 up")),
        None => Ok(()),
    }
}
