//! One step of a vehicle: adds up gravity, springs and tyres, and hands the sum to rapier.

use super::controls::{Conditions, VehicleControls};
use super::figures::Vehicle;
use super::springs::{Footing, Support};
use super::state::{VehicleState, pitched};
use super::tyres::Tyres;
use super::{attitude, chassis};
use crate::globe::Globe;
use crate::space::pose_of;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use farhaul_math::{TAU, approach};
use farhaul_terrain::tangent_toward;
use rapier3d::dynamics::{RigidBody, RigidBodyHandle};
use rapier3d::pipeline::PhysicsWorld;

/// Shares of orbital speed: the most that anything gives, and the most straight up. Escape takes 1.41.
const SPEED_LIMIT: f32 = 1.3;
const CLIMB_LIMIT: f32 = 0.65;
/// The furthest from the centre that anything throws it, in radii. Further out, a boost would be an escape.
const CEILING: f32 = 2.5;
/// The share of level speed lost in a second, for each second in the air and at most. So no orbit lasts.
const DRAG_PER_SECOND: f32 = 0.04;
pub(crate) const MOST_DRAG: f32 = 2.0;
/// How far the throttle pitches it in the air, in metres a metre at full `air_control`.
const AIR_LEAN: f32 = 0.3;
/// Full locks a second at which the wheels turn.
const STEERING_RATE: f32 = 6.0;
/// Seconds that it lies on its side before it rights itself.
const TIPPED_SECONDS: f32 = 0.8;
/// The share of its acceleration with which it claws off something that holds its wheels in the air.
const CLAWING: f32 = 0.5;
/// The share of the load that moves to one side at the limit of grip. An empty vehicle would tip at 1.
const LEAN: f32 = 0.5;
/// The share of the way back to its anchor that the brakes pull it in a step, and the metres at which they let go.
const ANCHOR_PULL: f32 = 0.25;
const ANCHOR_SLACK: f32 = 0.1;
/// Metres off its ride height within which a vehicle that is set down is already parked.
const SETTLED: f32 = 0.01;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Driven {
    pub vehicle: &'static Vehicle,
    pub controls: &'static mut VehicleControls,
    pub conditions: &'static mut Conditions,
    pub state: &'static mut VehicleState,
}

/// What one step works on.
struct Push {
    rotation: Quat,
    velocity: Vec3,
    /// Radians a second, relative to the horizon.
    spin: Vec3,
    /// m/s², and what turns the body for each kilogram of it.
    acceleration: Vec3,
    torque: Vec3,
    seconds: f32,
}

/// Starts afresh from where it was put. Under the ground, it is stood on the ground above.
pub(crate) fn set_down(driven: &mut DrivenItem, rigid: &mut RigidBody, globe: &Globe) {
    let forward = rigid.rotation() * Vec3::NEG_Z;
    let point = rigid.translation();
    if point.length() < globe.terrain().radius_at(point) + chassis::clearance(driven.vehicle) {
        rigid.set_position(pose_of(&driven.vehicle.stand(globe, point, forward)), true);
    }
    let (footing, state) = (Footing::under(driven.vehicle, rigid.position(), globe, 0.0, None), &mut *driven.state);
    state.zenith = rigid.translation().normalize();
    state.heading = tangent_toward(state.zenith, rigid.rotation() * Vec3::NEG_Z);
    (state.anchor, state.wheels) = (None, footing.wheels(driven.vehicle));
    let is_level = footing.normal.abs_diff_eq(rigid.rotation() * Vec3::Y, SETTLED);
    let stands = state.wheels.iter().all(|wheel| wheel.touches) && is_level && footing.height().abs() < SETTLED;
    if stands && !rigid.is_moving() {
        (state.air_time, state.tipped_time, state.slip) = (0.0, 0.0, 0.0);
        rigid.reset_forces(false);
        rigid.reset_torques(false);
        rigid.sleep();
    }
}

pub(crate) fn drive(
    driven: &mut DrivenItem,
    handle: RigidBodyHandle,
    globe: &Globe,
    world: &mut PhysicsWorld,
    has_solids: bool,
) {
    let (rigid, vehicle, seconds) = (&world.bodies[handle], driven.vehicle, world.integration_parameters.dt);
    let is_idle = driven.controls.are_idle();
    if rigid.is_sleeping() && is_idle {
        return;
    }
    let (position, rotation, state) = (rigid.translation(), *rigid.rotation(), &mut *driven.state);
    let footing =
        Footing::under(vehicle, rigid.position(), globe, driven.conditions.floor, has_solids.then_some(&*world));
    let is_scraping = chassis::is_scraping(handle, world);
    attitude::carry_heading(state, position.normalize(), rotation);
    state.steer = approach(state.steer, driven.controls.steer.clamp(-1.0, 1.0), STEERING_RATE * seconds);
    state.wheels = footing.wheels(vehicle);
    let is_grounded = state.wheels.iter().any(|wheel| wheel.touches);
    state.air_time = if is_grounded { 0.0 } else { state.air_time + seconds };

    let mut velocity = rigid.linvel();
    if driven.controls.jump && std::mem::take(&mut driven.controls.jump) && is_grounded {
        velocity += state.zenith * (vehicle.jump - velocity.dot(state.zenith).min(0.0));
    }
    let velocity = within_limits(velocity, position, globe);
    let horizon_spin = state.zenith.cross(velocity) / position.length();
    let (spin, acceleration) = (rigid.angvel() - horizon_spin, globe.gravity_at(position));
    let mut push = Push { rotation, velocity, spin, acceleration, torque: Vec3::ZERO, seconds };
    if is_grounded {
        roll(driven, &mut push, &footing, position, globe);
    } else {
        fly(driven, &mut push, is_scraping, globe.drag_at(position));
    }

    // Rapier puts it to sleep, with its load, once the brakes have held it still for a moment.
    let stays_awake = driven.state.anchor.is_none() || !is_idle;
    let rigid = &mut world.bodies[handle];
    if stays_awake {
        rigid.wake_up(true);
    }
    rigid.set_linvel(push.velocity, false);
    rigid.set_angvel(push.spin + horizon_spin, false);
    rigid.reset_forces(false);
    rigid.reset_torques(false);
    rigid.add_force(push.acceleration * vehicle.mass, false);
    rigid.add_torque(push.torque * vehicle.mass, false);
}

/// Whatever has thrown it, it comes down.
fn within_limits(velocity: Vec3, position: Vec3, globe: &Globe) -> Vec3 {
    let (zenith, orbital) = (position.normalize(), globe.orbital_speed());
    let surface = globe.radius().max(globe.terrain().radius());
    let to_ceiling = (2.0 * (surface / position.length() - 1.0 / CEILING)).max(0.0).sqrt();
    let excess = (velocity.dot(zenith) - CLIMB_LIMIT.min(to_ceiling) * orbital).max(0.0);
    (velocity - zenith * excess).clamp_length_max(SPEED_LIMIT * orbital)
}

fn turn(state: &mut VehicleState, turns_a_second: f32, seconds: f32) -> f32 {
    let leftward = -state.steer * turns_a_second * TAU;
    state.heading = Quat::from_axis_angle(state.zenith, leftward * seconds) * state.heading;
    leftward
}

fn roll(driven: &mut DrivenItem, push: &mut Push, footing: &Footing, position: Vec3, globe: &Globe) {
    let (vehicle, state, normal, seconds) = (driven.vehicle, &mut *driven.state, footing.normal, push.seconds);
    let tyres =
        Tyres { vehicle, controls: &driven.controls, conditions: &driven.conditions, globe, steer: state.steer };
    let turning = turn(state, tyres.steering(push.velocity.dot(pitched(state.heading, state.zenith, normal))), seconds);
    let forward = pitched(state.heading, state.zenith, normal);
    let right = forward.cross(normal);
    let flatten = |vector: Vec3| Vec2::new(vector.dot(right), vector.dot(forward));

    let gravity = push.acceleration;
    let Support { lift, torque } = footing.support(vehicle, push.velocity, push.spin, -gravity.dot(normal), seconds);
    let (slope, before) = (flatten(gravity), flatten(push.velocity));
    let is_too_steep = tyres.conditions.steepest.is_some_and(|most| slope.length() > most * -gravity.dot(normal));
    let coasting = before + slope * seconds;
    let mut after = if is_too_steep { coasting } else { tyres.grip(coasting, slope, seconds) };
    state.slip = after.x;
    state.rolled = (state.rolled + after.y * seconds) % (TAU * vehicle.wheel_radius);
    // A load that the formulas do not know of would make it creep, so the brakes hold a place, not a speed.
    let anchor = state.anchor.filter(|anchor| flatten(*anchor - position).length() < ANCHOR_SLACK);
    let is_held = (tyres.controls.throttle == 0.0 || tyres.controls.brake) && (after == Vec2::ZERO || anchor.is_some());
    state.anchor = (is_held && !is_too_steep).then(|| anchor.unwrap_or(position));
    if let Some(anchor) = state.anchor {
        let home = flatten(anchor - position) * ANCHOR_PULL / seconds;
        after = before.move_towards(home, vehicle.braking * seconds);
    }

    // The tyres' real leverage would overturn it in any bend under a weak gravity, so that part is scaled to the load.
    let change = (after - before) / seconds;
    let effort = (change / Vec2::new(vehicle.grip, vehicle.braking)).clamp_length_max(1.0);
    let load = lift.min(gravity.length());
    let leverage = effort * Vec2::new(vehicle.track, vehicle.wheelbase) / 2.0 * LEAN * load
        - slope * vehicle.wheel_radius * load / gravity.length();
    let traction = change - slope;
    push.acceleration += normal * lift + right * traction.x + forward * traction.y;
    push.torque = torque + (right * leverage.x + forward * leverage.y).cross(normal);
    push.spin = attitude::on_wheels(state, push.rotation, push.spin, turning, seconds)
        + attitude::settling(push.rotation, normal) * seconds;
    state.tipped_time = 0.0;
}

fn fly(driven: &mut DrivenItem, push: &mut Push, is_scraping: bool, drag: f32) {
    let (vehicle, controls, state, seconds) = (driven.vehicle, &driven.controls, &mut *driven.state, push.seconds);
    let throttle = if controls.brake { 0.0 } else { controls.throttle.clamp(-1.0, 1.0) };
    let is_upright = (push.rotation * Vec3::Y).dot(state.zenith) > std::f32::consts::FRAC_1_SQRT_2;
    let is_tipped = !is_upright && (is_scraping || state.tipped_time > 0.0);
    state.tipped_time = if is_tipped { state.tipped_time + seconds } else { 0.0 };
    (state.slip, state.anchor) = (0.0, None);
    if !is_tipped {
        turn(state, vehicle.steering * vehicle.air_control, seconds);
        let up = (state.zenith + state.heading * throttle * AIR_LEAN * vehicle.air_control).normalize();
        push.spin = attitude::in_the_air(state, push.rotation, push.spin, up, seconds);
        let thrust = if is_scraping { throttle * CLAWING } else { f32::from(controls.boost) * vehicle.air_control };
        push.acceleration += state.heading * thrust * vehicle.acceleration;
    } else if state.tipped_time > TIPPED_SECONDS {
        push.spin = attitude::righting(state, push.rotation);
    }
    // A straight fall feels no drag.
    let drag = (drag + DRAG_PER_SECOND * state.air_time).min(MOST_DRAG);
    push.acceleration -= push.velocity.reject_from_normalized(state.zenith) * drag;
}
