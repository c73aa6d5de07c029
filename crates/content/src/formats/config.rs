//! The player's side of config/: settings, keys and colours.

use crate::check::Check;
use crate::record::record;
use crate::{Action, Rgb};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How steps are fitted to frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Pacing {
    /// Steps follow real time, and drawing interpolates between the last two.
    Smooth,
    /// One step a frame with no interpolation, on displays near 60 Hz; `Smooth` on others.
    Steady,
}

impl Check for Pacing {}

/// How much the graphics card is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Graphics {
    /// `Low` on a software renderer, and otherwise `High`.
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
        /// The window's width and height when it opens, in pixels.
        window: Vec2 [240, 16384] = Vec2::new(1280.0, 720.0),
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
        /// The scale that planets are drawn at on the low preset.
        low_scale: f32 [0.25, 1] = 0.65,
        /// The volume of everything.
        volume: f32 [0, 1] = 0.8,
        /// The volume of engines, weapons, footsteps and the interface.
        effects_volume: f32 [0, 1] = 1.0,
        /// The volume of music.
        music_volume: f32 [0, 1] = 0.6,
    }
}

record! {
    /// config/keys.ron.
    Keys {
        /// The version of this file's format.
        format: u32 [1, 1] = 1,
        /// The keys for each action. The first is the one shown on screen.
        bindings: BTreeMap<Action, Vec<KeyName>>,
    }
}

/// A key by its position, with its name on a US keyboard, such as `"W"`, `"Space"` or `"ShiftLeft"`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct KeyName(String);

const NAMED_KEYS: &str = "ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace ShiftLeft \
    ShiftRight ControlLeft ControlRight AltLeft AltRight Minus Equal Comma Period Slash Semicolon Quote Backquote \
    Backslash BracketLeft BracketRight Insert Delete Home End PageUp PageDown NumpadAdd NumpadSubtract NumpadEnter \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

impl KeyName {
    /// Every key that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        ('A'..='Z').chain('0'..='9').map(String::from).chain(NAMED_KEYS.split(' ').map(String::from)).map(Self)
    }
    /// The name of the key in the W3C's list of key codes, which Bevy's `KeyCode` follows.
    pub fn code(&self) -> String {
        match self.0.as_bytes() {
            [b'A'..=b'Z'] => format!("Key{}", self.0),
            [b'0'..=b'9'] => format!("Digit{}", self.0),
            _ => self.0.clone(),
        }
    }

    /// What is printed on the key.
    pub fn label(&self) -> &str {
        match self.0.as_str() {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "Escape" => "Esc",
            "Minus" => "−",
            "Equal" => "+",
            name => name.trim_end_matches("Left").trim_end_matches("Right"),
        }
    }
}

impl TryFrom<String> for KeyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if Self::all().any(|key| key.0 == name) {
            Ok(Self(name))
        } else {
            let advice = crate::check::suggest(&name, NAMED_KEYS.split(' ')).unwrap_or_default();
            Err(format!("there is no key `{name}`; use a capital letter or a digit, or {advice}"))
        }
    }
}

impl From<KeyName> for String {
    fn from(key: KeyName) -> Self {
        key.0
    }
}

impl Check for KeyName {}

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
    }
}
