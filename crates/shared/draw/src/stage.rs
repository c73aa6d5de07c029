//! Which mode is on screen. The simulation changes mode in one step; the view follows by a zoom and fade.

use crate::ViewSet;
use bevy::prelude::*;
use farhaul_core::{Attention, Began, Mode, Options, Place, Whereabouts};
use farhaul_math::{approach, inv_lerp, smoothstep};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Seconds.
const DOCKING: f32 = 1.1;
const LANDING: f32 = 2.6;
/// The depth at which space gives way to an interior.
const AIRLOCK: f32 = 0.55;
/// The depths between which a planet's disc fades into its globe.
const CROSSFADE: (f32, f32) = (0.3, 0.38);
/// The depth either side of a change of picture over which the veil fades.
const VEIL_REACH: f32 = 0.3;
/// The depths between which a zoom is under way.
const ZOOMING: RangeInclusive<f32> = 0.05..=0.92;
/// Seconds. A stall must not skip the zoom.
const LONGEST_FRAME: f32 = 0.1;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, (begin.run_if(on_message::<Began>), follow).chain().in_set(ViewSet::Begin));
}

/// How far the view has gone from space into a station or planet.
#[derive(Resource, Debug, Default)]
pub struct Stage {
    /// Set while a planet's globe is being built; the zoom waits for it at the disc.
    pub waiting: bool,
    place: Option<Arc<Place>>,
    /// 0 in space, and 1 fully inside.
    depth: f32,
    /// Whether the zoom is hidden behind a fade, for reduced motion.
    is_veiled: bool,
}

impl Stage {
    /// The place that the view is in, or on its way into or out of.
    pub fn place(&self) -> Option<&Arc<Place>> {
        self.place.as_ref()
    }

    /// The mode whose world and HUD are on screen.
    pub fn mode(&self) -> Mode {
        if self.depth < self.threshold().1 { Mode::Space } else { self.port() }
    }

    /// How far the camera in space has closed on the place, 0 to 1.
    pub(crate) fn approach(&self) -> f32 {
        smoothstep(0.0, self.threshold().0, self.depth)
    }

    /// How far the camera inside has settled, 0 to 1.
    pub fn arrival(&self) -> f32 {
        let arrival = inv_lerp(self.threshold().1, 1.0, self.depth).max(0.0);
        if self.is_veiled { arrival.ceil() } else { arrival }
    }

    /// How opaque a planet's globe is over its disc, 0 to 1.
    pub fn globe(&self) -> f32 {
        smoothstep(CROSSFADE.0, CROSSFADE.1, self.depth)
    }

    /// Whether this mode is on screen with no zoom under way, so that markers are worth showing.
    pub fn settled_in(&self, mode: Mode) -> bool {
        self.mode() == mode && !ZOOMING.contains(&self.depth)
    }

    /// How opaque the fade is that hides the change from one mode's picture to the next, 0 to 1.
    pub(crate) fn veil(&self) -> f32 {
        let has_veil = self.port() == Mode::Station || self.is_veiled && self.place.is_some();
        let nearness = smoothstep(VEIL_REACH, 0.0, (self.depth - self.threshold().1).abs());
        if has_veil { 1.0 - (1.0 - nearness).powi(2) } else { 0.0 }
    }

    fn port(&self) -> Mode {
        self.place.as_ref().and_then(|place| place.port()).unwrap_or_default()
    }

    fn threshold(&self) -> (f32, f32) {
        if self.port() == Mode::Planet { CROSSFADE } else { (AIRLOCK, AIRLOCK) }
    }
}

/// A run condition: whether this mode's world and HUD are on screen.
pub fn showing(mode: Mode) -> impl Fn(Res<Stage>) -> bool + Clone {
    move |stage| stage.mode() == mode
}

/// A run condition: whether the player is in space, with no fade or menu over it.
pub fn flying(stage: Res<Stage>, attention: Res<Attention>) -> bool {
    stage.settled_in(Mode::Space) && !attention.on_menu
}

fn begin(mut stage: ResMut<Stage>, whereabouts: Res<Whereabouts>) {
    stage.place = whereabouts.place().cloned();
    stage.depth = f32::from(stage.place.is_some());
}

fn follow(mut stage: ResMut<Stage>, whereabouts: Res<Whereabouts>, options: Res<Options>, time: Res<Time<Real>>) {
    stage.is_veiled = options.reduced_motion;
    if stage.depth == 0.0 {
        stage.place = whereabouts.place().cloned();
    }
    let inward = whereabouts.place().zip(stage.place()).is_some_and(|(now, shown)| now.id == shown.id);
    let goal = if stage.waiting && inward { stage.depth.max(CROSSFADE.0) } else { f32::from(inward) };
    let seconds = if stage.port() == Mode::Planet && !stage.is_veiled { LANDING } else { DOCKING };
    stage.depth = approach(stage.depth, goal, time.delta_secs().min(LONGEST_FRAME) / seconds);
}
