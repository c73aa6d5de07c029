//! What a pilot must keep clear of, and which way is open.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::{Body, Contour, Landmark, Parked, Place, SimId};
use farhaul_math::{Position, TAU, heading_toward, turn_between};

/// Units. A place is seen from far off, so that the way round it is a gentle one.
const PLACE_SIGHT: f32 = 8000.0;
const BODY_SIGHT: f32 = 3600.0;
/// Units of room to leave in passing.
const PLACE_BERTH: f32 = 170.0;
const BODY_BERTH: f32 = 55.0;

/// A circle to keep the ship's centre out of.
pub(crate) struct Hazard {
    /// From the ship.
    pub at: Vec2,
    pub velocity: Vec2,
    /// Its own radius and the ship's.
    pub radius: f32,
    pub is_place: bool,
}

/// How near a ship's hull may come to a place's centre. A sun burns beyond its edge.
pub(crate) fn keep_out(place: &Place) -> f32 {
    match place.subject() {
        Subject::Sun => place.radius * 1.5,
        Subject::Belt => 0.0,
        _ => place.radius,
    }
}

#[derive(SystemParam)]
pub(crate) struct Lookout<'w, 's> {
    bodies: Query<'w, 's, (&'static SimId, &'static Body, &'static Contour), Without<Parked>>,
    landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
}

impl Lookout<'_, '_> {
    /// Everything in sight but the ship itself and the place that it is making for.
    pub fn hazards(&self, ship: SimId, from: Position, radius: f32, target: Option<&Place>) -> Vec<Hazard> {
        let places = self
            .landmarks
            .iter()
            .filter(|(_, place)| place.is_solid() && target.is_none_or(|target| place.id != target.id));
        let places = places.filter(|(_, place)| place.gap(from) < PLACE_SIGHT).map(|(id, place)| {
            (
                *id,
                Hazard {
                    at: place.position - from,
                    velocity: Vec2::ZERO,
                    radius: keep_out(place) + radius,
                    is_place: true,
                },
            )
        });
        let bodies = self.bodies.iter().filter(|(id, ..)| **id != ship).map(|(id, body, contour)| {
            (
                *id,
                Hazard {
                    at: body.position - from,
                    velocity: body.velocity,
                    radius: contour.radius() + radius,
                    is_place: false,
                },
            )
        });
        let mut all: Vec<_> = bodies.filter(|(_, body)| body.at.length() < BODY_SIGHT).chain(places).collect();
        all.sort_unstable_by_key(|(id, _)| *id);
        all.into_iter().map(|(_, hazard)| hazard).collect()
    }
}

/// What decides which way is best.
pub(crate) struct Bearings {
    /// The heading of the goal, and units to it.
    pub goal: f32,
    pub distance: f32,
    /// The ship's heading. Favouring it stops a pilot dithering between two sides of an obstacle.
    pub heading: f32,
    pub speed: f32,
    /// Units ahead within which rocks and ships matter.
    pub horizon: f32,
}

/// The open heading nearest to the goal's. If every way is blocked, it accepts closer shaves.
pub(crate) fn open_heading(hazards: &[Hazard], bearings: &Bearings) -> f32 {
    let choice = |caution: f32| {
        let shadows: Vec<(f32, f32)> = hazards.iter().filter_map(|hazard| shadow(hazard, bearings, caution)).collect();
        let edges = shadows.iter().flat_map(|&(middle, half)| [middle - half - 1e-4, middle + half + 1e-4]);
        let is_open =
            |heading: &f32| shadows.iter().all(|&(middle, half)| turn_between(middle, *heading).abs() >= half);
        let cost = |to: &f32| turn_between(bearings.goal, *to).abs() + 0.7 * turn_between(bearings.heading, *to).abs();
        [bearings.goal].into_iter().chain(edges).filter(is_open).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    };
    [1.0, 0.5, 0.2, 0.0].into_iter().find_map(choice).unwrap_or(bearings.goal)
}

/// The headings that a hazard blocks, as their middle and half their spread.
fn shadow(hazard: &Hazard, bearings: &Bearings, caution: f32) -> Option<(f32, f32)> {
    /// Steps. Further ahead than this, where a moving thing will be is a guess.
    const FORESIGHT: f32 = 90.0;
    let meeting = ((hazard.at.length() - hazard.radius).max(0.0) / bearings.speed).min(FORESIGHT);
    let at = hazard.at + hazard.velocity * meeting;
    let (berth, sight) = if hazard.is_place { (PLACE_BERTH, PLACE_SIGHT) } else { (BODY_BERTH, bearings.horizon) };
    let (distance, radius) = (at.length(), hazard.radius + berth * caution);
    let gap = distance - hazard.radius;
    (gap < bearings.distance && gap < sight * caution.max(0.1)).then(|| {
        // From inside the berth, only ways that lead outward are open.
        let half =
            if distance > radius { ops::asin(radius / distance) / TAU } else { 0.25 + 0.1 * (1.0 - distance / radius) };
        (heading_toward(at), half)
    })
}
