//! The camera in space: it follows the ship, looks ahead and zooms.
//!
//! Bevy's camera never moves. Everything is drawn at its distance from [`SpaceCamera::centre`], which is
//! as precise anywhere as at the origin, so the floating origin cannot show.

use crate::{Lens, Orbit, Screen, Stage, Tags, ViewSet, showing};
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Attention, Body, Clock, Drive, Hull, LOOK_AHEAD, Mode, Options, Player, PreviousPose};
use farhaul_math::{Position, lerp};

/// Steps of travel that the camera leads the ship by.
const LEAD_STEPS: f32 = 24.0;
const CLOSEST_ZOOM: f32 = 2.5;
/// Multiplies the zoom at full cruise.
const CRUISE_ZOOM: f32 = 0.72;
/// Pixels that labels keep from the player's ship.
const SHIP_CLEARANCE: f32 = 8.0;
/// Decay rates, a second, with which the zoom and the lead catch up.
const ZOOM_EASING: f32 = 6.0;
const LEAD_EASING: f32 = 2.5;
/// The logarithm of the zoom that a key gives in a second, and that one notch of the wheel gives.
const KEY_ZOOM: f32 = 1.4;
const NOTCH_ZOOM: f32 = 0.14;

pub(crate) fn plugin(app: &mut App) {
    let lens = Screen::default().lens(1.0);
    app.insert_resource(SpaceCamera { centre: default(), lens, zoom: 1.0, eased_zoom: 1.0, lead: Vec2::ZERO })
        .add_systems(Update, (follow, keep_ship_clear.run_if(showing(Mode::Space))).chain().in_set(ViewSet::Camera));
}

/// What part of space is on screen.
#[derive(Resource, Debug)]
pub struct SpaceCamera {
    /// The point in the middle of the window.
    pub centre: Position,
    /// The mapping to pixels.
    pub lens: Lens,
    /// The zoom that the player has asked for.
    pub zoom: f32,
    eased_zoom: f32,
    lead: Vec2,
}

impl SpaceCamera {
    /// Where a position is drawn.
    pub fn to_screen(&self, position: Position) -> Vec2 {
        self.lens.to_screen(position - self.centre)
    }

    /// Where a position is drawn, if anything within `radius` units of it can be seen.
    pub fn sees(&self, position: Position, radius: f32) -> Option<Vec2> {
        Some(self.to_screen(position)).filter(|&at| self.lens.shows(at, radius))
    }
}

/// The zoom keys and the mouse wheel.
#[derive(SystemParam)]
pub struct ZoomInput<'w> {
    actions: Res<'w, ButtonInput<Action>>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    time: Res<'w, Time<Real>>,
    screen: Res<'w, Screen>,
}

impl ZoomInput<'_> {
    /// What to multiply a zoom by this frame.
    pub fn factor(&self) -> f32 {
        let keys = f32::from(self.actions.pressed(Action::ZoomIn)) - f32::from(self.actions.pressed(Action::ZoomOut));
        /// Logical pixels of a trackpad's travel that count as a notch. It reports the screen's own.
        const NOTCH: f32 = 50.0;
        let is_wheel = self.scroll.unit == MouseScrollUnit::Line;
        let notches = self.scroll.delta.y / if is_wheel { 1.0 } else { NOTCH * self.screen.scale_factor() };
        (keys * KEY_ZOOM * self.time.delta_secs() + notches * NOTCH_ZOOM).exp()
    }
}

fn follow(
    mut camera: ResMut<SpaceCamera>,
    ship: Single<(&Body, &PreviousPose, &Drive), With<Player>>,
    zoom_input: ZoomInput,
    screen: Res<Screen>,
    stage: Res<Stage>,
    options: Res<Options>,
    attention: Res<Attention>,
    clock: Res<Clock>,
    time: Res<Time>,
) {
    let (body, previous, drive) = *ship;
    if stage.mode() == Mode::Space && !attention.on_menu {
        camera.zoom *= zoom_input.factor();
    }
    camera.zoom = camera.zoom.clamp(screen.widest_zoom(), CLOSEST_ZOOM);
    let motion = f32::from(!options.reduced_motion);
    let wanted = (camera.zoom * lerp(1.0, CRUISE_ZOOM, drive.spool * motion)).max(screen.widest_zoom());
    camera.eased_zoom.smooth_nudge(&wanted, ZOOM_EASING, time.delta_secs());
    let lead = (body.velocity * LEAD_STEPS * motion).clamp_length_max(LOOK_AHEAD / camera.eased_zoom.max(1.0));
    camera.lead.smooth_nudge(&lead, LEAD_EASING, time.delta_secs());

    let mut centre = previous.toward(body, clock.blend()).0 + camera.lead;
    let mut zoom = camera.eased_zoom;
    if let Some(place) = stage.place().filter(|_| !options.reduced_motion) {
        let lens = screen.lens(1.0);
        let close = Orbit::screen_share() * screen.size.y / (place.radius * lens.scale);
        centre += (place.position - centre) * stage.approach();
        zoom *= (close / zoom).powf(stage.approach());
    }
    (camera.centre, camera.lens) = (centre, screen.lens(zoom));
}

fn keep_ship_clear(
    ship: Single<(&Body, &PreviousPose, &Hull), With<Player>>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut tags: ResMut<Tags>,
) {
    let (body, previous, hull) = *ship;
    let at = camera.to_screen(previous.toward(body, clock.blend()).0);
    tags.keep_clear(Rect::from_center_half_size(at, Vec2::splat(hull.radius() * camera.lens.scale + SHIP_CLEARANCE)));
}
