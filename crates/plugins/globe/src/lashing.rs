//! Loose bodies that are tied to something.

use crate::layers::Layer;
use crate::space::{Space, is_placeable, pose_of};
use crate::vehicle::Vehicle;
use bevy::prelude::*;
use rapier3d::dynamics::{FixedJointBuilder, ImpulseJointHandle};

/// Holds a [`LooseBody`](crate::LooseBody) fast to a vehicle, or to another loose body on its planet, until it is removed.
///
/// Its weight and its swing act on what carries it. Meanwhile only free bodies hit it. Change `at` a little each
/// tick to move it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Lashed {
    /// What carries it.
    #[entities]
    pub to: Entity,
    /// Its place in the carrier's frame.
    pub at: Transform,
}

impl Lashed {
    /// To this carrier, at this place on it.
    pub fn new(to: Entity, at: Transform) -> Self {
        Self { to, at }
    }
}

/// A lashing, as rapier has it.
pub(crate) struct Knot {
    lashed: Lashed,
    joint: ImpulseJointHandle,
}

/// Ties, moves and unties each planet's joints to match.
pub(crate) fn tie(mut spaces: Query<&mut Space>, lashings: Query<&Lashed, Without<Vehicle>>) {
    for mut space in &mut spaces {
        let Space { world, bodies, .. } = &mut *space;
        for index in 0..bodies.len() {
            let (entity, handle) = (bodies[index].entity, bodies[index].handle);
            let wanted = lashings.get(entity).ok().filter(|lashed| lashed.to != entity && is_placeable(&lashed.at));
            let carrier = wanted.and_then(|lashed| bodies.iter().find(|body| body.entity == lashed.to));
            let (wanted, knot) = (wanted.zip(carrier.map(|body| body.handle)), &mut bodies[index].knot);
            let was_tied = knot.is_some();
            // Rapier drops a joint along with either of its bodies.
            let is_stale = |knot: &mut Knot| {
                wanted.is_none_or(|(lashed, _)| lashed.to != knot.lashed.to)
                    || !world.impulse_joints.contains(knot.joint)
            };
            if let Some(stale) = knot.take_if(is_stale) {
                world.remove_impulse_joint(stale.joint);
            }
            match (wanted, &mut *knot) {
                (Some((&lashed, carrier)), None) => {
                    let joint = FixedJointBuilder::new().local_frame1(pose_of(&lashed.at));
                    *knot = Some(Knot { lashed, joint: world.insert_impulse_joint(carrier, handle, joint) });
                }
                (Some((&lashed, _)), Some(knot)) if knot.lashed != lashed => {
                    knot.lashed = lashed;
                    if let Some(joint) = world.impulse_joints.get_mut(knot.joint, true) {
                        joint.data.set_local_frame1(pose_of(&lashed.at));
                    }
                }
                _ => {}
            }
            if was_tied != knot.is_some() {
                let layer = if was_tied { Layer::Loose } else { Layer::Lashed };
                let collider = world.bodies[handle].colliders()[0];
                world.colliders[collider].set_collision_groups(layer.groups());
            }
        }
    }
}
