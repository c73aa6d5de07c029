//! What the mode on screen has the HUD say.

use super::Hint;
use crate::Palette;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::CargoHold;

/// What the HUD says this frame. Empty parts are hidden.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Readout {
    /// Top left: where the player is.
    pub title: String,
    /// Under the title.
    pub subtitle: String,
    /// The status panel's large number, in m/s.
    pub speed: Option<f32>,
    /// The status panel's other figure.
    pub corner: String,
    /// The status panel's bars; up to four.
    pub gauges: Vec<Gauge>,
    /// The keys that matter now.
    pub hints: Vec<Hint>,
    /// Whether the prompt is hidden, because something else has the keys.
    pub muted: bool,
}

/// A bar in the status panel.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// What it measures.
    pub name: String,
    /// How full it is, 0 to 1.
    pub share: f32,
    /// The same in words.
    pub value: String,
    /// Its colour.
    pub color: LinearRgba,
}

impl Gauge {
    /// A bar with its share as a percentage.
    pub fn percent(name: &str, share: f32, color: LinearRgba) -> Self {
        Self { name: name.into(), share, value: format!("{:.0}%", share * 100.0), color }
    }

    /// The bar for the hold.
    pub fn crates(content: &Content, hold: &CargoHold, palette: &Palette) -> Self {
        let (aboard, towed) = (hold.used() - hold.in_tow(), hold.in_tow());
        let value = if towed > 0 { format!("{aboard}+{towed}") } else { format!("{aboard}/{}", hold.capacity()) };
        let share = aboard as f32 / hold.capacity().max(1) as f32;
        Self { name: content.text("hud.cargo").into(), share, value, color: palette.player }
    }
}
