//! How much of space a camera may show, and so how much must be loaded.

use bevy::prelude::*;

/// The most space, in units, that any window or zoom shows. Streaming covers it whatever the window.
pub const LARGEST_VIEW: Vec2 = Vec2::new(4800.0, 3600.0);
/// The furthest, in units, that the camera leads the ship.
pub const LOOK_AHEAD: f32 = 420.0;
