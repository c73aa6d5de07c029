//! The flight law, as plain data and one function.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_math::{approach, lerp, nose, wrap};

// These components are sparse so that a ship stays in the same table as the app's other bodies.
// Rapier reads bodies in table order, and rounds differently when that changes.

/// Makes a body fly. Each constant is for one step of 1/60 s, at whatever rate the app ticks.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[reflect(Component, Default)]
#[require(FlightControls, FlightState, Transform, Velocity, RigidBody::Dynamic)]
// Rapier would stop a slow drift by putting the body to sleep, and spin it after a knock.
#[require(Sleeping = Sleeping::disabled(), LockedAxes = LockedAxes::ROTATION_LOCKED)]
#[non_exhaustive]
pub struct Flight {
    /// How much the throttle rises or falls.
    pub thrust_step: f32,
    /// The highest throttle, in units a step added to the velocity.
    pub max_thrust: f32,
    /// The cap on speed, in units a step, before drag.
    pub max_velocity: f32,
    /// Multiplies the velocity; 1 means no drag.
    pub drag: f32,
    /// Turns.
    pub turn_rate: f32,
    /// What braking takes off the speed.
    pub brake: f32,
    /// Multiplies `max_thrust` and `max_velocity` at full cruise.
    pub cruise_factor: f32,
    /// Steps that cruise takes to spool up.
    pub spool_steps: f32,
    /// Steps that it takes to ease back.
    pub ease_steps: f32,
}

/// What the pilot asks for. It holds until it is changed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct FlightControls {
    /// From -1 for full left to 1 for full right.
    pub turn: f32,
    /// Opens the throttle.
    pub thrust: bool,
    /// Takes speed off, whichever way the ship points.
    pub brake: bool,
    /// Spools up the cruise drive.
    pub cruise: bool,
}

/// What a ship carries from one step to the next, besides its velocity.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct FlightState {
    /// Turns, clockwise from +y. To point a ship, rotate its `Transform`.
    pub heading: f32,
    /// Units a step added to the velocity. Draw the flame by it.
    pub throttle: f32,
    /// How far the cruise drive has spooled up, 0 to 1.
    pub spool: f32,
}

impl Default for Flight {
    /// Suits a ship about 30 units long.
    fn default() -> Self {
        Self {
            thrust_step: 0.02,
            max_thrust: 0.3,
            max_velocity: 8.0,
            drag: 0.98,
            turn_rate: 0.01,
            brake: 0.15,
            cruise_factor: 6.0,
            spool_steps: 120.0,
            ease_steps: 50.0,
        }
    }
}

impl Flight {
    /// The same with some constants changed: `Flight::default().with(|flight| flight.drag = 1.0)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Applies the law for some steps, usually one, and returns the velocity to move by in units a step.
    pub fn apply(&self, state: &mut FlightState, velocity: Vec2, controls: FlightControls, steps: f32) -> Vec2 {
        state.spool = match controls.cruise {
            true => approach(state.spool, 1.0, steps / self.spool_steps),
            false => approach(state.spool, 0.0, steps / self.ease_steps),
        };
        let cruise = lerp(1.0, self.cruise_factor, state.spool);

        state.heading = wrap(state.heading + controls.turn.clamp(-1.0, 1.0) * self.turn_rate * steps, 0.0, 1.0);
        let change = if controls.thrust { self.thrust_step } else { -self.thrust_step };
        state.throttle = (state.throttle + change * steps).min(self.max_thrust * cruise).max(0.0);
        let mut velocity = velocity + nose(state.heading) * state.throttle * steps;
        if controls.brake {
            velocity = velocity.move_towards(Vec2::ZERO, self.brake * steps);
        }
        let drag = if steps == 1.0 { self.drag } else { ops::powf(self.drag, steps).max(f32::MIN_POSITIVE) };
        // The cap allows for the tick's length, so that top speed is the same at every rate.
        velocity.clamp_length_max(self.max_velocity * cruise * (self.drag / drag)) * drag
    }

    /// Why no ship could fly by these constants.
    pub(crate) fn fault(&self) -> Option<String> {
        let positive = [
            ("thrust_step", self.thrust_step),
            ("max_thrust", self.max_thrust),
            ("max_velocity", self.max_velocity),
            ("drag", self.drag),
            ("cruise_factor", self.cruise_factor),
            ("spool_steps", self.spool_steps),
            ("ease_steps", self.ease_steps),
        ];
        let may_be_zero = [("turn_rate", self.turn_rate), ("brake", self.brake)];
        let mut given = positive.into_iter().chain(may_be_zero.into_iter().filter(|(_, value)| *value != 0.0));
        match given.find(|(_, value)| !value.is_finite() || *value <= 0.0) {
            Some((field, value)) => Some(format!("`{field}` is {value}, and must be a positive number")),
            None => (self.drag > 1.0).then(|| format!("`drag` is {}, and must be at most 1", self.drag)),
        }
    }
}
