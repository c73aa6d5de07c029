//! The flight law. Physics applies it, and the autopilot runs it ahead to see where a ship would stop.

use crate::{Body, Intent};
use bevy::prelude::*;
use farhaul_content::{Action, Flight, SpaceTuning};
use farhaul_math::{approach, lerp, nose, wrap};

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
    /// One step of the law, up to but not including the move.
    pub fn apply(&mut self, body: &mut Body, intent: &Intent, flight: &Flight, tuning: &SpaceTuning) {
        self.spool = if intent.holds(Action::Cruise) && !self.inhibited {
            approach(self.spool, 1.0, 1.0 / tuning.spool_steps as f32)
        } else {
            approach(self.spool, 0.0, 1.0 / tuning.ease_steps as f32)
        };
        let cruise = lerp(1.0, flight.cruise_factor, self.spool);

        body.heading = wrap(body.heading + intent.turn.clamp(-1.0, 1.0) * flight.turn_rate, 0.0, 1.0);
        let change = if intent.holds(Action::Thrust) { flight.thrust_step } else { -flight.thrust_step };
        self.throttle = (self.throttle + change).clamp(0.0, flight.max_thrust * cruise);
        body.velocity += nose(body.heading) * self.throttle;
        if intent.holds(Action::Brake) {
            body.velocity = body.velocity.move_towards(Vec2::ZERO, flight.braking());
        }
        body.velocity = body.velocity.clamp_length_max(flight.max_velocity * cruise) * flight.drag;
    }
}
