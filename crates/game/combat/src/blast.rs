//! Sparks that the simulation asks its view for.

use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::StateApp;
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Blast>();
}

/// Something for the view to show sparks for.
#[derive(Message)]
pub(crate) struct Blast {
    pub at: Position,
    /// Units.
    pub radius: f32,
    pub color: Rgb,
}
