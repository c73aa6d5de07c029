//! The engine, the brakes and the tyres' grip.

use super::controls::{Conditions, VehicleControls};
use super::figures::Vehicle;
use crate::globe::Globe;
use bevy::prelude::*;
use farhaul_math::{approach, lerp};

/// m/s² of rolling resistance with no throttle.
const COASTING: f32 = 4.0;
/// The m/s² that engines are rated for. They work harder on a heavier world, so hills can still be climbed.
const RATED_GRAVITY: f32 = 9.0;
/// The least share of its power that reaches slippery ground.
const LEAST_POWER: f32 = 0.7;
/// Multiplies the engine's power where it holds back a vehicle that is over its top speed.
const ENGINE_BRAKING: f32 = 1.5;
/// The m/s against the throttle above which it brakes instead of driving.
const GEAR_CHANGE: f32 = 0.5;
/// Multiplies grip while braking into a turn.
const DRIFT_GRIP: f32 = 0.4;
/// The shares of top speed that the softest ground takes in a turn, and at most.
const BOGGED_TURNING: f32 = 0.35;
const MOST_BOGGED: f32 = 0.6;
/// The shares of full steering on the spot and at top speed.
const PIVOT_LOCK: f32 = 0.4;
const FLAT_OUT_LOCK: f32 = 0.72;
/// The m/s at which steering is sharpest.
const NIMBLE_SPEED: f32 = 4.0;

/// A vehicle whose wheels are down. Pairs of numbers are to the right (x) and ahead (y), along the ground.
pub(super) struct Tyres<'a> {
    pub vehicle: &'a Vehicle,
    pub controls: &'a VehicleControls,
    pub conditions: &'a Conditions,
    pub globe: &'a Globe,
    /// Where the wheels point, -1 to 1.
    pub steer: f32,
}

impl Tyres<'_> {
    /// Turns a second at full lock. It is negative in reverse.
    pub fn steering(&self, speed: f32) -> f32 {
        let rolling = lerp(PIVOT_LOCK, 1.0, (speed.abs() / NIMBLE_SPEED).min(1.0));
        let racing = lerp(1.0, FLAT_OUT_LOCK, (speed.abs() / self.vehicle.top_speed_on(self.globe)).min(1.0));
        self.vehicle.steering * rolling * racing * if speed < -GEAR_CHANGE { -1.0 } else { 1.0 }
    }

    /// What the tyres make of a velocity in some seconds. `slope` is gravity along the ground, which they offset.
    pub fn grip(&self, velocity: Vec2, slope: Vec2, seconds: f32) -> Vec2 {
        let Self { vehicle, controls, conditions, .. } = self;
        let (speed, throttle) = (velocity.y, controls.throttle.clamp(-1.0, 1.0));
        let slow = |rate: f32| {
            let rate = rate * self.load() * conditions.grip.min(1.0) + (slope.y * speed.signum()).max(0.0);
            approach(speed, 0.0, rate * seconds)
        };
        let speed = if controls.brake || speed * throttle.signum() < -GEAR_CHANGE && throttle != 0.0 {
            slow(vehicle.braking)
        } else if throttle == 0.0 {
            slow(COASTING)
        } else {
            self.drive(speed * throttle.signum(), throttle, slope.y, seconds) * throttle.signum()
        };
        let drift = if (controls.brake || throttle < 0.0) && self.steer != 0.0 { DRIFT_GRIP } else { 1.0 };
        let hold = vehicle.grip * conditions.grip * drift * self.load() + slope.x.abs();
        Vec2::new(approach(velocity.x, 0.0, hold * seconds), speed)
    }

    /// The speed in the throttle's direction, after the engine has worked on it.
    fn drive(&self, speed: f32, throttle: f32, downhill: f32, seconds: f32) -> f32 {
        let Self { vehicle, controls, conditions, globe, .. } = self;
        let boost = if controls.boost { vehicle.boost } else { 1.0 };
        let effort = conditions.grip.clamp(LEAST_POWER, 1.0) * (globe.gravity / RATED_GRAVITY).max(1.0);
        let power = vehicle.acceleration * self.load() * boost * effort;

        let top = vehicle.top_speed_on(globe);
        let top = if throttle > 0.0 { top * boost } else { top.min(vehicle.reverse_speed) };
        let digging = BOGGED_TURNING * self.steer.abs() + (-downhill / globe.gravity).max(0.0);
        let bogged = 1.0 - conditions.softness.min(1.0) * digging.min(MOST_BOGGED);
        let limit = top * throttle.abs() * conditions.speed * bogged;
        let pace = speed.max(0.0) / limit;
        approach(speed, limit, power * (1.0 - pace * pace).abs().min(ENGINE_BRAKING) * seconds)
    }

    /// The share of the whole mass that is the vehicle's own.
    fn load(&self) -> f32 {
        self.vehicle.mass / (self.vehicle.mass + self.conditions.cargo_mass)
    }
}
