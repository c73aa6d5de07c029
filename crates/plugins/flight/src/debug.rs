//! Draws what the plugin is doing.

use crate::law::{Flight, FlightState};
use crate::steering::{Destination, KeepClear, Target};
use bevy::color::palettes::css::{AQUA, LIME, ORANGE, RED};
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_math::nose;

/// Seconds of travel that a velocity's arrow shows.
const ARROW_SECONDS: f32 = 0.25;
/// A flame at full thrust, in ship's radii.
const FLAME: f32 = 2.0;

/// Draws each ship's nose, flame and velocity, its destination, and what it keeps clear of, with gizmos.
#[derive(Default)]
pub struct FlightDebugPlugin;

impl Plugin for FlightDebugPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, (draw_ships, draw_courses).after(TransformSystems::Propagate));
    }
}

fn draw_ships(
    mut gizmos: Gizmos,
    ships: Query<(&GlobalTransform, &Flight, &FlightState, &Velocity, Option<&KeepClear>)>,
) {
    for (transform, flight, state, velocity, size) in &ships {
        let at = transform.translation().truncate();
        let ahead = nose(state.heading) * size.copied().unwrap_or_default().radius;
        let (tail, wing) = (at - ahead, ahead.perp() / 2.0);
        gizmos.linestrip_2d([at + ahead, tail + wing, tail - wing, at + ahead], Color::WHITE);
        gizmos.line_2d(tail, tail - ahead * FLAME * state.throttle / flight.max_thrust, ORANGE);
        gizmos.line_2d(at, at + velocity.linear * ARROW_SECONDS, AQUA);
    }
}

fn draw_courses(
    mut gizmos: Gizmos,
    destinations: Query<&Destination>,
    circles: Query<(&GlobalTransform, &KeepClear), Without<Flight>>,
    transforms: Query<&GlobalTransform>,
) {
    for destination in &destinations {
        let at = match destination.target {
            Target::Point(point) => Some(point),
            Target::Entity(entity) => transforms.get(entity).ok().map(|it| it.translation().truncate()),
        };
        at.into_iter().for_each(|at| _ = gizmos.circle_2d(at, destination.range, LIME));
    }
    for (transform, circle) in &circles {
        gizmos.circle_2d(transform.translation().truncate(), circle.radius, RED);
    }
}
