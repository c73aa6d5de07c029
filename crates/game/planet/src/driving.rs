//! Farhaul's rules for driving: the controls, the boost's charge, what the ground and the load do, and recall.

use crate::landed::Landed;
use crate::rover::{Rover, STEP};
use bevy::prelude::*;
use farhaul_content::{Action, Liquid, Rover as Spec};
use farhaul_core::{Avatar, CargoHold, Catalog, Intent, Notice, Objective, Player, Tone};
use farhaul_globe::{Conditions, VehicleControls};

/// How fast a rover cools, against how fast lava heats it.
const COOLING: f32 = 0.5;
/// Seconds for which a flooded motor lasts.
const FLOODING_TIME: f32 = 14.0;
/// The share of that after which the player is told what to do.
const FLOOD_WARNING: f32 = 0.08;
/// The share of its speed that a rover loses in a second for each metre of water.
const WATER_DRAG: f32 = 0.9;

pub(crate) fn count_step(mut landed: ResMut<Landed>) {
    landed.steps += 1;
    landed.turn_the_sky();
}

pub(crate) fn work_controls(mut rovers: Query<(&mut Rover, &mut Intent, &mut VehicleControls)>, landed: Res<Landed>) {
    for (mut rover, mut intent, mut controls) in &mut rovers {
        use_boost(&mut rover, intent.holds(Action::Boost), &landed.spec);
        let (driving, braking) = (intent.holds(Action::Thrust) || rover.boosting, intent.holds(Action::Brake));
        controls.throttle = f32::from(driving) - f32::from(braking);
        controls.brake = driving && braking;
        controls.steer = intent.turn;
        controls.boost = rover.boosting;
        controls.jump = rover.grounded() && intent.take(Action::Jump);
        if landed.is_counting_down() {
            (controls.brake, controls.jump) = (true, false);
        }
    }
}

fn use_boost(rover: &mut Rover, is_asked: bool, spec: &Spec) {
    rover.boosting = is_asked && rover.charge > 0.0;
    let recharge = f32::from(!is_asked && rover.grounded()) / spec.boost_recharge;
    let change = if rover.boosting { -1.0 / spec.boost_time } else { recharge };
    rover.charge = (rover.charge + change * STEP).clamp(0.0, 1.0);
}

/// The player's crates are bodies, and weigh on the rover by themselves. A rover with a hold of its own is only told.
pub(crate) fn feel_the_ground(
    mut rovers: Query<(&mut Rover, &mut Conditions, Option<&CargoHold>)>,
    landed: Res<Landed>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    let spec = &landed.spec;
    for (mut rover, mut conditions, hold) in &mut rovers {
        let mut going = landed.going(rover.position);
        going.liquid = going.liquid.filter(|_| rover.grounded() || going.surface.is_some());
        let heating = if going.liquid == Some(Liquid::Lava) { 1.0 } else { -COOLING };
        rover.heat = (rover.heat + heating * STEP / spec.heat_time).max(0.0);
        // The winch keeps the motor turning.
        let flooding = if going.depth > spec.wading && !spec.floats { f32::from(landed.winch.is_none()) } else { -2.0 };
        let was_told = rover.flood >= FLOOD_WARNING;
        rover.flood = (rover.flood + flooding * STEP / FLOODING_TIME).max(0.0);
        if rover.flood >= FLOOD_WARNING && !was_told {
            notices.write(Notice(Tone::Danger, catalog.say("notice.flooding", &[])));
        }
        if going.depth > 0.0 && !(rover.grounded() && going.depth <= spec.wading) {
            rover.velocity *= 1.0 - WATER_DRAG * going.depth.min(2.0) * STEP;
        }
        *conditions = landed.conditions(going, spec);
        conditions.cargo_mass = hold.map_or(0, CargoHold::used) as f32 * spec.crate_mass;
    }
}

/// The load stays where it was, unless that is at the ship.
pub(crate) fn recall(
    rover: Single<(&mut Rover, &mut Intent), With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
    mut notices: MessageWriter<Notice>,
) {
    let (mut rover, mut intent) = rover.into_inner();
    let (tone, key) = match () {
        _ if rover.heat >= 1.0 => (Tone::Danger, "notice.overheated"),
        _ if rover.flood >= 1.0 => (Tone::Danger, "notice.flooded"),
        _ if intent.take(Action::Recall) => (Tone::Info, "notice.recalled"),
        _ => return,
    };
    notices.write(Notice(tone, catalog.say(key, &[])));
    let left: Vec<_> = hold.on_rover().map(|it| it.id).filter(|_| !landed.is_at_ship(&rover)).collect();
    left.iter().for_each(|&id| hold.drop_on(id, &landed.place.id));
    notices.write_batch(
        (!left.is_empty()).then(|| Notice(Tone::Danger, catalog.say("notice.load_left", &[("n", &left.len())]))),
    );
    *rover = landed.rover_at_pad(&objective);
    (landed.work, landed.race, landed.winch, landed.errand, landed.stack, landed.ride) = default();
    landed.driven_to = None;
}
