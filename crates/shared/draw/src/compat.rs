//! What earlier releases offered, and the game no longer uses.

use crate::labels::overlap;
use crate::{Canvas, Gauge, Palette, Pose, Tag, Tags, WorldLabel};
use bevy::color::LinearRgba;
use farhaul_content::{Content, Part};
use farhaul_core::Hold;

impl Canvas {
    /// A drawing's shadow.
    #[doc(hidden)]
    pub fn silhouette(&mut self, parts: &[Part], color: LinearRgba, pose: Pose) {
        self.art_with(&parts[..parts.len().min(1)], pose, |_, _| color, false);
    }
}

impl Gauge {
    /// How full the player's hold is.
    #[doc(hidden)]
    pub fn cargo(content: &Content, hold: &Hold, palette: &Palette) -> Self {
        Self::crates(content, hold.as_ref(), palette)
    }
}

impl Tags {
    /// Whether a name, and a detail under it, would be clear of the tags already on its layer.
    #[doc(hidden)]
    pub fn has_room_for(&self, name: &Tag, ui_scale: f32) -> bool {
        let label = WorldLabel::bare(&name.text, name.color, name.layer).with_detail(" ", name.color);
        let wanted = label.area_at(name.at, ui_scale).union(name.area(ui_scale));
        !self.iter().any(|other| other.layer == name.layer && overlap(wanted, other.area(ui_scale)))
    }
}
