//! Things that stand still.

use crate::shape::Shape;
use crate::space::note_removal;
use bevy::prelude::*;

/// Something fixed that is hit by its shape and can be driven on: a wall, a ramp, a bridge.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[component(on_remove = note_removal)]
#[non_exhaustive]
pub struct Solid {
    /// Its shape.
    pub shape: Shape,
}

/// A sphere that vehicles go round and never up: a tree, a rock, a hut.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[component(on_remove = note_removal)]
#[non_exhaustive]
pub struct Post {
    /// Metres.
    pub radius: f32,
    /// Whether a vehicle that drives straight into it slips round. If not, it stops there.
    pub deflects: bool,
}

impl Solid {
    /// Scenery of this shape.
    pub fn new(shape: Shape) -> Self {
        Self { shape }
    }
}

impl Post {
    /// One that vehicles slip round.
    pub fn new(radius: f32) -> Self {
        Self { radius, deflects: true }
    }

    /// One that stops them, as a place that they drive up to should.
    pub fn stopping(radius: f32) -> Self {
        Self { radius, deflects: false }
    }
}

impl Default for Post {
    fn default() -> Self {
        Self::new(0.5)
    }
}
