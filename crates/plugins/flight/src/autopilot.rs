//! Flies one ship to one berth, by its controls alone.
//!
//! It plans afresh each step from the ship's real velocity and constants, so it does not matter how the
//! ship was moving when it took over, or what was refitted since.

use crate::law::{Flight, FlightControls, FlightState};
use crate::lookout::{Bearings, Hazard};
use crate::thicket;
use bevy::prelude::*;
use farhaul_math::{TAU, heading_toward, nose, ray_to_circle, turn_between};

/// Turns off course within which it is worth thrusting, and cruising.
const THRUST_CONE: f32 = 0.06;
const CRUISE_CONE: f32 = 0.02;
/// Turns that it will swerve for rocks. Past that it stops cruising, and searches for a way through.
const WIDEST_DETOUR: f32 = 0.1;
/// If there is none, it noses on, looking only these many units ahead.
const NOSING_HORIZONS: [f32; 3] = [1100.0, 500.0, 220.0];
/// Otherwise it looks this many units ahead, and this many stopping distances more.
const LEAST_HORIZON: f32 = 450.0;
const HORIZON_STOPS: f32 = 1.5;
/// Units of hull clearance below which a collision is certain enough to brake for, and more for each unit ahead.
const CLOSE_SHAVE: f32 = 12.0;
const DOUBT: f32 = 0.02;
/// A path bends, so it may pass hazards that are this many times further off than its end.
const BEND: f32 = 1.2;
/// Shares of `max_velocity`: at rest, a harmless nudge, and too fast to turn in on a near goal.
const AT_REST: f32 = 0.02;
const CRAWL: f32 = 3.0 * AT_REST;
const OVERSHOOT_SPEED: f32 = 0.3;
/// Turns off course beyond which it would circle such a goal for ever.
const OVERSHOOT_ANGLE: f32 = 0.08;
/// The share of a berth's range, from its edge, at which it aims to come to rest.
const RESTING_PLACE: f32 = 0.45;
/// Steps of thrust that must leave room to stop, and steps early that the last brake begins.
const DANGER_LEAD: usize = 3;
const BRAKE_LEAD: f32 = 2.0;
/// Steps. A ship that takes longer to stop is treated as if it took this long.
const LONGEST_STOP: usize = 4000;
/// It leans against sideways drift by the turns that it can make in this many steps, within these limits.
const LEAN_STEPS: f32 = 120.0;
const LEAN_LIMITS: (f32, f32) = (0.3, 1.2);

/// What the autopilot remembers between steps. Its margins suit a ship about 30 units long.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Autopilot {
    /// The one long brake at the end has begun.
    arriving: bool,
}

/// The ship being flown.
#[derive(Clone, Copy, Debug)]
pub struct Craft {
    flight: Flight,
    state: FlightState,
    velocity: Vec2,
    is_cruise_refused: bool,
}

/// Where it is going: a ring `range` units wide round a circle that its centre must stay out of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Berth {
    /// The circle's centre, from the ship.
    pub at: Vec2,
    /// The circle's radius.
    pub radius: f32,
    /// The ring's width.
    pub range: f32,
    /// Units a step at which it moves. The ship slows to this instead of stopping.
    pub speed: f32,
    /// Units from it within which the ship must have stopped cruising.
    pub cruise_clearance: f32,
}

impl Berth {
    /// One that stays where it is.
    pub fn new(at: Vec2, radius: f32, range: f32) -> Self {
        Self { at, radius, range, speed: 0.0, cruise_clearance: 0.0 }
    }

    /// Units from the ship to the circle.
    pub fn gap(&self) -> f32 {
        self.at.length() - self.radius
    }
}

impl Craft {
    /// A ship as it is now. The velocity is in units a step.
    pub fn new(flight: Flight, state: FlightState, velocity: Vec2) -> Self {
        Self { flight, state, velocity, is_cruise_refused: false }
    }

    /// Tells the autopilot whether a rule of the game's own is refusing it the cruise drive.
    pub fn with_cruise_refused(self, is_cruise_refused: bool) -> Self {
        Self { is_cruise_refused, ..self }
    }

    /// Where it would be on each step if it braked down to `speed`, by running the flight law ahead.
    /// It first thrusts a little longer, to allow for this step's choice.
    fn stopping_path(&self, thrust_steps: usize, speed: f32) -> Vec<Vec2> {
        let Self { flight, mut state, mut velocity, .. } = *self;
        let (is_cruising, mut path) = (state.spool > 0.0 && !self.is_cruise_refused, Vec::new());
        for step in 0..LONGEST_STOP {
            let thrust = step < thrust_steps;
            let controls = FlightControls { turn: 0.0, thrust, brake: !thrust, cruise: thrust && is_cruising };
            velocity = flight.apply(&mut state, velocity, controls, 1.0);
            path.push(path.last().unwrap_or(&Vec2::ZERO) + velocity);
            if !thrust && state.throttle == 0.0 && velocity.length() < speed + flight.max_velocity * AT_REST {
                break;
            }
        }
        path
    }

    /// Whether going on for a moment would leave no room to stop. It brakes while that is so, and so
    /// always has a way out.
    fn is_in_danger(&self, hazards: &[Hazard]) -> bool {
        // A nudge at a crawl does no harm, and is sometimes the only way out of a tight spot.
        if hazards.is_empty() || self.velocity.length() <= CRAWL * self.flight.max_velocity {
            return false;
        }
        let path = self.stopping_path(DANGER_LEAD, 0.0);
        let reach = BEND * path.last().map_or(0.0, |end| end.length());
        let is_near = |hazard: &&Hazard| {
            hazard.at.length() < reach + hazard.velocity.length() * path.len() as f32 + hazard.radius + CLOSE_SHAVE
        };
        let is_hit = |hazard: &Hazard| {
            path.iter().enumerate().any(|(step, at)| {
                // A ship that is already too close may still leave.
                let room = (hazard.radius + CLOSE_SHAVE + DOUBT * at.length()).min(hazard.at.length() - 1.0);
                at.distance(hazard.at + hazard.velocity * step as f32) < room
            })
        };
        hazards.iter().filter(is_near).any(is_hit)
    }
}

impl Autopilot {
    /// The controls for the next step.
    pub fn steer(&mut self, craft: &Craft, berth: &Berth, hazards: &[Hazard]) -> FlightControls {
        let Craft { flight, state, velocity, .. } = *craft;
        let (speed, course, gap) = (velocity.length(), velocity.normalize_or(nose(state.heading)), berth.gap());
        let stop = craft.stopping_path(0, berth.speed).last().map_or(0.0, |end| end.length());
        let most_thrust = flight.max_thrust * (1.0 + (flight.cruise_factor - 1.0) * state.spool);
        let turning_radius = speed / (flight.turn_rate * TAU) + speed * speed / most_thrust;

        let to_berth = ray_to_circle(course, berth.at, berth.radius + berth.range * RESTING_PLACE);
        self.arriving = speed > berth.speed + flight.max_velocity * AT_REST
            && to_berth.is_some_and(|left| self.arriving || left <= stop + BRAKE_LEAD * speed);

        let pace = speed.max(flight.max_velocity);
        let bearings = Bearings::new(state.heading, pace, heading_toward(berth.at), gap);
        let horizon = LEAST_HORIZON + HORIZON_STOPS * stop + turning_radius;
        let (way, is_walled_in) = choose_way(&bearings, hazards, horizon, gap);
        // Leaning against sideways drift cancels it sooner; a hull that turns slowly would overshoot.
        let lean = (flight.turn_rate * LEAN_STEPS).clamp(LEAN_LIMITS.0, LEAN_LIMITS.1);
        let aim = way * pace - velocity.reject_from_normalized(way) * lean;
        let (error, off_course) = (turn_between(state.heading, heading_toward(aim)), course.angle_to(way).abs() / TAU);

        let in_danger = craft.is_in_danger(hazards);
        let overshooting = to_berth.is_none()
            && gap < turning_radius
            && off_course > OVERSHOOT_ANGLE
            && speed > OVERSHOOT_SPEED * flight.max_velocity;
        // Turning while the engine dies down would bend the one path that is known to be safe.
        let holds_course = in_danger && state.throttle > 0.0 || flight.turn_rate == 0.0;
        let thrust = error.abs() < THRUST_CONE && !self.arriving && !in_danger;
        let long_leg = gap > 2.0 * (stop + berth.cruise_clearance);
        FlightControls {
            turn: if holds_course { 0.0 } else { (error / flight.turn_rate).clamp(-1.0, 1.0) },
            thrust,
            brake: self.arriving || in_danger || overshooting,
            cruise: thrust && long_leg && !is_walled_in && off_course < CRUISE_CONE,
        }
    }
}

/// The way to go, and whether it is through a thicket.
///
/// From far off a belt of rocks is a wall, which it would follow round for ever. Close up, there are gaps.
fn choose_way(bearings: &Bearings, hazards: &[Hazard], horizon: f32, gap: f32) -> (Vec2, bool) {
    // A slow ship would otherwise see only the mouth of a dead end, and fly back into it.
    let horizon = horizon.max(thicket::REACH);
    if let Some(way) = bearings.straight_on(hazards, horizon) {
        return (nose(way), false);
    }
    let round_landmarks = bearings.open_heading(hazards, 0.0);
    let is_direct = |way: f32| turn_between(round_landmarks, way).abs() < WIDEST_DETOUR;
    if let Some(way) = bearings.roomy_heading(hazards, horizon).filter(|way| is_direct(*way)) {
        return (nose(way), false);
    }
    let threaded = thicket::way_through(hazards, nose(round_landmarks) * gap.max(0.0)).and_then(Vec2::try_normalize);
    let nosing = || {
        let ways = NOSING_HORIZONS.map(|reach| bearings.open_heading(hazards, reach));
        nose(ways.into_iter().find(|way| is_direct(*way)).unwrap_or(ways[ways.len() - 1]))
    };
    (threaded.unwrap_or_else(nosing), true)
}
