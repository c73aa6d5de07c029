//! The order of drawing.

use bevy::prelude::*;

/// The stages of a frame's drawing in `Update`, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewSet {
    /// Afterwards [`Screen`](crate::Screen) and [`Stage`](crate::Stage) are current, and the canvases, tags
    /// and readout are empty.
    Begin,
    /// Afterwards every camera is where this frame is seen from.
    Camera,
    /// Views paint the world, and fill in the [`Readout`](crate::Readout).
    World,
    /// Markers, maps and debug overlays go on top.
    Overlay,
    /// The title, pause and settings menus, which come before any other page.
    Menus,
    /// Shops, dialogue, the journal and the map.
    Screens,
    /// Afterwards the page that won is laid out, and the game is paused if anything asked for that.
    Page,
    /// What was painted becomes meshes, text and UI.
    Show,
}
