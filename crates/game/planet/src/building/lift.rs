//! A cable lift takes a rover that drives into either tower up, across and down.

use crate::rover::STEP;
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::{Function, Lot, Occasion};
use farhaul_core::{Avatar, Cue};
use farhaul_globe::{Conditions, VehicleControls};
use farhaul_math::smoothstep;
use farhaul_terrain::tangent_toward;
use serde::{Deserialize, Serialize};

/// Metres from a tower's middle, and the cosine off its line, within which a rover that is going on is taken.
const BOARDING: (f32, f32) = (2.2, 0.6);
/// The m/s toward the other tower that shows that it means to go.
const GOING: f32 = 0.5;
/// The platform's mean m/s up and across, and the seconds that each move takes besides.
const SPEEDS: (f32, f32) = (5.0, 9.0);
const EASING: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    /// The id of the lift's site.
    pub site: String,
    /// Whether it is toward the lot's far end.
    is_onward: bool,
    /// From the tower's middle to where the rover was taken.
    offset: Vec3,
    steps: u32,
}

impl Ride {
    pub fn is_sound(&self) -> bool {
        self.offset.length() < 2.0 * BOARDING.0
    }

    /// Where the rover is after some seconds, until it has arrived.
    fn position(&self, lot: &Lot, seconds: f32) -> Option<Vec3> {
        let (climb, crossing) = (lot.clearance / SPEEDS.0 + EASING, 2.0 * lot.half_length / SPEEDS.1 + EASING);
        let [up, across, down] = [(0.0, climb), (climb, crossing), (climb + crossing, climb)]
            .map(|(from, lasts)| smoothstep(from, from + lasts, seconds));
        let line = lot.along((2.0 * across - 1.0) * lot.half_length * if self.is_onward { 1.0 } else { -1.0 });
        (down < 1.0).then(|| line + line.normalize() * lot.clearance * (up - down) + self.offset * (1.0 - up))
    }
}

pub(crate) fn carry(
    rover: Single<(&mut Rover, &mut VehicleControls, &mut Conditions), With<Avatar>>,
    mut landed: ResMut<Landed>,
    mut cues: MessageWriter<Cue>,
) {
    let ((mut rover, mut controls, mut conditions), ground) = (rover.into_inner(), landed.ground.clone());
    let mut lifts =
        ground.structures().iter().filter(|it| it.is_finished && matches!(it.structure.function, Function::Lift(_)));
    if landed.ride.is_none() {
        let towers = lifts.clone().flat_map(|lift| [true, false].map(|is_onward| (lift, is_onward)));
        landed.ride = towers.into_iter().find_map(|(lift, is_onward)| {
            let [near, far] = [!is_onward, is_onward].map(|end| lift.lot.ends()[usize::from(end)]);
            let (offset, way) = (rover.position - near, tangent_toward(near, far));
            let is_taken = offset.length() < BOARDING.0
                && rover.forward().dot(way) > BOARDING.1
                && rover.velocity.dot(way) > GOING;
            is_taken.then(|| Ride { site: lift.site.clone(), is_onward, offset, steps: 0 })
        });
        cues.write_batch(landed.ride.is_some().then(|| Cue::new(Occasion::Winch)));
    }
    let Some(ride) = landed.ride.take() else { return };
    let Some(lot) = lifts.find(|it| it.site == ride.site).map(|it| it.lot) else { return };
    let [now, next] = [0.0, 1.0].map(|more| ride.position(&lot, (ride.steps as f32 + more) * STEP));
    let Some((now, next)) = now.zip(next) else { return };
    let way = tangent_toward(now, lot.ahead * if ride.is_onward { 1.0 } else { -1.0 });
    let forward = rover.forward().lerp(way, 0.1);
    rover.carry(now, forward, (next - now) / STEP);
    (*controls, conditions.floor, landed.stack) = (default(), now.length(), default());
    landed.ride = Some(Ride { steps: ride.steps.saturating_add(1), ..ride });
}
