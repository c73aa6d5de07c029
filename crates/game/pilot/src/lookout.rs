//! What a pilot must keep clear of.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Subject, Sun};
use farhaul_core::{Body, Contour, Landmark, Parked, Place, SimId, Towed};
use farhaul_flight::Hazard;
use farhaul_math::Position;

/// Units from which a rock or a ship is seen.
const BODY_SIGHT: f32 = 3600.0;

/// How near a ship's hull may come to a place's centre. A sun burns beyond its edge.
pub(crate) fn keep_out(place: &Place) -> f32 {
    match place.subject() {
        Subject::Sun => place.radius * Sun::HEAT_REACH,
        Subject::Belt => 0.0,
        _ => place.radius,
    }
}

#[derive(SystemParam)]
pub(crate) struct Lookout<'w, 's> {
    bodies: Query<'w, 's, (&'static SimId, &'static Body, &'static Contour, Option<&'static Towed>), Without<Parked>>,
    landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
}

impl Lookout<'_, '_> {
    /// Everything in sight but the ship itself, its loads and the place that it is making for.
    pub fn hazards(&self, ship: SimId, from: Position, radius: f32, target: Option<&Place>) -> Vec<Hazard> {
        let places = self
            .landmarks
            .iter()
            .filter(|(_, place)| place.is_solid() && target.is_none_or(|target| place.id != target.id));
        let places = places
            .filter(|(_, place)| place.gap(from) < Hazard::LANDMARK_SIGHT)
            .map(|(id, place)| (*id, Hazard::landmark(place.position - from, keep_out(place) + radius)));
        let bodies = self.bodies.iter().filter(|(id, .., towed)| **id != ship && *towed != Some(&Towed(ship))).map(
            |(id, body, contour, _)| {
                (*id, Hazard::body(body.position - from, body.velocity, contour.radius() + radius))
            },
        );
        let mut all: Vec<_> = bodies.filter(|(_, body)| body.at.length() < BODY_SIGHT).chain(places).collect();
        all.sort_unstable_by_key(|(id, _)| *id);
        all.into_iter().map(|(_, hazard)| hazard).collect()
    }
}
