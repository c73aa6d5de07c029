//! The rover as the game, its saves and its views know it. `farhaul_globe` moves it.

use crate::driver::Bearing;
use crate::haul::tray;
use bevy::prelude::*;
use farhaul_content::Rover as Spec;
use farhaul_globe::{Globe, Motion, Vehicle, VehicleState};

/// Seconds in a step.
pub(crate) const STEP: f32 = 1.0 / farhaul_core::STEPS_PER_SECOND;
/// Metres from the deck to the roof of a cab.
const CAB_HEIGHT: f32 = 0.7;
/// Metres. No planet is this small.
const LEAST_RADIUS: f32 = 10.0;
/// The most that a body's nose and roof can be off square through rounding, as a cosine.
const SQUARE: f32 = 1e-4;

/// A rover. The player's also has an `Avatar`. Write `position` or `velocity` to move it.
#[derive(Component, Clone, Debug, serde::Serialize, serde::Deserialize)]
#[require(LastPose)]
pub struct Rover {
    /// From the planet's centre to the ground between its wheels, when they are down.
    pub position: Vec3,
    /// m/s.
    pub velocity: Vec3,
    /// Along its body. In a save of format 1 it is level instead.
    heading: Vec3,
    up: Vec3,
    /// Radians a second.
    #[serde(default)]
    spin: Vec3,
    /// Metres that the body has sunk on its springs.
    #[serde(default)]
    sag: f32,
    /// Seconds since the wheels last touched.
    air_time: f32,
    /// The [`Self::pose`] of one step ago, for drawing.
    pub(crate) previous: [Vec3; 3],
    /// From -1 at full left lock to 1 at full right.
    pub(crate) steer: f32,
    /// Metres that the wheels have rolled, wrapped to stay precise.
    pub(crate) rolled: f32,
    /// m/s sideways.
    pub(crate) slip: f32,
    /// 0 to 1.
    pub(crate) charge: f32,
    pub(crate) boosting: bool,
    /// At 1 it must be recalled.
    pub(crate) heat: f32,
    /// The same for the water in its motor.
    #[serde(default)]
    pub(crate) flood: f32,
}

/// A rover's pose as the last step left it, by which a change by hand is noticed.
#[derive(Component, Default)]
pub(crate) struct LastPose([Vec3; 3]);

/// The vehicle with a rover file's figures.
pub(crate) fn vehicle_of(spec: &Spec) -> Vehicle {
    Vehicle::default().with(|vehicle| {
        vehicle.wheelbase = spec.wheelbase;
        vehicle.track = spec.track;
        vehicle.wheel_radius = spec.wheel_radius;
        vehicle.suspension = spec.suspension;
        vehicle.deck_height = spec.tray.height;
        vehicle.cab = Vec2::new((vehicle.body_size().z - 2.0 * tray::bed(spec).1.y).max(0.0), CAB_HEIGHT);
        vehicle.mass = spec.mass;
        vehicle.top_speed = spec.top_speed;
        vehicle.reverse_speed = spec.reverse_speed;
        vehicle.acceleration = spec.acceleration;
        vehicle.braking = spec.braking;
        vehicle.grip = spec.grip;
        vehicle.steering = spec.steering;
        vehicle.boost = spec.boost;
        vehicle.jump = spec.jump;
        vehicle.air_control = spec.air_control;
    })
}

impl Rover {
    /// At rest on the ground under `point`.
    pub(crate) fn placed(globe: &Globe, vehicle: &Vehicle, point: Vec3, forward: Vec3) -> Self {
        let mut rover = Self {
            position: point,
            velocity: Vec3::ZERO,
            heading: forward,
            up: point,
            spin: Vec3::ZERO,
            sag: 0.0,
            air_time: 0.0,
            previous: default(),
            steer: 0.0,
            rolled: 0.0,
            slip: 0.0,
            charge: 1.0,
            boosting: false,
            heat: 0.0,
            flood: 0.0,
        };
        rover.take_pose(&vehicle.stand(globe, point, forward), vehicle, globe);
        rover.previous = rover.pose();
        rover
    }

    /// Puts it level on a platform that is moving.
    pub(crate) fn carry(&mut self, position: Vec3, forward: Vec3, velocity: Vec3) {
        (self.position, self.velocity, self.spin, self.sag) = (position, velocity, Vec3::ZERO, 0.0);
        (self.heading, self.up) = (farhaul_terrain::tangent_toward(position, forward), position.normalize());
    }

    /// The unit vector along its body.
    pub fn forward(&self) -> Vec3 {
        if self.heading.dot(self.up).abs() < SQUARE {
            return self.heading;
        }
        let zenith = self.position.normalize();
        (self.heading * zenith.dot(self.up) - zenith * self.heading.dot(self.up)).normalize_or(self.heading)
    }

    /// The unit vector through its roof: square to the ground on land, and against gravity in the air.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// Whether its wheels touch the ground.
    pub fn grounded(&self) -> bool {
        self.air_time == 0.0
    }

    /// Whether one that was read from a file could be driven.
    pub(crate) fn is_sound(&self) -> bool {
        let is_square = self.up.is_normalized() && self.forward().cross(self.up).is_normalized();
        self.position.length() >= LEAST_RADIUS + self.sag.abs() && is_square
    }

    /// Where the body is, and its forward and up. The point is a wheel's radius below the axles.
    pub(crate) fn pose(&self) -> [Vec3; 3] {
        [self.position - self.position.normalize_or_zero() * self.sag, self.forward(), self.up]
    }

    /// Its body's frame, whose origin is between the axles.
    pub(crate) fn frame(&self, spec: &Spec) -> Transform {
        let [base, forward, up] = self.pose();
        Transform::from_translation(base + up * spec.wheel_radius).looking_to(forward, up)
    }

    /// Radians a second.
    pub(crate) fn spin(&self) -> Vec3 {
        self.spin
    }

    pub(crate) fn bearing(&self) -> Bearing {
        Bearing {
            position: self.position,
            forward: self.forward(),
            velocity: self.velocity,
            is_grounded: self.grounded(),
        }
    }

    fn take_pose(&mut self, transform: &Transform, vehicle: &Vehicle, globe: &Globe) {
        (self.heading, self.up) = (*transform.forward(), *transform.up());
        let base = transform.translation - self.up * vehicle.wheel_radius;
        self.sag = (globe.terrain().radius_at(base) - base.length()).max(0.0);
        self.position = base + base.normalize() * self.sag;
    }
}

/// A rover that is bought, fitted or taken from a garage on a planet is driven from then on.
pub(crate) fn change_over(
    loadout: Single<Ref<farhaul_core::Loadout>, With<farhaul_core::Player>>,
    rover: Single<(&mut Rover, &mut Vehicle), With<farhaul_core::Avatar>>,
    catalog: Res<farhaul_core::Catalog>,
    mut landed: ResMut<crate::Landed>,
) {
    let spec = loadout.is_changed().then(|| loadout.built_rover(&catalog)).flatten();
    if let Some(spec) = spec.filter(|spec| *spec != *landed.spec) {
        let (mut rover, mut vehicle) = rover.into_inner();
        (landed.vehicle, landed.spec, landed.stack) = (vehicle_of(&spec), spec.into(), default());
        if *vehicle != landed.vehicle {
            (*rover, *vehicle) = (landed.rover_at(rover.position, rover.forward()), landed.vehicle);
        }
    }
}

/// Passes on whatever the game has changed since the last step.
pub(crate) fn hand_over(
    mut rovers: Query<(&mut Rover, &LastPose, &Vehicle, &mut Transform, &mut Motion, &mut VehicleState)>,
) {
    for (mut rover, last, vehicle, mut transform, mut motion, mut state) in &mut rovers {
        let pose @ [base, forward, up] = rover.pose();
        if pose != last.0 {
            *transform = Transform::from_translation(base + up * vehicle.wheel_radius).looking_to(forward, up);
            (state.steer, state.air_time, state.rolled) = (rover.steer, rover.air_time, rover.rolled);
        }
        motion.set_if_neq(Motion::new(rover.velocity, rover.spin));
        rover.previous = pose;
    }
}

pub(crate) fn take_back(
    mut rovers: Query<(&mut Rover, &mut LastPose, &Vehicle, &Transform, &Motion, &VehicleState, &ChildOf)>,
    globes: Query<&Globe>,
) {
    for (mut rover, mut last, vehicle, transform, motion, state, parent) in &mut rovers {
        let Ok(globe) = globes.get(parent.parent()) else { continue };
        rover.take_pose(transform, vehicle, globe);
        (rover.velocity, rover.spin) = (motion.linear, motion.angular);
        (rover.steer, rover.air_time, rover.rolled, rover.slip) =
            (state.steer, state.air_time, state.rolled, state.slip);
        last.0 = rover.pose();
    }
}
