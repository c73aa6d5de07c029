//! Tow lines, as rapier's rope joints.
//!
//! A joint as a component would move its twin to another table. So each is put straight into rapier for one step.

use crate::twins::Twin;
use bevy::prelude::*;
use bevy_rapier2d::prelude::{RapierContextJoints, RapierRigidBodyHandle, Velocity};
use bevy_rapier2d::rapier::dynamics::{ImpulseJointHandle, RopeJointBuilder};
use farhaul_core::{Body, STEPS_PER_SECOND, SimId, TowLine, Towed};

/// This step's joints, each with the twins at its ends.
#[derive(Resource, Default)]
pub(crate) struct Ropes(Vec<(ImpulseJointHandle, [Entity; 2])>);

pub(crate) fn tie(
    lines: Query<(Entity, &SimId, &TowLine)>,
    loads: Query<(Entity, &SimId), With<Towed>>,
    twins: Query<(Entity, &Twin, &RapierRigidBodyHandle)>,
    mut joints: Single<&mut RapierContextJoints>,
    mut ropes: ResMut<Ropes>,
) {
    let twin_of = |body: Entity| twins.iter().find(|(_, twin, _)| twin.of == body);
    for (holder, _, line) in lines.iter().sort::<&SimId>() {
        let load = loads.iter().find(|(_, id)| **id == line.load).and_then(|(load, _)| twin_of(load));
        if let Some(((near, _, near_body), (far, _, far_body))) = twin_of(holder).zip(load) {
            let rope = RopeJointBuilder::new(line.length).contacts_enabled(false);
            ropes.0.push((joints.impulse_joints.insert(near_body.0, far_body.0, rope, true), [near, far]));
        }
    }
}

/// Gives each end what its rope did to it, so that a pull is not taken for a collision.
pub(crate) fn untie(
    twins: Query<(&Twin, &Transform, &Velocity)>,
    mut bodies: Query<(&mut Body, Option<&mut TowLine>)>,
    mut joints: Single<&mut RapierContextJoints>,
    mut ropes: ResMut<Ropes>,
) {
    for (joint, ends) in ropes.0.drain(..) {
        joints.impulse_joints.remove(joint, true);
        let Ok([near, far]) = twins.get_many(ends) else { continue };
        let (outward, mut jerk) = ((far.1.translation - near.1.translation).truncate().normalize_or_zero(), 0.0);
        for ((twin, _, velocity), inward) in [(far, -outward), (near, outward)] {
            let Ok((mut body, _)) = bodies.get_mut(twin.of) else { continue };
            let pull = (velocity.linear / STEPS_PER_SECOND - body.velocity).dot(inward).max(0.0);
            body.velocity += inward * pull;
            jerk += pull;
        }
        if let Ok((_, Some(mut line))) = bodies.get_mut(near.0.of) {
            line.jerk = jerk;
        }
    }
}
