//! The parts of a page that are looked for after it is built.

use bevy::prelude::*;

/// The largest sheet, and the least room round one, in pixels.
pub(super) const SHEET: Vec2 = Vec2::new(1120.0, 640.0);
pub(super) const MARGIN: f32 = 14.0;

/// Something on a page that the mouse can be on.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Button)]
pub(super) enum Target {
    Row(usize),
    Button(usize, usize),
    Arrow(usize, isize),
    Tab(usize),
    Back,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Focus {
    pub row: usize,
    pub button: usize,
}

/// Something that scrolls.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Pane {
    List,
    Details,
}

/// The row that has the focus.
#[derive(Component)]
pub(super) struct Focused;

/// The bar that shows how far a pane has scrolled.
#[derive(Component)]
pub(super) struct Thumb(pub Pane);

/// The room for a drawing.
#[derive(Component)]
pub(super) struct PictureSlot;
