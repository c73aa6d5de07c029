//! The chase camera, and its descent from orbit.

use super::Sight;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use farhaul_content::{Action, Surface};
use farhaul_core::{Attention, Mode};
use farhaul_draw::{Orbit, Screen, Stage, ZoomInput};
use farhaul_globe::FollowCamera;
use farhaul_math::{lerp, smoothstep, wrap};
use farhaul_terrain::Spherical;
use std::sync::{Arc, Weak};

const ZOOM_LIMITS: (f32, f32) = (0.35, 1.8);
/// Turns round the rover for a second of a key, and the pixels of dragging that make one.
const KEY_ORBIT: f32 = 0.35;
const PIXELS_A_TURN: f32 = 1200.0;
/// How quickly it swings back behind the rover, for each metre driven.
const SWING_BACK: f32 = 0.1;
/// Metres ahead of the camera within which nothing is drawn.
const NEAREST: f32 = 0.1;
/// The cosine of the tilt beyond which the rover is tumbling.
const UPRIGHT: f32 = 0.5;
/// Seconds. A longer frame is a stall.
const LONGEST_FRAME: f32 = 0.25;
/// The share of a landing after which the view tilts from overhead, and the power by which its fall slows.
const TILT_BEGINS: f32 = 0.15;
const FLARE: f32 = 1.6;

/// Where the planet is seen from.
#[derive(Resource, Default)]
pub struct GlobeCamera {
    pub(super) transform: Transform,
    /// Pixels from the middle of the screen to a point one metre aside and one ahead.
    pub(super) focal_length: f32,
    chase: FollowCamera,
    following: Weak<Surface>,
}

impl GlobeCamera {
    /// Where a point is drawn, if it is in front of the camera.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.transform.rotation.inverse() * (point - self.transform.translation);
        (seen.z < -NEAREST).then(|| seen.truncate() * self.focal_length / -seen.z)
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

/// How the player turns and zooms the view.
#[derive(SystemParam)]
pub(super) struct LookInput<'w> {
    actions: Res<'w, ButtonInput<Action>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    mouse: Res<'w, AccumulatedMouseMotion>,
}

impl LookInput<'_> {
    /// Turns round the rover, unless the player has let go.
    fn orbit(&self, seconds: f32) -> Option<f32> {
        let [left, right] = [Action::OrbitLeft, Action::OrbitRight].map(|key| f32::from(self.actions.pressed(key)));
        let is_dragged = self.buttons.any_pressed([MouseButton::Left, MouseButton::Right]);
        let dragged = f32::from(is_dragged) * self.mouse.delta.x / PIXELS_A_TURN;
        (left != right || is_dragged).then_some((right - left) * KEY_ORBIT * seconds - dragged)
    }
}

pub(super) fn follow(
    mut camera: ResMut<GlobeCamera>,
    sight: Res<Sight>,
    stage: Res<Stage>,
    screen: Res<Screen>,
    look_input: LookInput,
    zoom_input: ZoomInput,
    time: Res<Time<Real>>,
    attention: Res<Attention>,
) {
    let ([position, forward, _], surface, elapsed) = (sight.pose, &sight.surface, time.delta_secs().min(LONGEST_FRAME));
    if !Weak::ptr_eq(&camera.following, &Arc::downgrade(&sight.ground)) {
        (camera.chase, camera.following) = (default(), Arc::downgrade(&sight.ground));
    }
    let chase = &mut camera.chase;
    if stage.mode() == Mode::Planet && !attention.on_menu {
        match look_input.orbit(elapsed) {
            Some(turns) => chase.orbit = wrap(chase.orbit + turns, -0.5, 0.5),
            None => chase.orbit.smooth_nudge(&0.0, sight.rover.velocity.length() * SWING_BACK, elapsed),
        }
        chase.zoom = (chase.zoom * zoom_input.factor()).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
    }
    // While the rover tumbles, the view stays behind where it was going.
    let is_upright = sight.pose[2].dot(position.normalize()) > UPRIGHT;
    let close = chase.follow(&surface.terrain, position, is_upright.then_some(forward), elapsed);

    let (overhead, north) = (surface.pad.normalize(), -Spherical::from_cartesian(surface.pad).south());
    let far = Transform::from_translation(overhead * Orbit::radius(&surface.planet) * Orbit::DISTANCE)
        .looking_at(Vec3::ZERO, north);
    let (descent, swing) = (smoothstep(0.0, 1.0, stage.arrival()), smoothstep(TILT_BEGINS, 1.0, stage.arrival()));
    let distance = lerp(far.translation.length(), close.translation.length(), 1.0 - (1.0 - descent).powf(FLARE));
    let eye = overhead.slerp(close.translation.normalize(), swing) * distance;
    camera.transform =
        Transform::from_translation(eye).with_rotation(far.rotation.slerp(close.rotation, swing * swing));
    camera.focal_length = screen.size.y / 2.0 / (Orbit::FIELD_OF_VIEW / 2.0).tan();
}
