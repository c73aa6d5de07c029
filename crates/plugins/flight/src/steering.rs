//! Puts the autopilot at the controls of each ship that has a destination.

use crate::autopilot::{Autopilot, Berth, Craft};
use crate::law::{Flight, FlightControls, FlightState};
use crate::lookout::Hazard;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_math::{STEPS_PER_SECOND, steps_in};

/// The radius of the ship that the autopilot's margins were made for.
const USUAL_RADIUS: f32 = 15.0;
/// Steps. A moving target is met where it will be, but no further ahead than this.
const LONGEST_LEAD: f32 = 180.0;
/// The share of `max_velocity`, beyond the target's own speed, below which a ship has arrived.
const ARRIVAL_SPEED: f32 = 0.1;
/// Ship's radii from its destination within which it does not cruise.
const CRUISE_CLEARANCE: f32 = 40.0;

/// Flies the ship there by its [`FlightControls`], and keeps it there. Remove this to take over. It removes itself
/// when its target is despawned.
///
/// A [`KeepClear`] on the ship gives its own size, to which all margins are scaled.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Flight, Autopilot, Approach)]
#[component(on_remove = let_go)]
#[non_exhaustive]
pub struct Destination {
    /// Where to go.
    pub target: Target,
    /// Units from it that are near enough. For an entity they count from the edge of its [`KeepClear`].
    pub range: f32,
}

/// Somewhere to fly to.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A point in the world. If it is deep inside a [`KeepClear`], the ship stops at that instead.
    Point(Vec2),
    /// Anything with a `Transform`, however it moves.
    Entity(Entity),
}

/// A circle that ships with a [`Destination`] steer round.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct KeepClear {
    /// Units.
    pub radius: f32,
}

/// A ship has come within range of its destination, and slowed. It is sent again only after it has left.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// The ship.
    pub ship: Entity,
    /// Where it was going.
    pub target: Target,
}

#[derive(Component, Default)]
pub(crate) struct Approach {
    /// The target, and where it was a tick ago.
    seen: Option<(Target, Vec2)>,
    has_arrived: bool,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Steered {
    name: NameOrEntity,
    destination: &'static Destination,
    flight: &'static Flight,
    state: &'static FlightState,
    velocity: &'static Velocity,
    autopilot: &'static mut Autopilot,
    approach: &'static mut Approach,
    controls: &'static mut FlightControls,
}

impl Destination {
    /// To within `range` units of a point.
    pub fn point(point: Vec2, range: f32) -> Self {
        Self { target: Target::Point(point), range }
    }

    /// To within `range` units of an entity, which it then follows.
    pub fn entity(entity: Entity, range: f32) -> Self {
        Self { target: Target::Entity(entity), range }
    }
}

impl Default for Destination {
    fn default() -> Self {
        Self::point(Vec2::ZERO, 4.0 * USUAL_RADIUS)
    }
}

impl KeepClear {
    /// A circle of this radius round the entity.
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }

    fn sound_radius(&self) -> Option<f32> {
        is_positive(self.radius).then_some(self.radius)
    }
}

impl Default for KeepClear {
    fn default() -> Self {
        Self::new(USUAL_RADIUS)
    }
}

fn is_positive(number: f32) -> bool {
    number.is_finite() && number > 0.0
}

fn let_go(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut controls) = world.get_mut::<FlightControls>(context.entity) {
        *controls = default();
    }
    if let Some(mut approach) = world.get_mut::<Approach>(context.entity) {
        *approach = default();
    }
}

pub(crate) fn check(circles: Query<(NameOrEntity, &KeepClear), Changed<KeepClear>>) {
    for (name, circle) in circles.iter().filter(|(_, circle)| circle.sound_radius().is_none()) {
        error!("{name} is not kept clear of: its radius is {}, and must be a positive number", circle.radius);
    }
}

pub(crate) fn steer(
    mut commands: Commands,
    mut ships: Query<Steered>,
    circles: Query<(Entity, &KeepClear, Option<&Velocity>)>,
    transforms: TransformHelper,
    time: Res<Time>,
    mut arrivals: MessageWriter<Arrived>,
) {
    let steps = steps_in(time.delta_secs());
    let position_of = |entity| Some(transforms.compute_global_transform(entity).ok()?.translation().truncate());
    let radius_of = |entity| circles.get(entity).ok().and_then(|(_, circle, _)| circle.sound_radius());
    for mut ship in ships.iter_mut().filter(|ship| steps > 0.0 && ship.flight.fault().is_none()) {
        let (entity, Destination { target, range }) = (ship.name.entity, *ship.destination);
        let radius = radius_of(entity).unwrap_or(USUAL_RADIUS);
        let keep_out_of = |other| radius_of(other).map_or(0.0, |theirs| theirs + radius);
        // A point that cannot be reached for a circle stands for that circle.
        let covers =
            |point: Vec2, other| position_of(other).is_some_and(|at| at.distance(point) + range < keep_out_of(other));
        let host = match target {
            Target::Point(point) => {
                circles.iter().map(|it| it.0).find(|&other| other != entity && covers(point, other))
            }
            Target::Entity(other) => Some(other),
        };
        let (there, keep_out) = match (host, target) {
            (None, Target::Point(point)) => (Some(point), 0.0),
            _ => (host.and_then(position_of), host.map_or(0.0, keep_out_of)),
        };
        let ends = position_of(entity).zip(there);
        let Some((here, there)) = ends.filter(|(here, there)| (there - here).is_finite() && is_positive(range)) else {
            // A target that is despawned is no mistake.
            if there.is_some() {
                error!("{} cannot fly to within {range} of {target:?}", ship.name);
            }
            commands.entity(entity).try_remove::<Destination>();
            continue;
        };
        let before = ship.approach.seen.replace((target, there)).filter(|(seen, _)| *seen == target);
        let drift = before.map_or(Vec2::ZERO, |(_, before)| (there - before) / steps);
        let (velocity, gap) = (ship.velocity.linear / STEPS_PER_SECOND, here.distance(there) - keep_out);

        let had_arrived = ship.approach.has_arrived && before.is_some();
        let is_slow = velocity.length() < drift.length() + ARRIVAL_SPEED * ship.flight.max_velocity;
        ship.approach.has_arrived = gap <= range && (had_arrived || is_slow);
        if ship.approach.has_arrived && !had_arrived {
            arrivals.write(Arrived { ship: entity, target });
        }
        if ship.approach.has_arrived && drift == Vec2::ZERO {
            *ship.controls = FlightControls { brake: true, ..default() };
            continue;
        }

        // From here on, lengths are those of a ship of the usual size.
        let scale = USUAL_RADIUS / radius;
        let is_in_the_way = |other: Entity| other != entity && host != Some(other);
        let hazards =
            circles.iter().filter(|(other, ..)| is_in_the_way(*other)).filter_map(|(other, circle, moving)| {
                let drift = moving.map_or(Vec2::ZERO, |moving| moving.linear / STEPS_PER_SECOND);
                Some(Hazard::body(
                    (position_of(other)? - here) * scale,
                    drift * scale,
                    (circle.sound_radius()? + radius) * scale,
                ))
            });
        let lead = (gap.max(0.0) / ship.flight.max_velocity).min(LONGEST_LEAD);
        let berth = Berth {
            speed: drift.length() * scale,
            cruise_clearance: CRUISE_CLEARANCE * USUAL_RADIUS,
            ..Berth::new((there + drift * lead - here) * scale, keep_out * scale, range * scale)
        };
        let flight = ship.flight.with(|flight| {
            for length in [&mut flight.thrust_step, &mut flight.max_thrust, &mut flight.max_velocity, &mut flight.brake]
            {
                *length *= scale;
            }
        });
        let state = FlightState { throttle: ship.state.throttle * scale, ..*ship.state };
        let craft = Craft::new(flight, state, velocity * scale);
        *ship.controls = ship.autopilot.steer(&craft, &berth, &hazards.collect::<Vec<_>>());
        // Close behind a moving target, it would creep up until they touched.
        ship.controls.thrust &= gap > range / 2.0;
        // The autopilot asks for one step's turn, and a longer tick would swing past.
        ship.controls.turn /= steps.max(1.0);
    }
}
