//! The player's side of config/: settings and colours.

use crate::{Language, Rgb};
use farhaul_loader::{At, Check, record};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How steps are fitted to frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Pacing {
    /// Steps follow real time, and drawing interpolates between the last two.
    Smooth,
    /// One step a frame with no interpolation, on displays near 60 Hz with `vsync` and no lower limit; else `Smooth`.
    Steady,
}

impl Check for Pacing {}

/// How much the graphics card is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Graphics {
    /// `Low` on a software renderer, and otherwise `High`. Below 28 frames a second it draws 3D at a smaller scale.
    Auto,
    /// Planets are drawn at a reduced scale under a sharp HUD.
    Low,
    /// Planets are drawn at full scale, with MSAA and shadows.
    High,
}

impl Check for Graphics {}

record! {
    /// config/settings.ron.
    Settings with defaults {
        /// The version of this file's format.
        format: u32 [1, 1] = 1,
        /// The window's width and height when it opens, before the desktop's scaling. It shrinks to fit the screen.
        window: Vec2 [240, 16384] = Vec2::new(1280.0, 720.0),
        /// Whether the window fills the screen.
        fullscreen: bool = false,
        /// The most frames a second, if there is a limit.
        frame_limit: Option<u32> [15, 1000] = None,
        /// Multiplies the size of text and panels, as far as they fit. It follows the window if left out.
        ui_scale: Option<f32> [0.75, 3] = None,
        /// Whether cameras keep still where they can, and changes of mode are brief.
        reduced_motion: bool = false,
        /// Whether flashes and flicker are left out.
        reduced_flashes: bool = false,
        /// How much hits and blasts shake the camera.
        shake: f32 [0, 1] = 1.0,
        /// How many sparks and fragments fly.
        debris: f32 [0, 1] = 1.0,
        /// Whether the theme's `safe` colours are used.
        safe_colors: bool = false,
        /// Whether straps always hold, and holding thrust drives the rover to the marker. No bonus is paid for time.
        assist: bool = false,
        /// The share of a stick's travel that does nothing.
        dead_zone: f32 [0, 0.9] = 0.2,
        /// Whether the game pauses when its window loses the focus.
        pause_unfocused: bool = true,
        /// The ids of installed mods that are switched off.
        mods_off: Vec<String> = Vec::new(),
        /// The ids of installed mods in the order that they load, before any others. A mod's `needs`, `after` and `before` still hold.
        mod_order: Vec<String> = Vec::new(),
        /// The language of the game's text, as a tag such as `"de"`. It follows the system's if left out.
        language: Option<String> = None,
        /// Whether frames wait for the display.
        vsync: bool = true,
        /// How steps are fitted to frames.
        pacing: Pacing = Pacing::Smooth,
        /// Whether spare room shows bars rather than more world.
        letterbox: bool = false,
        /// Whether drawing is rounded to whole pixels.
        pixel_snap: bool = false,
        /// The graphics preset.
        graphics: Graphics = Graphics::Auto,
        /// The scale that stations and planets are drawn at on the low preset.
        low_scale: f32 [0.25, 1] = 0.65,
        /// The volume of everything.
        volume: f32 [0, 1] = 0.8,
        /// The volume of engines, weapons, footsteps and the interface.
        effects_volume: f32 [0, 1] = 1.0,
        /// The volume of music.
        music_volume: f32 [0, 1] = 0.6,
    } then check_language
}

impl Settings {
    fn check_language(&self, at: &At) {
        if let Some(Err(cause)) = self.language.as_deref().map(str::parse::<Language>) {
            at.field("language").advise(cause, "write a tag, or leave it out to follow the system");
        }
    }
}

record! {
    /// config/theme.ron: the colours that carry meaning.
    Theme {
        /// The version of this file's format.
        format: u32 [1, 1] = 1,
        /// Empty space.
        space: Rgb,
        /// Panels.
        panel: Rgb,
        /// Text.
        text: Rgb,
        /// Quiet text.
        quiet: Rgb,
        /// The player and the objective.
        player: Rgb,
        /// Information.
        info: Rgb,
        /// Gain.
        gain: Rgb,
        /// Danger.
        danger: Rgb,
        /// What replaces the last four for players who confuse red with green.
        safe: SafeColors,
    }
}

record! {
    /// Colours that differ in lightness as well as hue.
    SafeColors {
        /// The player and the objective.
        player: Rgb,
        /// Information.
        info: Rgb,
        /// Gain.
        gain: Rgb,
        /// Danger.
        danger: Rgb,
    }
}
