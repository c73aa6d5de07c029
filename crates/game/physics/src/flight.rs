//! Hands each ship's intent to its twin, which `farhaul_flight` flies, and takes back what the law did.

use crate::twins::Twin;
use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use farhaul_core::{Body, Drive, Hull, Intent, Passage, STEPS_PER_SECOND, Towed};
use farhaul_flight::{Flight, FlightControls, FlightState};

/// Units a step. A ship on a line goes as fast as whatever pulls it.
const ANY_SPEED: f32 = 1000.0;

pub(crate) fn hand_over(
    mut twins: Query<(&Twin, &mut Flight, &mut FlightControls, &mut FlightState)>,
    ships: Query<(&Body, &Drive, &Intent, &Hull, &Passage, Has<Towed>)>,
) {
    for (twin, mut law, mut controls, mut state) in &mut twins {
        if let Ok((body, drive, intent, hull, passage, is_towed)) = ships.get(twin.of) {
            let paced = law.with(|law| {
                law.cruise_factor = passage.figures(&hull.flight).cruise_factor;
                law.max_velocity = if is_towed { ANY_SPEED } else { hull.flight.max_velocity };
            });
            law.set_if_neq(paced);
            (*controls, *state) = (drive.controls(intent), drive.state(body));
        }
    }
}

/// It runs before rapier moves anything, so that an impact is measured from the velocity that the pilot chose.
pub(crate) fn take_back(twins: Query<(&Twin, &FlightState, &Velocity)>, mut ships: Query<(&mut Body, &mut Drive)>) {
    for (twin, state, velocity) in &twins {
        if let Ok((mut body, mut drive)) = ships.get_mut(twin.of) {
            (body.heading, body.velocity) = (state.heading, velocity.linear / STEPS_PER_SECOND);
            (drive.throttle, drive.spool) = (state.throttle, state.spool);
        }
    }
}
