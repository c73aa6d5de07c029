//! Keeps each planet's rapier world in step with its children.

use crate::globe::Globe;
use crate::ground::{FRICTION, Unbuilt};
use crate::layers::Layer;
use crate::loose::LooseBody;
use crate::motion::Motion;
use crate::scenery::{Post, Solid};
use crate::shape::{Shape, positive};
use crate::space::{Body, PlacedPost, Space, is_placeable, pose_of};
use crate::vehicle::{Vehicle, chassis};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rapier3d::dynamics::RigidBodyBuilder;

/// The share of its spin that a loose body loses in a second, so that a ball comes to rest.
const ROLLING_RESISTANCE: f32 = 0.4;

type IsScenery = Or<(With<Solid>, With<Post>)>;
type IsMember = Or<(IsScenery, With<LooseBody>, With<Vehicle>)>;
type IsAltered = Or<(Changed<Solid>, Changed<Post>, Changed<LooseBody>, Changed<Vehicle>, Changed<ChildOf>)>;
type MustRejoin = Or<((IsMember, IsAltered), (IsScenery, Changed<Transform>))>;

#[derive(QueryData)]
pub(crate) struct Member {
    name: NameOrEntity,
    parent: &'static ChildOf,
    transform: &'static Transform,
    vehicle: Option<&'static Vehicle>,
    loose: Option<&'static LooseBody>,
    solid: Option<&'static Solid>,
    post: Option<&'static Post>,
}

pub(crate) fn gather(
    mut globes: Query<(NameOrEntity, Ref<Globe>, &mut Space, Option<Ref<Children>>)>,
    members: Query<Member, IsMember>,
    altered: Query<(NameOrEntity, Option<&ChildOf>), MustRejoin>,
) {
    let note = |(name, parent): (NameOrEntityItem, Option<&ChildOf>)| {
        if parent.is_none_or(|parent| !globes.contains(parent.parent())) {
            error!("{name} is on no planet: it is not the child of a `Globe`");
        }
        name.entity
    };
    let altered: EntityHashSet = altered.iter().map(note).collect();
    for (name, globe, mut space, children) in &mut globes {
        if globe.is_changed() {
            *space = Space::default();
            match globe.check() {
                Ok(()) => (space.ground, space.is_sound) = (Unbuilt::all_of(globe.terrain()), true),
                Err(fault) => error!("{name} cannot be a planet: {fault}"),
            }
        }
        let is_outdated = globe.is_changed() || space.has_lost_one || children.as_ref().is_none_or(Ref::is_changed);
        if !space.is_sound || !is_outdated && altered.is_empty() {
            continue;
        }
        let member = |entity| members.get(entity).ok().filter(|member| member.parent.parent() == name.entity);
        dismiss(&mut space, |entity| member(entity).is_none() || altered.contains(&entity));

        let children = children.iter().flat_map(|children| children.iter());
        let arrivals = children.filter(|child| globe.is_changed() || altered.contains(child)).filter_map(member);
        for arrival in arrivals {
            if let Err(fault) = admit(&mut space, &arrival) {
                error!("{} is left off its planet: {fault}", arrival.name);
            }
        }
    }
}

fn dismiss(space: &mut Space, must_go: impl Fn(Entity) -> bool) {
    let Space { world, bodies, solids, posts, has_lost_one, .. } = space;
    *has_lost_one = false;
    for body in bodies.extract_if(.., |body| must_go(body.entity)) {
        world.remove_body(body.handle);
    }
    for post in posts.extract_if(.., |post| must_go(post.entity)) {
        world.remove_collider(post.collider);
    }
    for (_, collider) in solids.extract_if(.., |(entity, _)| must_go(*entity)) {
        world.remove_collider(collider);
        // Rapier does not know what wheels stood on it.
        world.wake_up_all(true);
    }
}

fn admit(space: &mut Space, member: &MemberItem) -> Result<(), String> {
    let (entity, transform) = (member.name.entity, member.transform);
    let fixed = |shape: Shape, layer: Layer| match is_placeable(transform) {
        true => Ok(shape.collider().position(pose_of(transform)).friction(FRICTION).collision_groups(layer.groups())),
        false => Err("its `Transform` is not finite".to_string()),
    };
    // A body is put in its place by its first tick, as if it had been moved by hand.
    let left = (Transform::from_translation(Vec3::NAN), Motion::default());
    if let Some(vehicle) = member.vehicle {
        vehicle.check()?;
        let handle = chassis::insert(vehicle, &mut space.world);
        let (reach, clearance) = (chassis::reach(vehicle), chassis::clearance(vehicle));
        space.bodies.push(Body { entity, handle, reach, clearance, left, knot: None });
    } else if let Some(loose) = member.loose {
        loose.check()?;
        let body = RigidBodyBuilder::dynamic().angular_damping(ROLLING_RESISTANCE);
        let (handle, _) = space.world.insert(body, loose.collider());
        let half = loose.shape.half_size();
        space.bodies.push(Body {
            entity,
            handle,
            reach: half.length(),
            clearance: half.min_element() / 2.0,
            left,
            knot: None,
        });
    } else if let Some(solid) = member.solid {
        solid.shape.check()?;
        space.solids.push((entity, space.world.insert_collider(fixed(solid.shape, Layer::Solid)?, None)));
    } else if let Some(&Post { radius, deflects }) = member.post {
        positive([("radius", radius)])?;
        let collider = space.world.insert_collider(fixed(Shape::Ball(radius), Layer::Post)?, None);
        space.posts.push(PlacedPost { entity, collider, centre: transform.translation, radius, deflects });
    }
    Ok(())
}
