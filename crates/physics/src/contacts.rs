//! The border with rapier, which moves bodies and resolves their contacts.
//!
//! A [`Body`] is in chunks, turns and steps. Rapier's copy is in units from the [`Origin`], radians and
//! seconds. Each step pushes what the game changed across, and pulls the result back.

use bevy::math::I64Vec2;
use bevy::prelude::*;
use bevy_rapier2d::plugin::systems::sync_removals;
use bevy_rapier2d::prelude::*;
use bevy_rapier2d::rapier::dynamics::IntegrationParameters;
use farhaul_core::{
    Body, Catalog, Contour, Hull, Impact, Landmark, Origin, Parked, Player, STEPS_PER_SECOND, SimId, SimSet,
};
use farhaul_math::{TAU, wrap};
use farhaul_nav::{Area, Polygon};

/// Rapier's tolerances are in metres; this many units make one.
const LENGTH_UNIT: f32 = 50.0;
/// Units a second; above the fastest ship that content allows.
const SPEED_LIMIT: f32 = 250_000.0;
/// Units from the origin beyond which a place needs no collider.
const SOLID_RANGE: f32 = 60_000.0;
/// Chunks from the origin within which rapier's `f32` positions are good to a twentieth of a unit.
const PRECISE_CHUNKS: I64Vec2 = I64Vec2::splat(400);
/// A smaller change of velocity, in units a step, is a nudge rather than an impact.
const SLIGHTEST_IMPACT: f32 = 0.4;

pub(crate) fn plugin(app: &mut App) {
    let integration_parameters = IntegrationParameters {
        length_unit: LENGTH_UNIT,
        normalized_max_linear_velocity: SPEED_LIMIT / LENGTH_UNIT,
        ..default()
    };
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
        // Left to the end of the frame, removals would fall among the steps differently at each frame rate.
        .add_systems(FixedUpdate, sync_removals.in_set(SimSet::End));
}

/// The body as rapier has it.
#[derive(Component)]
pub(crate) struct Synced(Body);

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

/// Gives new and launched bodies to rapier, and takes parked ships away.
pub(crate) fn attach(
    mut commands: Commands,
    new: Query<(Entity, &SimId, &Body, &Contour, Option<&Hull>, Has<Player>), (Without<Synced>, Without<Parked>)>,
    parked: Query<Entity, (With<Synced>, With<Parked>)>,
    origin: Res<Origin>,
    catalog: Res<Catalog>,
) {
    let tuning = &catalog.tuning.space;
    for (entity, _, body, contour, hull, is_player) in new.iter().sort::<&SimId>() {
        let mass = hull.map_or(ColliderMassProperties::Density(tuning.rock_density / 1000.0), |hull| {
            ColliderMassProperties::Mass(hull.mass)
        });
        let mut entity = commands.entity(entity);
        entity.insert((
            (Synced(*body), transform_of(body, *origin), velocity_of(body)),
            (RigidBody::Dynamic, collider_of(contour), mass, Restitution::coefficient(tuning.bounce)),
            // Whatever drifts slowly would fall asleep.
            Sleeping::disabled(),
        ));
        // Swept collisions never act between two bodies that both ask for them, so other ships look ahead instead.
        match hull {
            Some(_) if is_player => entity.insert((LockedAxes::ROTATION_LOCKED, Ccd::enabled())),
            Some(hull) => {
                let prediction = hull.flight.max_velocity * hull.flight.cruise_factor;
                entity.insert((LockedAxes::ROTATION_LOCKED, SoftCcd { prediction }))
            }
            None => &mut entity,
        };
    }
    for ship in &parked {
        commands.entity(ship).remove::<(Synced, RigidBody, Collider)>();
    }
}

pub(crate) fn attach_places(
    mut commands: Commands,
    places: Query<(Entity, &SimId, &Landmark, Has<Collider>)>,
    origin: Res<Origin>,
    catalog: Res<Catalog>,
) {
    for (entity, _, place, attached) in places.iter().sort::<&SimId>() {
        let centre = place.position - origin.0.corner();
        let transform = Transform::from_translation(centre.extend(0.0));
        let mut entity = commands.entity(entity);
        match (place.is_solid() && centre.length() < SOLID_RANGE, attached) {
            (true, false) => {
                let bounce = Restitution::coefficient(catalog.tuning.space.bounce);
                entity.insert((transform, RigidBody::Fixed, Collider::ball(place.radius), bounce))
            }
            (true, true) if origin.is_changed() => entity.insert(transform),
            (false, true) => entity.remove::<(RigidBody, Collider)>(),
            _ => continue,
        };
    }
}

pub(crate) fn push(mut bodies: Query<(&Body, &Synced, &mut Transform, &mut Velocity)>, origin: Res<Origin>) {
    for (body, Synced(known), mut transform, mut velocity) in &mut bodies {
        if origin.is_changed() || body.position != known.position {
            *transform = transform_of(body, *origin);
        } else if body.heading != known.heading {
            transform.rotation = rotation_of(body);
        }
        if (body.velocity, body.spin) != (known.velocity, known.spin) {
            *velocity = velocity_of(body);
        }
    }
}

pub(crate) fn pull(
    mut bodies: Query<(Entity, &mut Body, &mut Synced, &Transform, &Velocity, &Contour, Has<Hull>)>,
    origin: Res<Origin>,
    mut impacts: MessageWriter<Impact>,
) {
    for (entity, mut body, mut synced, transform, velocity, contour, is_ship) in &mut bodies {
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
            body.heading = wrap(-2.0 * transform.rotation.z.atan2(transform.rotation.w) / TAU, 0.0, 1.0);
            body.spin = -velocity.angular / TAU / STEPS_PER_SECOND;
        } else if jolt.length() > SLIGHTEST_IMPACT {
            impacts.write(Impact {
                ship: entity,
                at: body.position + jolt.normalize() * contour.radius() * -0.8,
                jolt,
            });
        }
        synced.0 = *body;
    }
}
