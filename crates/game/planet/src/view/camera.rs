//! The chase camera, and its descent from orbit.

use super::Sight;
use super::arrival::Arrival;
use super::materials::SUN_LIFT;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use farhaul_content::{Action, Surface};
use farhaul_core::{Attention, Mode};
use farhaul_draw::{Layer, Orbit, Screen, Shot, SolidCamera, Stage, ZoomInput};
use farhaul_globe::FollowCamera;
use farhaul_math::{lerp, smoothstep, wrap};
use farhaul_terrain::Spherical;
use std::sync::{Arc, Weak};

/// Metres. The sky is painted just inside it.
pub(super) const FAR: f32 = 4000.0;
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

/// Metres: behind the rover, above it, and the height on it that is looked at.
const CHASE: [f32; 3] = [11.5, 11.8, 4.7];
/// Seconds to come down once a pad is chosen, and how quickly the view from orbit turns, a second.
const DESCENT: f32 = 1.7;
const SURVEY_RATE: f32 = 3.0;
/// Radians that the view from orbit looks below the centre, to leave room for the choice of pads.
const SURVEY_DIP: f32 = 0.11;

/// Where the planet is seen from.
#[derive(Resource, Default)]
pub struct GlobeCamera {
    pub(super) transform: Transform,
    /// Pixels from the middle of the screen to a point one metre aside and one ahead.
    pub(super) focal_length: f32,
    chase: FollowCamera,
    following: Weak<Surface>,
    /// The way from the centre that it looks down from in orbit, and how far it has come down since, 0 to 1.
    overhead: Vec3,
    descent: f32,
}

impl GlobeCamera {
    /// Where a point is drawn, if it is in front of the camera.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.transform.rotation.inverse() * (point - self.transform.translation);
        (seen.z < -NEAREST).then(|| seen.truncate() * self.focal_length / -seen.z)
    }

    /// How far it has come down from orbit, 0 to 1.
    pub(super) fn descent(&self) -> f32 {
        self.descent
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
    arrival: Res<Arrival>,
) {
    let ([position, forward, _], surface, elapsed) = (sight.pose, &sight.surface, time.delta_secs().min(LONGEST_FRAME));
    if !Weak::ptr_eq(&camera.following, &Arc::downgrade(&sight.natural)) {
        (camera.chase, camera.following) = (default(), Arc::downgrade(&sight.natural));
        [camera.chase.behind, camera.chase.above, camera.chase.gaze] = CHASE;
        (camera.overhead, camera.descent) = (surface.pad.normalize(), stage.arrival());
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

    // The disc in space is seen from over the first pad, so the view begins and ends there.
    let (first_pad, overlook) = (surface.pad.normalize(), arrival.overlook().filter(|_| stage.mode() == Mode::Planet));
    let wanted = if camera.descent == 1.0 { Some(first_pad) } else { overlook };
    camera.overhead =
        camera.overhead.slerp(wanted.unwrap_or(camera.overhead), (SURVEY_RATE * elapsed).min(1.0)).normalize();
    camera.descent =
        if arrival.is_surveying() { 0.0 } else { (camera.descent + elapsed / DESCENT).min(stage.arrival()) };
    // With reduced motion the stage arrives at once, behind a fade.
    if stage.arrival() == 1.0 && camera.overhead.distance(first_pad) < 0.01 && !arrival.is_surveying() {
        camera.descent = 1.0;
    }
    let (overhead, north) = (camera.overhead, -Spherical::from_cartesian(camera.overhead).south());
    let mut far = Transform::from_translation(overhead * Orbit::radius(&surface.planet) * Orbit::DISTANCE)
        .looking_at(Vec3::ZERO, north);
    far.rotate_local_x(-SURVEY_DIP * smoothstep(0.0, 0.3, overhead.distance(first_pad)));
    let (descent, swing) = (smoothstep(0.0, 1.0, camera.descent), smoothstep(TILT_BEGINS, 1.0, camera.descent));
    let distance = lerp(far.translation.length(), close.translation.length(), 1.0 - (1.0 - descent).powf(FLARE));
    let eye = overhead.slerp(close.translation.normalize(), swing) * distance;
    camera.transform =
        Transform::from_translation(eye).with_rotation(far.rotation.slerp(close.rotation, swing * swing));
    camera.focal_length = screen.size.y / 2.0 / (Orbit::FIELD_OF_VIEW / 2.0).tan();
}

pub(super) fn shoot(camera: Res<GlobeCamera>, sight: Res<Sight>, stage: Res<Stage>, mut solid: ResMut<SolidCamera>) {
    // The same lifted direction that planet.wgsl lights the ground from.
    let mut shot = Shot::new(camera.transform, Orbit::FIELD_OF_VIEW, sight.sun + sight.pose[0].normalize() * SUN_LIFT);
    (shot.range.1, shot.layer, shot.opacity) = (FAR, Layer::Effects, stage.globe());
    solid.take(shot);
}
