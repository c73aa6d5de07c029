//! The chase camera, and its descent from orbit.

use super::Sight;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use farhaul_content::{Action, Surface};
use farhaul_core::Mode;
use farhaul_draw::{Orbit, Screen, Stage, ZoomInput};
use farhaul_math::{TAU, lerp, smoothstep, wrap};
use farhaul_terrain::{Spherical, carry};
use std::sync::{Arc, Weak};

/// Metres behind and above the rover at zoom 1, and above it that the camera looks at.
const BEHIND: f32 = 16.5;
const ABOVE: f32 = 13.5;
const GAZE: f32 = 3.0;
const ZOOM_LIMITS: (f32, f32) = (0.35, 1.8);
/// Metres above the ground that the camera tries to keep, and that it never goes below.
const COMFORT: f32 = 3.5;
const FLOOR: f32 = 1.2;

/// Where the planet is seen from.
#[derive(Resource, Default)]
pub struct GlobeCamera {
    pub(super) transform: Transform,
    /// Pixels from the middle of the screen to a point one metre aside and one ahead.
    pub(super) focal_length: f32,
    chase: Chase,
    following: Weak<Surface>,
}

impl GlobeCamera {
    /// Where a point is drawn, if it is in front of the camera.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.transform.rotation.inverse() * (point - self.transform.translation);
        (seen.z < -0.1).then(|| seen.truncate() * self.focal_length / -seen.z)
    }

    /// The unit vector through a pixel.
    pub(super) fn through(&self, pixel: Vec2) -> Vec3 {
        self.transform.rotation * pixel.extend(-self.focal_length).normalize()
    }

    /// The angle at the planet's centre between the camera and its horizon.
    pub(super) fn horizon(&self, surface: &Surface) -> f32 {
        (surface.planet.radius / self.transform.translation.length()).min(1.0).acos()
    }

    /// Whether a point could show over the horizon, with `slack` radians to spare.
    pub(super) fn might_see(&self, surface: &Surface, point: Vec3, height: f32, slack: f32) -> bool {
        let own_horizon = (surface.planet.radius / (point.length() + height)).min(1.0).acos();
        point.angle_between(self.transform.translation) < self.horizon(surface) + own_horizon + slack
    }
}

/// Follows with the local up, and carries its frame along, so that it cannot flip at a pole.
#[derive(Default)]
pub(crate) struct Chase {
    anchor: Vec3,
    /// Level.
    forward: Vec3,
    /// Extra metres of height, to clear a hill.
    lift: f32,
    /// Turns round the rover.
    orbit: f32,
    zoom: f32,
}

impl Chase {
    pub(crate) fn behind(position: Vec3, forward: Vec3) -> Self {
        Self { anchor: position, forward: forward.reject_from(position).normalize(), lift: 0.0, orbit: 0.0, zoom: 1.0 }
    }

    pub(crate) fn follow(&mut self, surface: &Surface, position: Vec3, forward: Vec3, elapsed: f32) -> Transform {
        let (before, mut height) = (self.anchor.normalize(), self.anchor.length());
        let ease = |rate: f32| 1.0 - (-rate * elapsed).exp();
        // Height is followed more softly than the rest, so that bumps do not shake the view.
        height = lerp(height, position.length(), ease(5.0));
        let up = before.slerp(position.normalize(), ease(9.0)).normalize();
        self.anchor = up * height;
        self.forward = carry(self.forward, before, up).reject_from_normalized(up).normalize();
        let swing = self.forward.cross(forward).dot(up).atan2(self.forward.dot(forward));
        self.forward = Quat::from_axis_angle(up, swing * ease(3.2)) * self.forward;

        let back = Quat::from_axis_angle(up, self.orbit * TAU) * -self.forward;
        let mut eye = self.anchor + (back * BEHIND + up * ABOVE) / self.zoom;
        let shortfall = |point: Vec3, room: f32| surface.terrain.radius_at(point) + room - point.length();
        let blocked = shortfall(eye, COMFORT).max(2.0 * shortfall(eye.midpoint(self.anchor + up), 0.5));
        self.lift = lerp(self.lift, blocked.max(0.0), ease(4.0));
        eye += eye.normalize() * self.lift.max(shortfall(eye, FLOOR));
        Transform::from_translation(eye).looking_at(self.anchor + up * GAZE / self.zoom, up)
    }
}

pub(super) fn follow(
    mut camera: ResMut<GlobeCamera>,
    (sight, stage, screen): (Res<Sight>, Res<Stage>, Res<Screen>),
    (actions, buttons, mouse): (Res<ButtonInput<Action>>, Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>),
    zoom_input: ZoomInput,
    (time, attention): (Res<Time<Real>>, Res<farhaul_core::Attention>),
) {
    let ([position, forward, _], surface, elapsed) = (sight.pose, &sight.surface, time.delta_secs().min(0.25));
    if !Weak::ptr_eq(&camera.following, &Arc::downgrade(surface)) {
        (camera.chase, camera.following) = (Chase::behind(position, forward), Arc::downgrade(surface));
    }
    let chase = &mut camera.chase;
    if stage.mode() == Mode::Planet && !attention.on_menu {
        let keys = f32::from(actions.pressed(Action::OrbitRight)) - f32::from(actions.pressed(Action::OrbitLeft));
        let dragged = buttons.any_pressed([MouseButton::Left, MouseButton::Right]);
        chase.orbit =
            wrap(chase.orbit + keys * 0.35 * elapsed - f32::from(dragged) * mouse.delta.x / 1200.0, -0.5, 0.5);
        if keys == 0.0 && !dragged {
            // It swings back behind as the rover gets going.
            chase.orbit.smooth_nudge(&0.0, sight.rover.velocity.length() * 0.1, elapsed);
        }
        chase.zoom = (chase.zoom * zoom_input.factor()).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
    }
    let close = chase.follow(surface, position, forward, elapsed);

    let (overhead, north) = (surface.pad.normalize(), -Spherical::from_cartesian(surface.pad).south());
    let far = Transform::from_translation(overhead * Orbit::radius(&surface.planet) * Orbit::DISTANCE)
        .looking_at(Vec3::ZERO, north);
    let (descent, swing) = (smoothstep(0.0, 1.0, stage.arrival()), smoothstep(0.15, 1.0, stage.arrival()));
    let distance = lerp(far.translation.length(), close.translation.length(), 1.0 - (1.0 - descent).powf(1.6));
    let eye = overhead.slerp(close.translation.normalize(), swing) * distance;
    camera.transform =
        Transform::from_translation(eye).with_rotation(far.rotation.slerp(close.rotation, swing * swing));
    camera.focal_length = screen.size.y / 2.0 / (Orbit::FIELD_OF_VIEW / 2.0).tan();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{Drive, random_intent};

    #[test]
    fn the_camera_never_flips_shakes_or_enters_the_ground() {
        let mut rand = farhaul_math::Rand::chacha(1);
        for mut drive in Drive::on_generated_planets(12) {
            let mut chase = Chase::behind(drive.rover.position, drive.rover.forward());
            let mut last = chase.follow(&drive.surface, drive.rover.position, drive.rover.forward(), 0.0);
            for intent in (0..100).flat_map(|_| vec![random_intent(&mut rand); 40]) {
                drive.step(intent);
                let now = chase.follow(&drive.surface, drive.rover.position, drive.rover.forward(), 1.0 / 60.0);
                assert!(now.translation.length() > drive.surface.terrain.radius_at(now.translation) + 1.0);
                assert!(now.up().dot(now.translation.normalize()) > 0.3, "it flipped");
                assert!(
                    now.rotation.angle_between(last.rotation) < 0.06
                        && now.translation.distance(last.translation) < 1.0
                );
                last = now;
            }
        }
    }
}
