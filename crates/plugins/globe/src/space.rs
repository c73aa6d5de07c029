//! One planet's rapier world, and what is in it.

use crate::ground::Unbuilt;
use crate::lashing::Knot;
use crate::motion::Motion;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Pose;
use rapier3d::pipeline::PhysicsWorld;

/// Members are listed in the order that they joined, so that a run never depends on entity numbers.
#[derive(Component)]
pub(crate) struct Space {
    pub world: PhysicsWorld,
    pub ground: Unbuilt,
    pub bodies: Vec<Body>,
    pub solids: Vec<(Entity, ColliderHandle)>,
    pub posts: Vec<PlacedPost>,
    /// Whether its globe makes sense. If not, nothing joins.
    pub is_sound: bool,
    /// Whether a child has lost the component that made it a member.
    pub has_lost_one: bool,
}

pub(crate) struct Body {
    pub entity: Entity,
    pub handle: RigidBodyHandle,
    /// Metres from its origin to its furthest corner.
    pub reach: f32,
    /// Metres that its origin stays over the ground.
    pub clearance: f32,
    /// How the last tick left it, by which a change by hand is noticed.
    pub left: (Transform, Motion),
    pub knot: Option<Knot>,
}

pub(crate) struct PlacedPost {
    pub entity: Entity,
    pub collider: ColliderHandle,
    pub centre: Vec3,
    pub radius: f32,
    pub deflects: bool,
}

impl Default for Space {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        // Each body is pulled toward the centre by a force, and lifted out of the ground after a step.
        world.gravity = Vec3::ZERO;
        world.integration_parameters.max_ccd_substeps = 0;
        // With contacts merged, a stack that stands across the edge between two facets can rock for ever.
        world.integration_parameters.contact_clustering = false;
        let (ground, bodies, solids, posts) = default();
        Self { world, ground, bodies, solids, posts, is_sound: false, has_lost_one: false }
    }
}

pub(crate) fn pose_of(transform: &Transform) -> Pose {
    Pose::from_parts(transform.translation, transform.rotation.normalize())
}

/// Whether rapier could put something there.
pub(crate) fn is_placeable(transform: &Transform) -> bool {
    transform.translation.length().is_finite() && transform.rotation.normalize().is_finite()
}

pub(crate) fn note_removal(mut world: DeferredWorld, context: HookContext) {
    let parent = world.get::<ChildOf>(context.entity).map(ChildOf::parent);
    if let Some(mut space) = parent.and_then(|parent| world.get_mut::<Space>(parent)) {
        space.has_lost_one = true;
    }
}
