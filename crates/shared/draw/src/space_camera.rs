//! The camera in space: it follows the ship, looks ahead, frames a fight, and is shaken by it.
//!
//! Bevy's camera never moves. Everything is drawn at its distance from [`SpaceCamera::centre`], which is
//! as precise anywhere as at the origin, so the floating origin cannot show.

use crate::{Lens, Orbit, Screen, Stage, Tags, ViewSet, showing};
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{
    Armed, Attention, Body, Clock, Cue, Drive, Hull, LOOK_AHEAD, Lanes, Mode, Options, Passage, Player, PreviousPose,
};
use farhaul_math::{Bounds, Position, lerp, sin_t, smoothstep};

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
/// Units within which a foe is kept in view, and a beacon whose lane is opening.
const FIGHT_RANGE: f32 = 2100.0;
const BEACON_RANGE: f32 = 3000.0;
/// The share of the window that they and the ship are fitted into, the closest zoom for that, and its decay rate a second.
const FRAME: Vec2 = Vec2::new(0.74, 0.6);
const FIGHT_ZOOM: f32 = 1.55;
const FRAMING_EASING: f32 = 1.6;
/// Pixels at the hardest shake, its decay rate a second, and its rates a second across and up.
const SHAKE: f32 = 13.0;
const SHAKE_DECAY: f32 = 7.0;
const SHAKE_RATES: [f64; 2] = [17.0, 23.0];

pub(crate) fn plugin(app: &mut App) {
    let lens = Screen::default().lens(1.0);
    app.insert_resource(SpaceCamera {
        centre: default(),
        lens,
        zoom: 1.0,
        eased_zoom: 1.0,
        lead: Vec2::ZERO,
        framing: 1.0,
        shake: 0.0,
    })
    .add_systems(Update, (feel, follow, keep_ship_clear.run_if(showing(Mode::Space))).chain().in_set(ViewSet::Camera));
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
    /// Multiplies the zoom, to fit a fight.
    framing: f32,
    /// 0 to 1.
    shake: f32,
}

impl SpaceCamera {
    /// Where a position is drawn.
    pub fn to_screen(&self, position: Position) -> Vec2 {
        self.lens.to_screen(position - self.centre)
    }

    /// Units from the middle of the view to its corners.
    pub fn reach(&self) -> f32 {
        self.lens.to_game(self.lens.visible / 2.0).length()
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

fn feel(
    mut cues: MessageReader<Cue>,
    ship: Single<(&Body, &Hull), With<Player>>,
    time: Res<Time>,
    mut camera: ResMut<SpaceCamera>,
) {
    camera.shake.smooth_nudge(&0.0, SHAKE_DECAY, time.delta_secs());
    for cue in cues.read() {
        // How hard it shakes, and the units beyond the hull within which it does.
        let (force, reach) = match cue.occasion {
            Occasion::Impact => (1.0, 60.0),
            Occasion::HullHit => (0.55, 30.0),
            Occasion::ShieldHit => (0.3, 30.0),
            Occasion::NearMiss => (0.14, 200.0),
            Occasion::Explosion | Occasion::Thunder => (0.9, 1600.0),
            _ => continue,
        };
        let Some(at) = cue.at else { continue };
        let nearness = smoothstep(reach, 0.0, (at - ship.0.position).length() - ship.1.radius());
        camera.shake = camera.shake.max(force * cue.strength * nearness);
    }
}

fn follow(
    mut camera: ResMut<SpaceCamera>,
    ship: Single<(&Hull, &Body, &PreviousPose, &Drive, &Passage), With<Player>>,
    fighters: Query<(&Armed, &Hull, &Body)>,
    lanes: Res<Lanes>,
    zoom_input: ZoomInput,
    screen: Res<Screen>,
    stage: Res<Stage>,
    options: Res<Options>,
    attention: Res<Attention>,
    clock: Res<Clock>,
    time: Res<Time>,
) {
    let (hull, body, previous, drive, passage) = *ship;
    if stage.mode() == Mode::Space && !attention.on_menu {
        camera.zoom *= zoom_input.factor();
    }
    camera.zoom = camera.zoom.clamp(screen.widest_zoom(), CLOSEST_ZOOM);
    let motion = f32::from(!options.reduced_motion);
    let foes = fighters
        .iter()
        .filter(|(armed, ..)| armed.is_foe())
        .map(|(_, hull, foe)| (foe.position - body.position, hull.radius()));
    let beacons =
        lanes.iter().filter(|beacon| beacon.opened < 1.0).map(|beacon| (beacon.at - body.position, FIGHT_RANGE / 4.0));
    let subjects = foes
        .filter(|(at, radius)| at.length() < FIGHT_RANGE + radius)
        .chain(beacons.filter(|(at, _)| at.length() < BEACON_RANGE));
    let corners: Vec<_> =
        subjects.chain([(Vec2::ZERO, hull.radius())]).flat_map(|(at, radius)| [at - radius, at + radius]).collect();
    let (scene, share) = (Bounds::around(corners.iter().copied()), f32::from(corners.len() > 2) * (1.0 - drive.spool));
    // The camera cannot always go as far as the middle of it all, and then draws back further.
    let size = scene.size() + 2.0 * (scene.centre() - scene.centre().clamp_length_max(LOOK_AHEAD)).abs();
    let whole = screen.lens(1.0);
    // Reduced motion still draws back to show a foe, but never closes in.
    let fit = (whole.to_game(whole.visible) * FRAME / size).min_element().min(lerp(1.0, FIGHT_ZOOM, motion))
        / camera.zoom.max(1.0);
    camera.framing.smooth_nudge(&lerp(1.0, fit, share), FRAMING_EASING, time.delta_secs());
    let cruising = lerp(1.0, CRUISE_ZOOM / passage.pace.sqrt().max(CRUISE_ZOOM * 1.15), drive.spool * motion);
    let wanted = (camera.zoom * camera.framing * cruising).max(screen.widest_zoom());
    camera.eased_zoom.smooth_nudge(&wanted, ZOOM_EASING, time.delta_secs());
    let ahead = (body.velocity * LEAD_STEPS * motion).clamp_length_max(LOOK_AHEAD / camera.eased_zoom.max(1.0));
    let lead = ahead.lerp(scene.centre(), share).clamp_length_max(LOOK_AHEAD);
    camera.lead.smooth_nudge(&lead, LEAD_EASING, time.delta_secs());

    let mut centre = previous.toward(body, clock.blend()).0 + camera.lead;
    let mut zoom = camera.eased_zoom;
    if let Some(place) = stage.place().filter(|_| !options.reduced_motion) {
        let lens = screen.lens(1.0);
        let close = Orbit::screen_share() * screen.size.y / (place.radius * lens.scale);
        centre += (place.position - centre) * stage.approach();
        zoom *= (close / zoom).powf(stage.approach());
    }
    let shake = Vec2::from(SHAKE_RATES.map(|rate| sin_t((clock.seconds() * rate).fract() as f32)))
        * SHAKE
        * camera.shake
        * options.shake
        * motion;
    camera.lens = screen.lens(zoom);
    camera.centre = centre + camera.lens.to_game(shake * screen.ui_scale());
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
