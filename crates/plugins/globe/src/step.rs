//! One tick of every planet: take what was changed by hand, push, let rapier move, and write back.

use crate::globe::Globe;
use crate::loose::LooseBody;
use crate::motion::Motion;
use crate::space::{Body, Space, is_placeable, pose_of};
use crate::vehicle::{Driven, DrivenItem, driving, posts};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rapier3d::dynamics::RigidBody;
use rapier3d::pipeline::PhysicsWorld;

/// Seconds. A longer tick is taken in parts, at which the springs are stable.
const LONGEST_STEP: f32 = 1.0 / 50.0;
/// Beyond this many parts, the planet runs slow instead.
const MOST_PARTS: f32 = 25.0;
/// The share of level speed that a loose body loses in a second, so that none orbits for ever.
const LOOSE_DRAG: f32 = 0.02;
/// Metres round a body in which the ground has a collider.
const GROUND_MARGIN: f32 = 2.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Moving {
    name: NameOrEntity,
    transform: &'static mut Transform,
    motion: &'static mut Motion,
    driven: Option<Driven>,
    loose: Option<&'static LooseBody>,
}

pub(crate) fn step(mut globes: Query<(&Globe, &mut Space)>, mut moving: Query<Moving>, time: Res<Time>) {
    let parts = (time.delta_secs() / LONGEST_STEP).ceil().min(MOST_PARTS);
    let seconds = (time.delta_secs() / parts).min(LONGEST_STEP);
    for (globe, mut space) in &mut globes {
        let Space { world, ground, bodies, solids, posts, .. } = &mut *space;
        if bodies.is_empty() || parts == 0.0 {
            continue;
        }
        world.integration_parameters.dt = seconds;
        let mut each_body = |work: &mut dyn FnMut(&Body, &mut MovingItem)| {
            bodies.iter().for_each(|body| _ = moving.get_mut(body.entity).map(|mut item| work(body, &mut item)));
        };
        each_body(&mut |body, item| take_changes(body, item, globe, world));
        for _ in 0..parts as u32 {
            each_body(&mut |body, item| {
                let position = world.bodies[body.handle].translation();
                ground.build_near(position, body.reach + GROUND_MARGIN, globe.terrain(), world);
                match (&mut item.driven, item.loose) {
                    (Some(driven), _) => driving::drive(driven, body.handle, globe, world, !solids.is_empty()),
                    (None, Some(loose)) => pull(loose, body, globe, world),
                    (None, None) => {}
                }
            });
            world.step();
            each_body(&mut |body, item| {
                if !world.bodies[body.handle].is_sleeping() {
                    let rigid = &mut world.bodies[body.handle];
                    if let Some(driven) = &item.driven {
                        posts::avoid(driven.vehicle, &driven.state, rigid, posts, seconds);
                    }
                    keep_above_ground(rigid, body.clearance, globe);
                }
            });
        }
        for body in bodies {
            if let Ok(mut item) = moving.get_mut(body.entity) {
                write_back(body, &mut item, &world.bodies[body.handle]);
            }
        }
    }
}

fn take_changes(body: &Body, item: &mut MovingItem, globe: &Globe, world: &mut PhysicsWorld) {
    let is_finite = item.motion.linear.length().is_finite() && item.motion.angular.length().is_finite();
    if !is_finite || !is_placeable(&item.transform) {
        error!("{} has a `Transform` or `Motion` that is not finite, and has been stopped", item.name);
        *item.transform = [*item.transform, body.left.0].into_iter().find(is_placeable).unwrap_or_default();
        *item.motion = default();
    }
    item.driven.iter_mut().for_each(|driven| check_controls(driven, &item.name));

    let (before, now) = (&body.left.0, *item.transform);
    let was_moved = (before.translation, before.rotation) != (now.translation, now.rotation);
    if was_moved || *item.motion != body.left.1 {
        let rigid = &mut world.bodies[body.handle];
        rigid.set_linvel(item.motion.linear, true);
        rigid.set_angvel(item.motion.angular, true);
        if was_moved {
            rigid.set_position(pose_of(&now), true);
            match &mut item.driven {
                Some(driven) => driving::set_down(driven, rigid, globe),
                None => keep_above_ground(rigid, body.clearance, globe),
            }
        }
    }
}

fn check_controls(driven: &mut DrivenItem, name: &impl std::fmt::Display) {
    if !driven.controls.is_sound() {
        error!("{name} cannot follow {:?}", std::mem::take(&mut *driven.controls));
    }
    if let Err(fault) = driven.conditions.check() {
        error!("{name} has had its `Conditions` reset: {fault}");
        *driven.conditions = default();
    }
    if !driven.state.is_sound() {
        error!("{name} has had its `VehicleState` reset, which was not finite");
        *driven.state = default();
    }
}

fn pull(loose: &LooseBody, body: &Body, globe: &Globe, world: &mut PhysicsWorld) {
    if world.bodies[body.handle].is_sleeping() {
        return;
    }
    let rigid = &mut world.bodies[body.handle];
    let position = rigid.translation();
    let level_velocity = rigid.linvel().reject_from(position);
    let drag = (LOOSE_DRAG + globe.drag_at(position)).min(driving::MOST_DRAG);
    rigid.reset_forces(false);
    rigid.add_force((globe.gravity_at(position) - level_velocity * drag) * loose.mass, false);
}

/// However fast it came down, its origin ends `clearance` metres over the ground.
fn keep_above_ground(rigid: &mut RigidBody, clearance: f32, globe: &Globe) {
    let up = rigid.translation().normalize_or(Vec3::Y);
    let lowest = globe.terrain().radius_at(up) + clearance;
    if rigid.translation().length() < lowest {
        let [a, b, c] = globe.terrain().corners(globe.terrain().facet_at(up));
        let normal = (b - a).cross(c - a).normalize_or(up);
        rigid.set_translation(up * lowest, false);
        rigid.set_linvel(rigid.linvel() - normal * rigid.linvel().dot(normal).min(0.0), false);
    }
}

fn write_back(body: &mut Body, item: &mut MovingItem, rigid: &RigidBody) {
    let transform = Transform { translation: rigid.translation(), rotation: *rigid.rotation(), ..*item.transform };
    body.left = (transform, Motion::new(rigid.linvel(), rigid.angvel()));
    item.transform.set_if_neq(body.left.0);
    item.motion.set_if_neq(body.left.1);
}
