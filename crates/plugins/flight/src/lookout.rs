//! What a pilot must keep clear of, and which way is open.

use bevy::prelude::*;
use farhaul_math::{TAU, heading_toward, turn_between};

/// Units of room to leave in passing.
const LANDMARK_BERTH: f32 = 170.0;
const BODY_BERTH: f32 = 55.0;
/// The shares of that room to try for, in turn.
const CAUTIONS: [f32; 4] = [1.0, 0.5, 0.2, 0.0];
/// The share of its sight that even the least cautious pilot uses.
const LEAST_SIGHT: f32 = 0.1;
/// What a turn away from the present heading costs, against one away from the goal.
const STUBBORNNESS: f32 = 0.7;
/// Turns outside a shadow's edge, so that rounding does not put the way inside it.
const HAIR: f32 = 1e-4;
/// Steps. Further ahead than this, where a moving thing will be is a guess.
const FORESIGHT: f32 = 90.0;
/// Turns to each side that are blocked from the edge of a berth, and how many more from its middle.
const INWARD: f32 = 0.25;
const DEEP_INWARD: f32 = 0.1;

/// A circle to keep a ship's centre out of. `radius` is its own and the ship's together.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hazard {
    /// From the ship.
    pub at: Vec2,
    /// Units a step.
    pub velocity: Vec2,
    /// Units.
    pub radius: f32,
    is_landmark: bool,
}

/// What decides which way is best.
#[derive(Clone, Copy, Debug)]
pub struct Bearings {
    goal: f32,
    distance: f32,
    /// Favouring it stops a pilot dithering between two sides of an obstacle.
    heading: f32,
    speed: f32,
}

impl Hazard {
    /// Units from which a landmark is seen. It is far, so that the way round is a gentle one.
    pub const LANDMARK_SIGHT: f32 = 8000.0;

    /// A rock or another ship.
    pub fn body(at: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self { at, velocity, radius, is_landmark: false }
    }

    /// Something large and still, which is given a wide berth.
    pub fn landmark(at: Vec2, radius: f32) -> Self {
        Self { at, velocity: Vec2::ZERO, radius, is_landmark: true }
    }
}

impl Bearings {
    /// For a ship with this heading and speed, whose goal is `distance` units off along the heading `goal`.
    pub fn new(heading: f32, speed: f32, goal: f32, distance: f32) -> Self {
        Self { goal, distance, heading, speed }
    }

    /// The open heading nearest to the goal's, minding the bodies within `horizon` units.
    /// If every way is blocked, it accepts closer shaves.
    pub fn open_heading(&self, hazards: &[Hazard], horizon: f32) -> f32 {
        CAUTIONS.into_iter().find_map(|caution| self.best_heading(hazards, horizon, caution)).unwrap_or(self.goal)
    }

    /// The same, only if it leaves all the room that a pilot likes.
    pub(crate) fn roomy_heading(&self, hazards: &[Hazard], horizon: f32) -> Option<f32> {
        self.best_heading(hazards, horizon, CAUTIONS[0])
    }

    fn best_heading(&self, hazards: &[Hazard], horizon: f32, caution: f32) -> Option<f32> {
        let shadows: Vec<_> = hazards.iter().filter_map(|hazard| self.shadow(hazard, horizon, caution)).collect();
        let edges = shadows.iter().flat_map(|&(middle, half)| [middle - half - HAIR, middle + half + HAIR]);
        let is_open =
            |heading: &f32| shadows.iter().all(|&(middle, half)| turn_between(middle, *heading).abs() >= half);
        let cost = |to: &f32| turn_between(self.goal, *to).abs() + STUBBORNNESS * turn_between(self.heading, *to).abs();
        [self.goal].into_iter().chain(edges).filter(is_open).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The goal's heading, if nothing within `horizon` units is even near that way. It needs no search.
    pub(crate) fn straight_on(&self, hazards: &[Hazard], horizon: f32) -> Option<f32> {
        let mut shadows = hazards.iter().filter_map(|hazard| self.shadow(hazard, horizon, CAUTIONS[0]));
        shadows.all(|(middle, half)| turn_between(middle, self.goal).abs() >= half).then_some(self.goal)
    }

    /// The headings that a hazard blocks, as their middle and half their spread.
    fn shadow(&self, hazard: &Hazard, horizon: f32, caution: f32) -> Option<(f32, f32)> {
        let meeting = ((hazard.at.length() - hazard.radius).max(0.0) / self.speed).min(FORESIGHT);
        let at = hazard.at + hazard.velocity * meeting;
        let (berth, sight) =
            if hazard.is_landmark { (LANDMARK_BERTH, Hazard::LANDMARK_SIGHT) } else { (BODY_BERTH, horizon) };
        let (distance, radius) = (at.length(), hazard.radius + berth * caution);
        let gap = distance - hazard.radius;
        (gap < self.distance && gap < sight * caution.max(LEAST_SIGHT)).then(|| {
            let half = match distance > radius {
                true => ops::asin(radius / distance) / TAU,
                // From inside the berth, only ways that lead outward are open.
                false => INWARD + DEEP_INWARD * (1.0 - distance / radius),
            };
            (heading_toward(at), half)
        })
    }
}
