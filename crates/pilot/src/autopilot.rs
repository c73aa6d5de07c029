//! Flies one ship to one place, by intents alone.
//!
//! It plans afresh each step from the ship's real velocity and constants, so it does not matter how the
//! ship was moving when it took over, or what was refitted since.

use crate::lookout::{Bearings, Hazard, keep_out, open_heading};
use bevy::prelude::*;
use farhaul_content::{Action, Flight, SpaceTuning};
use farhaul_core::{Body, Drive, Intent, Place};
use farhaul_math::{TAU, heading_toward, nose, ray_to_circle, turn_between};

/// Turns off course within which it is worth thrusting, and cruising.
const THRUST_CONE: f32 = 0.06;
const CRUISE_CONE: f32 = 0.02;
/// Units of hull clearance below which a collision is certain enough to brake for.
const CLOSE_SHAVE: f32 = 12.0;

#[derive(Component, Debug, Default)]
pub(crate) struct Autopilot {
    /// The one long brake at the end has begun.
    arriving: bool,
}

/// The ship being flown.
pub(crate) struct Craft<'a> {
    pub body: &'a Body,
    pub drive: &'a Drive,
    pub flight: &'a Flight,
    pub radius: f32,
    pub tuning: &'a SpaceTuning,
}

impl Craft<'_> {
    /// Whether it is slow enough and near enough to dock.
    pub fn has_reached(&self, target: &Place) -> bool {
        let slow = self.body.velocity.length() < self.flight.max_velocity * self.tuning.dock_speed;
        let there = self.gap_to(target) <= self.tuning.dock_range;
        slow && (there || !target.is_solid() && target.gap(self.body.position) < 0.0)
    }

    fn gap_to(&self, target: &Place) -> f32 {
        target.aim_from(self.body.position).length() - keep_out(target) - self.radius
    }

    fn at_rest(&self) -> f32 {
        self.flight.max_velocity * 0.02
    }

    /// Units that it would travel if it braked from now, by running the flight law ahead.
    fn stopping_distance(&self) -> f32 {
        /// Steps. A ship that takes longer is treated as if it took this long.
        const LONGEST_STOP: u32 = 4000;
        let (mut body, mut drive, mut intent, mut distance) = (*self.body, *self.drive, Intent::default(), 0.0);
        intent.press(Action::Brake);
        for _ in 0..LONGEST_STOP {
            drive.apply(&mut body, &intent, self.flight, self.tuning);
            distance += body.velocity.length();
            if drive.throttle == 0.0 && body.velocity.length() < self.at_rest() {
                break;
            }
        }
        distance
    }
}

impl Autopilot {
    pub fn steer(&mut self, craft: &Craft, target: &Place, hazards: &[Hazard]) -> Intent {
        let Craft { body, flight, .. } = craft;
        let (speed, course) = (body.velocity.length(), body.velocity.normalize_or(nose(body.heading)));
        let (goal, gap, stop) = (target.aim_from(body.position), craft.gap_to(target), craft.stopping_distance());
        let turning_radius =
            speed / (flight.turn_rate * TAU) + speed * speed / (flight.max_thrust * (1.0 + 5.0 * craft.drive.spool));

        // It aims to come to rest in the middle of the docking range.
        let berth = keep_out(target) + craft.radius + craft.tuning.dock_range * 0.45;
        let to_berth = ray_to_circle(course, goal, berth);
        self.arriving =
            speed > craft.at_rest() && to_berth.is_some_and(|left| self.arriving || left <= stop + 2.0 * speed);

        let horizon = 450.0 + 1.5 * stop + turning_radius;
        let bearings = Bearings {
            goal: heading_toward(goal),
            distance: gap,
            heading: body.heading,
            speed: speed.max(flight.max_velocity),
            horizon,
        };
        let way = nose(open_heading(hazards, &bearings));
        // Leaning against sideways drift cancels it sooner; a hull that turns slowly would overshoot.
        let lean = (flight.turn_rate * 120.0).clamp(0.3, 1.2);
        let aim = way * bearings.speed - body.velocity.reject_from_normalized(way) * lean;
        let (error, off_course) = (turn_between(body.heading, heading_toward(aim)), course.angle_to(way).abs() / TAU);

        let collides = |direction: Vec2, hazard: &Hazard, within: f32| {
            ray_to_circle(direction, hazard.at, hazard.radius + CLOSE_SHAVE).is_some_and(|distance| distance < within)
        };
        let in_danger = hazards.iter().any(|hazard| {
            let closing = body.velocity - hazard.velocity;
            let reach = (stop * 1.1 + 3.0 * speed) * (closing.length() / speed.max(f32::EPSILON)).min(4.0);
            speed > 4.0 * craft.at_rest() && collides(closing.normalize_or_zero(), hazard, reach)
        });
        let nose_blocked =
            in_danger && hazards.iter().any(|hazard| collides(nose(body.heading), hazard, 1.5 * stop + 40.0));
        // Too fast to turn in on a near goal, it would circle for ever.
        let overshooting =
            to_berth.is_none() && gap < turning_radius && off_course > 0.08 && speed > 0.3 * flight.max_velocity;

        let mut intent = Intent::default();
        intent.turn = (error / flight.turn_rate).clamp(-1.0, 1.0);
        let thrust = error.abs() < THRUST_CONE && !self.arriving && !nose_blocked;
        intent.held.set(Action::Thrust, thrust);
        intent.held.set(Action::Brake, self.arriving || in_danger || overshooting);
        let long_leg = gap > 2.0 * stop + 2.0 * craft.tuning.cruise_clearance;
        intent.held.set(Action::Cruise, thrust && long_leg && !in_danger && off_course < CRUISE_CONE);
        if target.port().is_some() && craft.has_reached(target) {
            intent.press(Action::Interact);
        }
        intent
    }
}
