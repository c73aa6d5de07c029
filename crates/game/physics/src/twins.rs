//! The border with rapier, which moves bodies and resolves their contacts.
//!
//! A [`Body`] is in chunks, turns and steps. Rapier's copy is in units from the [`Origin`], radians and
//! seconds. Each step pushes what the game changed across, and pulls the result back.

use bevy::ecs::entity::EntityHashSet;
use bevy::math::I64Vec2;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use bevy_rapier2d::rapier::dynamics::IntegrationParameters;
use bevy_rapier2d::rapier::math::Pose;
use farhaul_content::Occasion;
use farhaul_core::{
    Body, Catalog, Contour, Cue, Drive, Freight, Hull, Impact, Intent, Landmark, Origin, Parked, Place, Player,
    STEPS_PER_SECOND, SimId, StateApp,
};
use farhaul_math::{TAU, wrap};
use farhaul_nav::{Area, Polygon};

/// Rapier's tolerances are in metres; this many units make one.
const LENGTH_UNIT: f32 = 50.0;
/// Units a second; above the fastest ship that content allows.
const SPEED_LIMIT: f32 = 250_000.0;
/// Units from the origin beyond which a place needs no collider.
const SOLID_RANGE: f32 = 60_000.0;
/// Units from the origin beyond which a body stands still, as rapier's numbers are too coarse to move it.
const MOVING_RANGE: f32 = 1e6;
/// Chunks from the origin within which rapier's `f32` positions are good to a twentieth of a unit.
const PRECISE_CHUNKS: I64Vec2 = I64Vec2::splat(400);
/// A smaller change of velocity, in units a step, is a nudge rather than an impact.
const SLIGHTEST_IMPACT: f32 = 0.4;
/// The change of velocity that is heard at full strength.
const LOUDEST_IMPACT: f32 = 8.0;
/// The share of a ship's radius, from its centre, at which an impact is shown.
const IMPACT_DEPTH: f32 = 0.8;
/// Square units for which a rock's density is given.
const DENSITY_AREA: f32 = 1000.0;

pub(crate) fn plugin(app: &mut App) {
    let integration_parameters = integration_parameters();
    let rapier_configuration = RapierConfiguration { gravity: Vec2::ZERO, ..RapierConfiguration::new(LENGTH_UNIT) };
    let context =
        RapierContextInitialization::InitializeDefaultRapierContext { integration_parameters, rapier_configuration };
    // Rapier does not register its messages, so they would never be cleared.
    app.add_message::<CollisionEvent>()
        .add_message::<ContactForceEvent>()
        .add_message::<MassModifiedEvent>()
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / STEPS_PER_SECOND, substeps: 1 })
        .add_plugins(
            RapierPhysicsPlugin::<NoUserData>::default().with_custom_initialization(context).in_fixed_schedule(),
        )
        .on_reset(forget);
}

/// Rapier reuses the slots of removed bodies, and solves contacts in slot order. A game must not depend on
/// the one before it, so each starts with an empty world.
fn forget(world: &mut World) {
    for twin in world.query_filtered::<Entity, With<Twin>>().iter(world).collect::<Vec<_>>() {
        world.despawn(twin);
    }
    for context in world.query_filtered::<Entity, With<RapierContextSimulation>>().iter(world).collect::<Vec<_>>() {
        let mut simulation = RapierContextSimulation::default();
        simulation.integration_parameters = integration_parameters();
        let sets = (RapierContextColliders::default(), RapierRigidBodySet::default(), RapierContextJoints::default());
        world.entity_mut(context).insert((simulation, sets));
    }
}

fn integration_parameters() -> IntegrationParameters {
    IntegrationParameters {
        length_unit: LENGTH_UNIT,
        normalized_max_linear_velocity: SPEED_LIMIT / LENGTH_UNIT,
        ..default()
    }
}

/// Rapier's copy of a body or a place.
///
/// Rapier takes bodies in the order of a query, and rounds differently if that changes. Bevy orders a query
/// by table, which depends on the views and on earlier games. Twins share one table, so their order
/// depends only on this game.
#[derive(Component)]
pub(crate) struct Twin {
    pub of: Entity,
    /// The body as rapier has it.
    known: Body,
    /// The cosine and sine of rapier's angle.
    facing: Vec2,
}

#[derive(Component)]
pub(crate) struct Twinned;

fn transform_of(body: &Body, origin: Origin) -> Transform {
    Transform::from_translation((body.position - origin.0.corner()).extend(0.0)).with_rotation(rotation_of(body))
}

fn rotation_of(body: &Body) -> Quat {
    Quat::from_rotation_z(-body.heading * TAU)
}

fn velocity_of(body: &Body) -> Velocity {
    Velocity { linear: body.velocity * STEPS_PER_SECOND, angular: -body.spin * TAU * STEPS_PER_SECOND }
}

fn collider_of(contour: &Contour) -> Collider {
    let polygon = Polygon::new(contour.corners().to_vec());
    polygon.is_convex().then(|| Collider::convex_hull(contour.corners())).flatten().unwrap_or_else(|| {
        let triangles = Area::union([&polygon]).triangles();
        let pieces: Vec<_> =
            triangles.into_iter().map(|[a, b, c]| (Vec2::ZERO, 0.0, Collider::triangle(a, b, c))).collect();
        if pieces.is_empty() { Collider::ball(contour.radius()) } else { Collider::compound(pieces) }
    })
}

/// What every twin starts with, so that all have the same components.
fn twin(of: Entity, known: Body, kind: RigidBody, collider: Collider, origin: Origin, bounce: f32) -> impl Bundle {
    // Whatever drifts slowly would fall asleep.
    let usual = (
        Sleeping::disabled(),
        ColliderMassProperties::default(),
        LockedAxes::empty(),
        Ccd::disabled(),
        SoftCcd::default(),
    );
    (
        Twin { of, known, facing: Vec2::X },
        transform_of(&known, origin),
        velocity_of(&known),
        kind,
        collider,
        Restitution::coefficient(bounce),
        usual,
    )
}

fn is_in_range(place: &Place, origin: Origin) -> bool {
    place.is_solid() && (place.position - origin.0.corner()).length() < SOLID_RANGE
}

fn can_move(body: &Body, origin: Origin) -> bool {
    (body.position - origin.0.corner()).length() < MOVING_RANGE
}

/// Gives rapier each new or launched body, and each place that has come near.
pub(crate) fn attach(
    mut commands: Commands,
    new: Query<
        (Entity, &SimId, &Body, &Contour, Option<&Hull>, Option<&Freight>, Has<Player>),
        (Without<Twinned>, Without<Parked>),
    >,
    places: Query<(Entity, &SimId, &Landmark), Without<Twinned>>,
    piloted: Query<(), (With<Drive>, With<Intent>)>,
    origin: Res<Origin>,
    catalog: Res<Catalog>,
) {
    let tuning = &catalog.tuning.space;
    for (entity, _, body, contour, hull, freight, is_player) in new.iter().sort::<&SimId>() {
        if !is_player && !can_move(body, *origin) {
            continue;
        }
        commands.entity(entity).insert(Twinned);
        let mut twin =
            commands.spawn(twin(entity, *body, RigidBody::Dynamic, collider_of(contour), *origin, tuning.bounce));
        let Some(hull) = hull else {
            let rock = ColliderMassProperties::Density(tuning.rock_density / DENSITY_AREA);
            twin.insert(freight.map_or(rock, |freight| ColliderMassProperties::Mass(freight.mass)));
            continue;
        };
        // Swept collisions never act between two bodies that both ask for them, so other ships look ahead instead.
        let prediction = if is_player { 0.0 } else { hull.flight.max_velocity * hull.flight.cruise_factor };
        let sweeps = (Ccd { enabled: is_player }, SoftCcd { prediction });
        twin.insert((ColliderMassProperties::Mass(hull.mass), LockedAxes::ROTATION_LOCKED, sweeps));
        twin.insert_if(Drive::law(&hull.flight, tuning), || piloted.contains(entity));
    }
    let mut near: Vec<_> = places.iter().filter(|(.., place)| is_in_range(place, *origin)).collect();
    near.sort_by_key(|(_, id, _)| **id);
    for (entity, _, place) in near {
        let still = Body { position: place.position, ..default() };
        commands.entity(entity).insert(Twinned);
        commands.spawn(twin(entity, still, RigidBody::Fixed, Collider::ball(place.radius), *origin, tuning.bounce));
    }
}

/// Passes on what the game changed, and takes away the twins of whatever is gone, parked or far off. So too
/// with a body that has a new shape or hull, which is then attached afresh.
pub(crate) fn push(
    mut commands: Commands,
    mut twins: Query<(Entity, &Twin, &RapierRigidBodyHandle, &mut Transform, &mut GlobalTransform, &mut Velocity)>,
    mut rapier: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    bodies: Query<&Body, Without<Parked>>,
    places: Query<&Landmark>,
    refitted: Query<Entity, Or<(Changed<Contour>, Changed<Hull>, Added<Freight>)>>,
    players: Query<(), With<Player>>,
    origin: Res<Origin>,
) {
    // Seldom are there any, so one pass is quicker than asking after each.
    let refitted = EntityHashSet::from_iter(&refitted);
    for (twin, Twin { of, known, .. }, handle, mut transform, mut global, mut velocity) in &mut twins {
        // Bevy propagates a new twin once more when the frame ends, which the plugin would take for a move.
        global.set_last_changed(global.added());
        let place = || places.get(*of).ok().filter(|place| is_in_range(place, *origin)).map(|_| known);
        let stays = |body: &&Body| !refitted.contains(of) && (can_move(body, *origin) || players.contains(*of));
        let Some(body) = bodies.get(*of).ok().filter(stays).or_else(place) else {
            commands.entity(twin).despawn();
            commands.entity(*of).try_remove::<Twinned>();
            continue;
        };
        if origin.is_changed() || body.position != known.position {
            *transform = transform_of(body, *origin);
            // The plugin would skip a move to the last place that it was told of, not knowing that the body has left.
            if let Some(moved) = rapier.bodies.get_mut(handle.0) {
                moved.set_position(Pose::new(transform.translation.truncate(), -body.heading * TAU), true);
            }
        } else if body.heading != known.heading {
            transform.rotation = rotation_of(body);
        }
        if (body.velocity, body.spin) != (known.velocity, known.spin) {
            *velocity = velocity_of(body);
        }
    }
}

/// Rapier's plugin writes back every body's whole pose, and keeps a table of them. That is a tenth of a crowded step,
/// so it is left to do so only for an app that has bodies of its own.
pub(crate) fn has_other_bodies(others: Query<(), (With<RigidBody>, Without<Twin>)>) -> bool {
    !others.is_empty()
}

/// Copies out as much of rapier's results as is read. A twin's `Transform` keeps the rotation that it was last given.
pub(crate) fn read_back(
    mut twins: Query<(&mut Twin, &RapierRigidBodyHandle, &mut Transform, &mut Velocity)>,
    rapier: Single<&RapierRigidBodySet, With<DefaultRapierContext>>,
) {
    for (mut twin, handle, mut transform, mut velocity) in &mut twins {
        let Some(body) = rapier.bodies.get(handle.0) else { continue };
        transform.translation = body.translation().extend(0.0);
        *velocity = Velocity { linear: body.linvel(), angular: body.angvel() };
        twin.facing = Vec2::new(body.rotation().re, body.rotation().im);
        // Marked as changed, each would be propagated and handed back to rapier.
        transform.set_last_changed(transform.added());
        velocity.set_last_changed(velocity.added());
    }
}

pub(crate) fn pull(
    mut twins: Query<(&mut Twin, &Transform, &Velocity)>,
    mut bodies: Query<(Entity, &mut Body, &Contour, Has<Hull>, Has<Freight>)>,
    origin: Res<Origin>,
    mut impacts: MessageWriter<Impact>,
    mut cues: MessageWriter<Cue>,
) {
    for (mut twin, transform, velocity) in &mut twins {
        let Ok((entity, mut body, contour, is_ship, is_freight)) = bodies.get_mut(twin.of) else { continue };
        if !origin.0.within(body.position.chunk, PRECISE_CHUNKS) {
            // Rapier's copy is too coarse out here. The body coasts until the origin catches up with it.
            body.position = body.position + body.velocity;
            continue;
        }
        let jolt = velocity.linear / STEPS_PER_SECOND - body.velocity;
        body.position = origin.0.corner() + transform.translation.truncate();
        body.velocity = velocity.linear / STEPS_PER_SECOND;
        if !is_ship {
            // Only a ship's pilot turns it, so its heading stays exact.
            body.heading = wrap(-ops::atan2(twin.facing.y, twin.facing.x) / TAU, 0.0, 1.0);
            body.spin = -velocity.angular / TAU / STEPS_PER_SECOND;
        }
        if (is_ship || is_freight) && jolt.length() > SLIGHTEST_IMPACT {
            cues.write(Cue::new(Occasion::Impact).at(body.position).with_strength(jolt.length() / LOUDEST_IMPACT));
            impacts.write(Impact {
                ship: entity,
                at: body.position + jolt.normalize() * contour.radius() * -IMPACT_DEPTH,
                jolt,
            });
        }
        twin.known = *body;
    }
}
