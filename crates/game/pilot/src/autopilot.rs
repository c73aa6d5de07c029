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
/// Turns that it will swerve for rocks. Past that it stops cruising, and looks only these many units ahead.
const WIDEST_DETOUR: f32 = 0.1;
const THREADING_HORIZONS: [f32; 3] = [1100.0, 500.0, 220.0];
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

    /// Where it would be on each step if it braked until it stopped, by running the flight law ahead.
    /// It first thrusts a little longer, to allow for this step's choice.
    fn stopping_path(&self, thrust_steps: usize) -> Vec<Vec2> {
        /// Steps. A ship that takes longer is treated as if it took this long.
        const LONGEST_STOP: usize = 4000;
        let (mut body, mut drive, mut intent, mut path) = (*self.body, *self.drive, Intent::default(), Vec::new());
        for step in 0..LONGEST_STOP {
            intent.held.set(Action::Thrust, step < thrust_steps);
            intent.held.set(Action::Cruise, step < thrust_steps && self.drive.spool > 0.0);
            intent.held.set(Action::Brake, step >= thrust_steps);
            drive.apply(&mut body, &intent, self.flight, self.tuning);
            path.push(path.last().unwrap_or(&Vec2::ZERO) + body.velocity);
            if step >= thrust_steps && drive.throttle == 0.0 && body.velocity.length() < self.at_rest() {
                break;
            }
        }
        path
    }

    /// Whether going on for a moment would leave no room to stop. It brakes while that is so, and so
    /// always has a way out.
    fn is_in_danger(&self, hazards: &[Hazard]) -> bool {
        let path = self.stopping_path(3);
        let reach = path.last().map_or(0.0, |end| end.length());
        let is_near = |hazard: &&Hazard| {
            hazard.at.length()
                < 1.2 * reach + hazard.velocity.length() * path.len() as f32 + hazard.radius + CLOSE_SHAVE
        };
        let is_hit = |hazard: &Hazard| {
            path.iter().enumerate().any(|(step, at)| {
                let room = (hazard.radius + CLOSE_SHAVE + 0.02 * at.length()).min(hazard.at.length() - 1.0);
                at.distance(hazard.at + hazard.velocity * step as f32) < room
            })
        };
        // A nudge at a crawl does no harm, and is sometimes the only way out of a tight spot.
        self.body.velocity.length() > 3.0 * self.at_rest() && hazards.iter().filter(is_near).any(is_hit)
    }
}

impl Autopilot {
    pub fn steer(&mut self, craft: &Craft, target: &Place, hazards: &[Hazard]) -> Intent {
        let Craft { body, flight, .. } = craft;
        let (speed, course) = (body.velocity.length(), body.velocity.normalize_or(nose(body.heading)));
        let (goal, gap) = (target.aim_from(body.position), craft.gap_to(target));
        let stop = craft.stopping_path(0).last().map_or(0.0, |end| end.length());
        let most_thrust = flight.max_thrust * (1.0 + (flight.cruise_factor - 1.0) * craft.drive.spool);
        let turning_radius = speed / (flight.turn_rate * TAU) + speed * speed / most_thrust;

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
        // From far off a belt is a wall, which it would follow round for ever. Close up, there are gaps.
        let way_within = |reach: f32| open_heading(hazards, &Bearings { horizon: horizon.min(reach), ..bearings });
        let (round_places, far_sighted) = (way_within(0.0), way_within(horizon));
        let is_direct = |way: &f32| turn_between(round_places, *way).abs() < WIDEST_DETOUR;
        let is_walled_in = !is_direct(&far_sighted);
        let mut way = far_sighted;
        for reach in THREADING_HORIZONS {
            if !is_direct(&way) {
                way = way_within(reach);
            }
        }
        let way = nose(way);
        // Leaning against sideways drift cancels it sooner; a hull that turns slowly would overshoot.
        let lean = (flight.turn_rate * 120.0).clamp(0.3, 1.2);
        let aim = way * bearings.speed - body.velocity.reject_from_normalized(way) * lean;
        let (error, off_course) = (turn_between(body.heading, heading_toward(aim)), course.angle_to(way).abs() / TAU);

        let in_danger = craft.is_in_danger(hazards);
        // Too fast to turn in on a near goal, it would circle for ever.
        let overshooting =
            to_berth.is_none() && gap < turning_radius && off_course > 0.08 && speed > 0.3 * flight.max_velocity;

        let mut intent = Intent::default();
        // Turning while the engine dies down would bend the one path that is known to be safe.
        intent.turn =
            if in_danger && craft.drive.throttle > 0.0 { 0.0 } else { (error / flight.turn_rate).clamp(-1.0, 1.0) };
        let thrust = error.abs() < THRUST_CONE && !self.arriving && !in_danger;
        intent.held.set(Action::Thrust, thrust);
        intent.held.set(Action::Brake, self.arriving || in_danger || overshooting);
        let long_leg = gap > 2.0 * stop + 2.0 * craft.tuning.cruise_clearance;
        intent.held.set(Action::Cruise, thrust && long_leg && !is_walled_in && off_course < CRUISE_CONE);
        if target.port().is_some() && craft.has_reached(target) {
            intent.press(Action::Interact);
        }
        intent
    }
}
