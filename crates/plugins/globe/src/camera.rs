//! A camera that follows with the local up.

use crate::globe::Globe;
use crate::shape::{not_negative, positive};
use crate::space::Space;
use crate::vehicle::VehicleState;
use bevy::prelude::*;
use farhaul_math::{TAU, lerp};
use farhaul_terrain::{Terrain, carry, tangent_toward};

/// Metres above the ground that the camera tries to keep, and that it never goes below.
const COMFORT: f32 = 3.5;
const FLOOR: f32 = 1.2;
/// Metres by which its line of sight clears the ground, at these shares of the way from the target.
const SIGHT_CLEARANCE: f32 = 0.5;
const SIGHT_SAMPLES: [f32; 4] = [0.2, 0.35, 0.5, 0.75];
/// How quickly it catches up, a second. Height is followed softly, so that bumps do not shake the view.
const PLACE_RATE: f32 = 9.0;
const HEIGHT_RATE: f32 = 5.0;
const SWING_RATE: f32 = 3.2;
const LIFT_RATE: f32 = 4.0;

/// Keeps its entity behind and above another child of the same [`Globe`], and out of the ground.
///
/// It carries its frame along, so it cannot flip at a pole.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct FollowCamera {
    /// What it follows. It stays behind a vehicle, and keeps its own bearing for anything else.
    #[entities]
    pub target: Entity,
    /// Metres behind the target.
    pub behind: f32,
    /// Metres above it.
    pub above: f32,
    /// Metres above the target that it looks at.
    pub gaze: f32,
    /// Divides those three.
    pub zoom: f32,
    /// Turns round the target.
    pub orbit: f32,
    trail: Option<Trail>,
}

/// Where the camera has caught up to.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
struct Trail {
    anchor: Vec3,
    /// Level.
    forward: Vec3,
    /// Extra metres of height, to clear a hill.
    lift: f32,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self::new(Entity::PLACEHOLDER)
    }
}

impl FollowCamera {
    /// Follows this entity.
    pub fn new(target: Entity) -> Self {
        Self { target, behind: 16.5, above: 13.5, gaze: 3.0, zoom: 1.0, orbit: 0.0, trail: None }
    }

    /// The same with some settings changed: `FollowCamera::new(rover).with(|camera| camera.zoom = 2.0)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Follows for some seconds, and gives the camera's pose. Call it yourself to follow a pose that you interpolate.
    /// With no `forward` to get behind, it keeps its bearing.
    pub fn follow(&mut self, terrain: &Terrain, position: Vec3, forward: Option<Vec3>, seconds: f32) -> Transform {
        let forward = forward.or(self.trail.map(|trail| trail.forward)).unwrap_or(Vec3::NEG_Z);
        let start = Trail { anchor: position, forward: tangent_toward(position, forward), lift: 0.0 };
        let trail = self.trail.get_or_insert(start);
        let ease = |rate: f32| 1.0 - ops::exp(-rate * seconds);
        let before = trail.anchor.normalize();
        let up = before.slerp(position.normalize(), ease(PLACE_RATE)).normalize();
        trail.anchor = up * lerp(trail.anchor.length(), position.length(), ease(HEIGHT_RATE));
        trail.forward = carry(trail.forward, before, up).reject_from_normalized(up).normalize();
        let swing = ops::atan2(trail.forward.cross(forward).dot(up), trail.forward.dot(forward));
        trail.forward = Quat::from_axis_angle(up, swing * ease(SWING_RATE)) * trail.forward;

        let back = Quat::from_axis_angle(up, self.orbit * TAU) * -trail.forward;
        let mut eye = trail.anchor + (back * self.behind + up * self.above) / self.zoom;
        let shortfall = |point: Vec3, room: f32| terrain.radius_at(point) + room - point.length();
        let hiding =
            SIGHT_SAMPLES.map(|share| shortfall((trail.anchor + up).lerp(eye, share), SIGHT_CLEARANCE) / share);
        let blocked = hiding.into_iter().fold(shortfall(eye, COMFORT), f32::max);
        trail.lift = lerp(trail.lift, blocked.max(0.0), ease(LIFT_RATE));
        eye += eye.normalize() * trail.lift.max(shortfall(eye, FLOOR));
        Transform::from_translation(eye).looking_at(trail.anchor + up * self.gaze / self.zoom, up)
    }

    fn check(&self) -> Result<(), String> {
        positive([("behind", self.behind), ("zoom", self.zoom)])?;
        not_negative([("above", self.above.abs()), ("gaze", self.gaze.abs()), ("orbit", self.orbit.abs())])
    }
}

pub(crate) fn follow(
    mut cameras: Query<(NameOrEntity, &mut FollowCamera, &mut Transform, Option<&ChildOf>)>,
    targets: Query<(&Transform, Option<&VehicleState>), Without<FollowCamera>>,
    globes: Query<(&Globe, &Space)>,
    time: Res<Time>,
) {
    for (name, mut camera, mut transform, parent) in &mut cameras {
        let planet = parent.and_then(|parent| globes.get(parent.parent()).ok());
        let planet = camera.check().and_then(|()| planet.ok_or("it is not the child of a `Globe`".into()));
        if let Err(fault) = &planet
            && camera.is_changed()
        {
            error!("{name} cannot follow: {fault}");
        }
        let (Ok((globe, space)), Ok((target, vehicle))) = (planet, targets.get(camera.target)) else { continue };
        if space.is_sound && target.translation.try_normalize().is_some() {
            let forward = vehicle.map(VehicleState::heading);
            *transform = camera.follow(globe.terrain(), target.translation, forward, time.delta_secs());
        }
    }
}
