//! The camera on foot: it follows the player, zooms, and turns a click into a place to walk to.

use crate::layout::Layout;
use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_core::{Attention, Avatar, Clock, Mode, Order};
use farhaul_draw::{Lens, Screen, Stage, ViewSet, ZoomInput, showing};
use farhaul_math::{lerp, smoothstep};
use std::sync::Arc;

/// The usual zoom, and the furthest and closest.
const ZOOM: f32 = 2.35;
const ZOOM_LIMITS: (f32, f32) = (1.2, 4.5);
/// Multiplies the zoom at the airlock, from which the camera closes in.
const ARRIVING_ZOOM: f32 = 0.55;
/// The decay rate, a second, with which it catches up with the player.
const EASING: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    let lens = Screen::default().lens(ZOOM);
    app.insert_resource(InteriorCamera { centre: Vec2::ZERO, lens, zoom: ZOOM, layout: None })
        .add_systems(Update, (follow, click.run_if(showing(Mode::Station))).chain().in_set(ViewSet::Camera));
}

/// What part of the interior is on screen.
#[derive(Resource)]
pub struct InteriorCamera {
    centre: Vec2,
    pub(super) lens: Lens,
    zoom: f32,
    /// Kept after launch, until the view has faded out.
    pub(super) layout: Option<Arc<Layout>>,
}

impl InteriorCamera {
    /// Where a point of the interior is drawn.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.lens.to_screen(point - self.centre)
    }

    /// Where a person is drawn, between their last two steps.
    pub(super) fn place_of(&self, walker: &Walker, clock: &Clock) -> Vec2 {
        self.to_screen(walker.previous.lerp(walker.position, clock.blend()))
    }

    /// The point of the interior under a pixel.
    pub fn to_interior(&self, pixel: Vec2) -> Vec2 {
        self.centre + self.lens.to_game(pixel)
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
        let at = player.previous.lerp(player.position, clock.blend());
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
}

fn click(
    buttons: Res<ButtonInput<MouseButton>>,
    screen: Res<Screen>,
    camera: Res<InteriorCamera>,
    attention: Res<Attention>,
    mut orders: MessageWriter<Order>,
) {
    if let Some(cursor) = screen.cursor.filter(|_| buttons.just_pressed(MouseButton::Left) && !attention.on_menu) {
        orders.write(Order::WalkTo(camera.to_interior(cursor)));
    }
}
