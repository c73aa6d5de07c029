//! How time passes for what the player has to read or watch.

use bevy::prelude::*;
use farhaul_draw::{Frame, Menu};

/// Seconds. A stall must not use up the time to read.
const LONGEST_FRAME: f32 = 0.25;
/// An unhurried reader's pace.
const LETTERS_A_SECOND: f32 = 15.0;

pub(crate) fn seconds_to_read(text: &str) -> f32 {
    text.chars().count() as f32 / LETTERS_A_SECOND
}

/// The seconds that this frame counts for.
pub(crate) fn frame_seconds(time: &Time<Real>) -> f32 {
    time.delta_secs().min(LONGEST_FRAME)
}

/// Whether a page or the map fills the window.
pub(crate) fn is_page_up(menu: &Menu) -> bool {
    menu.on_screen().map_or(!menu.is_free(), |(page, _)| page.frame != Frame::Speech)
}
