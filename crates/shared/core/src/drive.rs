//! A ship's engine, and how a ship is put in the terms of `farhaul_flight`, which has the flight law.

use crate::body::Body;
use crate::intent::Intent;
use bevy::prelude::*;
use farhaul_content::{Action, SpaceTuning};
use farhaul_flight::{Flight, FlightControls, FlightState};

/// A ship's engine.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Drive {
    /// Units a step added to the velocity.
    pub throttle: f32,
    /// How far the cruise drive has spooled up, 0 to 1.
    pub spool: f32,
    /// Whether cruise is asked for but refused, because a place or hazard is near.
    pub inhibited: bool,
}

impl Drive {
    /// The constants by which a ship with these figures flies.
    pub fn law(figures: &farhaul_content::Flight, tuning: &SpaceTuning) -> Flight {
        Flight::default().with(|law| {
            law.thrust_step = figures.thrust_step;
            law.max_thrust = figures.max_thrust;
            law.max_velocity = figures.max_velocity;
            law.drag = figures.drag;
            law.turn_rate = figures.turn_rate;
            law.brake = figures.braking();
            law.cruise_factor = figures.cruise_factor;
            law.spool_steps = tuning.spool_steps as f32;
            law.ease_steps = tuning.ease_steps as f32;
        })
    }

    /// The engine and the heading together.
    pub fn state(&self, body: &Body) -> FlightState {
        let mut state = FlightState::default();
        (state.heading, state.throttle, state.spool) = (body.heading, self.throttle, self.spool);
        state
    }

    /// What the engine makes of an intent.
    pub fn controls(&self, intent: &Intent) -> FlightControls {
        let mut controls = FlightControls::default();
        controls.turn = intent.turn;
        controls.thrust = intent.holds(Action::Thrust);
        controls.brake = intent.holds(Action::Brake);
        controls.cruise = intent.holds(Action::Cruise) && !self.inhibited;
        controls
    }
}
