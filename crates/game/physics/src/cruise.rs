//! Refuses cruise near places and hazards.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Catalog, Contour, Drive, Hull, Intent, Landmark, Parked, Passage, SimId, Towed};
use farhaul_math::{nose, ray_to_circle};

/// Units of room that a cruising ship wants on each side.
const CORRIDOR: f32 = 20.0;

pub(crate) fn inhibit(
    mut ships: Query<(&SimId, &Hull, &Passage, &Body, &Contour, &Intent, &mut Drive), Without<Parked>>,
    bodies: Query<(&SimId, &Body, &Contour, Option<&Towed>), Without<Parked>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
) {
    let tuning = &catalog.tuning.space;
    for (ship, hull, passage, body, contour, intent, mut drive) in &mut ships {
        // Looking as far as it takes to ease back from full cruise, at any speed, keeps the drive from stuttering.
        let average_speed = hull.flight.max_velocity * (1.0 + passage.figures(&hull.flight).cruise_factor) / 2.0;
        let lookout = average_speed * tuning.ease_steps as f32 + tuning.cruise_clearance / 2.0;
        let ahead = body.velocity.normalize_or(nose(body.heading));
        let in_the_way = |centre: Vec2, radius: f32| {
            ray_to_circle(ahead, centre, radius + contour.radius() + CORRIDOR)
                .is_some_and(|distance| distance < lookout)
        };
        let place_near = |place: &Landmark| {
            place.gap(body.position) < tuning.cruise_clearance
                || in_the_way(place.position - body.position, place.radius)
        };
        drive.inhibited = intent.holds(Action::Cruise)
            && (landmarks.iter().filter(|place| place.is_solid()).any(place_near)
                || bodies.iter().any(|(other, it, shape, towed)| {
                    other != ship
                        && towed != Some(&Towed(*ship))
                        && in_the_way(it.position - body.position, shape.radius())
                }));
    }
}
