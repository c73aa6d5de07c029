//! Farhaul's rules for driving: the controls, the boost's charge, what the ground and the load do, and recall.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Action, Liquid, Rover as Spec};
use farhaul_core::{Avatar, CargoHold, Catalog, Intent, Notice, Objective, Player, STEPS_PER_SECOND, Tone};
use farhaul_globe::{Conditions, VehicleControls};

/// Seconds in a step.
const STEP: f32 = 1.0 / STEPS_PER_SECOND;
/// The share of top speed left in water or lava.
const WADING: f32 = 0.45;
/// Multiplies grip on a frozen sea.
const ICE_GRIP: f32 = 0.3;
/// How fast a rover cools, against how fast lava heats it.
const COOLING: f32 = 0.5;

pub(crate) fn count_step(mut landed: ResMut<Landed>) {
    landed.steps += 1;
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
    }
}

fn use_boost(rover: &mut Rover, is_asked: bool, spec: &Spec) {
    rover.boosting = is_asked && rover.charge > 0.0;
    let recharge = f32::from(!is_asked && rover.grounded()) / spec.boost_recharge;
    let change = if rover.boosting { -1.0 / spec.boost_time } else { recharge };
    rover.charge = (rover.charge + change * STEP).clamp(0.0, 1.0);
}

/// A rover with no hold of its own carries the ship's cargo.
pub(crate) fn feel_the_ground(
    mut rovers: Query<(&mut Rover, &mut Conditions, Option<&CargoHold>)>,
    ship: Single<&CargoHold, With<Player>>,
    landed: Res<Landed>,
) {
    let (surface, spec) = (&landed.surface, &landed.spec);
    for (mut rover, mut conditions, hold) in &mut rovers {
        let liquid = surface.sea_at(rover.position).map(|sea| sea.liquid).filter(|_| rover.grounded());
        let heating = if liquid == Some(Liquid::Lava) { 1.0 } else { -COOLING };
        rover.heat = (rover.heat + heating * STEP / spec.heat_time).max(0.0);
        conditions.grip = surface.kind.grip * if liquid == Some(Liquid::Ice) { ICE_GRIP } else { 1.0 };
        conditions.speed = if matches!(liquid, Some(Liquid::Water | Liquid::Lava)) { WADING } else { 1.0 };
        conditions.softness = surface.kind.softness;
        conditions.cargo_mass = hold.unwrap_or(*ship).used() as f32 * spec.crate_mass;
    }
}

pub(crate) fn recall(
    rover: Single<(&mut Rover, &mut Intent), With<Avatar>>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
    mut notices: MessageWriter<Notice>,
) {
    let (mut rover, mut intent) = rover.into_inner();
    let burnt = rover.heat >= 1.0;
    if intent.take(Action::Recall) || burnt {
        (*rover, landed.work, landed.race) = (landed.rover_at_pad(&objective), None, None);
        let (tone, key) = if burnt { (Tone::Danger, "notice.overheated") } else { (Tone::Info, "notice.recalled") };
        notices.write(Notice(tone, catalog.say(key, &[])));
    }
}
