//! Applies the law to rapier bodies.

use crate::law::{Flight, FlightControls, FlightState};
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_math::{STEPS_PER_SECOND, TAU, heading_toward, steps_in, turn_between};

/// Turns by which a `Transform` may differ from the heading through rounding alone.
const ROUNDING: f32 = 1e-5;

pub(crate) fn check(ships: Query<(NameOrEntity, &Flight), Changed<Flight>>, worlds: Query<&RapierContextSimulation>) {
    for (ship, flight) in &ships {
        let fastest = flight.max_velocity * flight.cruise_factor * STEPS_PER_SECOND;
        let limit = worlds.iter().map(|world| world.integration_parameters.max_linear_velocity()).reduce(f32::max);
        if let Some(fault) = flight.fault() {
            error!("{ship} cannot fly: {fault}");
        } else if let Some(limit) = limit.filter(|limit| *limit < fastest) {
            warn!("{ship} cruises at {fastest} units a second, but rapier stops at {limit}; raise `pixels_per_meter`");
        }
    }
}

pub(crate) fn fly(
    mut ships: Query<(NameOrEntity, &Flight, &mut FlightControls, &mut FlightState, &mut Transform, &mut Velocity)>,
    time: Res<Time>,
) {
    let steps = steps_in(time.delta_secs());
    for (ship, flight, mut controls, mut state, mut transform, mut velocity) in &mut ships {
        if steps == 0.0 || flight.fault().is_some() {
            continue;
        }
        if !controls.turn.is_finite() {
            error!("{ship} was told to turn by {}", std::mem::take(&mut controls.turn));
        }
        let is_finite = Vec3::new(state.heading, state.throttle, state.spool).is_finite();
        if !is_finite || !velocity.linear.is_finite() || !transform.rotation.is_finite() {
            error!("{ship} has a velocity, rotation or `FlightState` that is not finite, and has been stopped");
            (*state, *velocity, transform.rotation) = default();
        }
        let shown = heading_toward((transform.rotation * Vec3::Y).truncate());
        if turn_between(state.heading, shown).abs() > ROUNDING {
            state.heading = shown;
        }
        let heading = state.heading;
        let step = flight.apply(&mut state, velocity.linear / STEPS_PER_SECOND, *controls, steps);
        velocity.linear = step * STEPS_PER_SECOND;
        if state.heading != heading {
            transform.rotation = Quat::from_rotation_z(-state.heading * TAU);
        }
    }
}
