//! What the app tells a vehicle each tick.

use crate::shape::{not_negative, positive};
use bevy::prelude::*;

/// What the driver asks for. It holds until it is changed, except for `jump`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct VehicleControls {
    /// The share of top speed to drive at, from -1 to 1. Against the way that it is rolling, this brakes first.
    pub throttle: f32,
    /// From -1 for full left to 1 for full right.
    pub steer: f32,
    /// Stops it, whatever the throttle. In a turn, it lets the tail slide.
    pub brake: bool,
    /// Multiplies top speed and acceleration by the vehicle's `boost`.
    pub boost: bool,
    /// Jumps if the wheels are down. The next tick turns it off.
    pub jump: bool,
}

/// What the ground and the load do to a vehicle. Set it as the vehicle meets ice, sand or water.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Conditions {
    /// Multiplies the tyres' grip.
    pub grip: f32,
    /// Multiplies top speed.
    pub speed: f32,
    /// How much turning and climbing bog it down, from 0 to 1.
    pub softness: f32,
    /// Kilograms aboard, besides any loose bodies on its deck.
    pub cargo_mass: f32,
    /// The metres a metre of slope beyond which the tyres let go, if there is a limit.
    pub steepest: Option<f32>,
    /// The distance from the planet's centre of something that the wheels ride on, such as ice over a lake; or 0.
    pub floor: f32,
}

impl VehicleControls {
    /// Whether they leave a parked vehicle as it is.
    pub(crate) fn are_idle(&self) -> bool {
        (self.throttle == 0.0 || self.brake) && self.steer == 0.0 && !self.jump
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.throttle.is_finite() && self.steer.is_finite()
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self { grip: 1.0, speed: 1.0, softness: 0.0, cargo_mass: 0.0, steepest: None, floor: 0.0 }
    }
}

impl Conditions {
    pub(crate) fn check(&self) -> Result<(), String> {
        positive([("speed", self.speed)])?;
        not_negative([("steepest", self.steepest.unwrap_or(0.0)), ("floor", self.floor)])?;
        not_negative([("grip", self.grip), ("softness", self.softness), ("cargo_mass", self.cargo_mass)])
    }
}
