//! The camera on foot: it follows the player, zooms, and turns a click into a place to walk to.

use super::labels::NamePlates;
use super::{METRE, SUN};
use crate::layout::Layout;
use crate::player::CLICK_RADIUS;
use crate::{Interior, Resident, Walker};
use bevy::prelude::*;
use farhaul_core::{Attention, Avatar, Clock, Mode, Order};
use farhaul_draw::{Figure, Lens, Palette, Screen, Shot, SolidCamera, Stage, Tags, ViewSet, ZoomInput, showing};
use farhaul_math::{lerp, smoothstep};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

/// The usual zoom, and the furthest and closest.
const ZOOM: f32 = 3.5;
const ZOOM_LIMITS: (f32, f32) = (1.4, 6.0);
/// Multiplies the zoom at the airlock, from which the camera closes in.
const ARRIVING_ZOOM: f32 = 0.55;
/// The decay rate, a second, with which it catches up with the player.
const EASING: f32 = 7.0;
/// Radians: down from level, and from the top of the view to its bottom.
pub(super) const PITCH: f32 = 0.9;
const FIELD_OF_VIEW: f32 = 0.56;
/// In distances from the eye to the player: the nearest and furthest drawn, and where shadows begin, coarsen and end.
const RANGE: (f32, f32) = (0.2, 8.0);
const SHADOWS: [f32; 3] = [0.68, 1.02, 1.45];

pub(super) fn plugin(app: &mut App) {
    let (screen, [centre, player]) = (Screen::default(), [Vec2::ZERO; 2]);
    let (lens, focal_length) = (screen.lens(ZOOM), focal_length(&screen));
    let in_view = (click, shoot).run_if(showing(Mode::Station));
    app.insert_resource(InteriorCamera { centre, player, lens, focal_length, zoom: ZOOM, layout: None })
        .add_systems(Update, (follow, in_view).chain().in_set(ViewSet::Camera));
}

/// The camera's rotation, which never changes.
pub(super) fn facing() -> Quat {
    Quat::from_rotation_x(FRAC_PI_2 - PITCH)
}

fn focal_length(screen: &Screen) -> f32 {
    screen.size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
}

/// What part of the interior is on screen. It is seen from above, at a slant.
#[derive(Resource)]
pub struct InteriorCamera {
    centre: Vec2,
    /// Where the player is drawn.
    pub(super) player: Vec2,
    /// Its scale holds at the middle of the screen.
    pub(super) lens: Lens,
    /// Pixels from the middle of the screen to a point that is as far aside as it is ahead.
    focal_length: f32,
    zoom: f32,
    /// Kept after launch, until the view has faded out.
    pub(super) layout: Option<Arc<Layout>>,
}

impl InteriorCamera {
    /// Where a point of the interior's floor is drawn.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.above(point, 0.0)
    }

    /// The same, for a point so many units over the floor.
    pub(super) fn above(&self, point: Vec2, height: f32) -> Vec2 {
        let seen = facing().inverse() * (point.extend(height) - self.eye());
        // What is behind the eye is far off the bottom of the screen.
        seen.truncate() * self.focal_length / (-seen.z).max(self.distance() * RANGE.0)
    }

    /// The pixels that someone covers, between their last two steps.
    pub(super) fn room_round(&self, walker: &Walker, clock: &Clock) -> Rect {
        let at = walker.drawn(clock);
        let (feet, head) = (self.to_screen(at), self.above(at, Figure::HEIGHT * METRE));
        Rect::from_corners(feet, head).inflate(METRE / 3.0 * self.lens.scale)
    }

    /// The point of the interior's floor under a pixel.
    pub fn to_interior(&self, pixel: Vec2) -> Vec2 {
        self.under(pixel, 0.0)
    }

    /// Whether a pixel is on someone.
    pub(super) fn is_on(&self, walker: &Walker, pixel: Vec2) -> bool {
        [0.0, METRE, 1.6 * METRE]
            .iter()
            .any(|&height| self.under(pixel, height).distance(walker.position) < CLICK_RADIUS)
    }

    fn under(&self, pixel: Vec2, height: f32) -> Vec2 {
        let (eye, ray) = (self.eye(), facing() * pixel.extend(-self.focal_length));
        (eye + ray * (eye.z - height) / (-ray.z).max(f32::EPSILON)).truncate()
    }

    fn distance(&self) -> f32 {
        self.focal_length / self.lens.scale
    }

    fn eye(&self) -> Vec3 {
        self.centre.extend(METRE) + facing() * Vec3::Z * self.distance()
    }
}

fn follow(
    mut camera: ResMut<InteriorCamera>,
    interior: Option<Res<Interior>>,
    player: Option<Single<&Walker, With<Avatar>>>,
    zoom_input: ZoomInput,
    screen: Res<Screen>,
    stage: Res<Stage>,
    clock: Res<Clock>,
    time: Res<Time>,
    attention: Res<Attention>,
) {
    if let (Some(interior), Some(player)) = (interior, player) {
        let at = player.drawn(&clock);
        camera.player = at;
        let last = camera.layout.replace(interior.layout.clone());
        if interior.is_added() || last.is_none_or(|last| last.place.id != interior.layout.place.id) {
            camera.centre = at;
        }
        camera.centre.smooth_nudge(&at, EASING, time.delta_secs());
    } else if stage.mode() != Mode::Station {
        camera.layout = None;
    }
    if stage.mode() == Mode::Station && !attention.on_menu {
        camera.zoom = (camera.zoom * zoom_input.factor()).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
    }
    // The second half of the curve: it starts at speed, and slows to a stop.
    let settled = smoothstep(-1.0, 1.0, stage.arrival()) * 2.0 - 1.0;
    camera.lens = screen.lens(camera.zoom * lerp(ARRIVING_ZOOM, 1.0, settled));
    camera.focal_length = focal_length(&screen);
}

fn shoot(camera: Res<InteriorCamera>, palette: Res<Palette>, mut solid: ResMut<SolidCamera>) {
    let (eye, distance) = (Transform::from_translation(camera.eye()).with_rotation(facing()), camera.distance());
    let mut shot = Shot::new(eye, FIELD_OF_VIEW, SUN);
    (shot.range, shot.shadows) = ((RANGE.0 * distance, RANGE.1 * distance), SHADOWS.map(|share| share * distance));
    shot.background = palette.space.mix(&palette.panel, 0.3);
    solid.take(shot);
}

fn click(
    people: Query<&Walker, With<Resident>>,
    tags: Res<Tags>,
    names: Res<NamePlates>,
    buttons: Res<ButtonInput<MouseButton>>,
    screen: Res<Screen>,
    camera: Res<InteriorCamera>,
    attention: Res<Attention>,
    mut orders: MessageWriter<Order>,
) {
    let is_clicked = buttons.just_pressed(MouseButton::Left) && !attention.on_menu;
    if let Some(cursor) = screen.cursor.filter(|&cursor| is_clicked && !tags.is_covered(cursor)) {
        let named = names.0.iter().find(|(area, _)| area.contains(cursor)).map(|(_, position)| *position);
        let under = people.iter().filter(|person| camera.is_on(person, cursor)).map(|person| person.position);
        // Of two in line, the nearer hides the other.
        let person = named.or(under.min_by(|a, b| a.y.total_cmp(&b.y)));
        orders.write(Order::WalkTo(person.unwrap_or(camera.to_interior(cursor))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_math::Rand;

    #[test]
    fn a_pixel_leads_back_to_the_floor_that_is_drawn_there() {
        let (rand, mut screen) = (&mut Rand::chacha(1), Screen::default());
        for _ in 0..500 {
            screen.size = Vec2::new(rand.between(300.0, 4000.0), rand.between(300.0, 2400.0));
            let (centre, zoom) = (rand.in_disc(2000.0), rand.between(ZOOM_LIMITS.0, ZOOM_LIMITS.1));
            let (lens, focal_length) = (screen.lens(zoom), focal_length(&screen));
            let camera = InteriorCamera { centre, player: centre, lens, focal_length, zoom, layout: None };
            let pixel = screen.size * (Vec2::new(rand.random(), rand.random()) - 0.5);
            assert!(camera.to_screen(camera.to_interior(pixel)).abs_diff_eq(pixel, 0.1));
            assert!(camera.above(centre + Vec2::X, METRE).abs_diff_eq(Vec2::X * lens.scale, 0.02));
        }
    }
}
