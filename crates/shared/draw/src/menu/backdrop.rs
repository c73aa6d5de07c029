//! What lies behind a page. A sheet's background is painted rather than being a node, so that drawings can go on it.

use super::parts::{MARGIN, PictureSlot, SHEET};
use super::{Frame, Menu};
use crate::{Layer, Painter, Palette, Screen};
use bevy::prelude::*;

/// Pixels, before the HUD's scale.
const SHEET_CORNER: f32 = 12.0;
/// The shade behind the title screen's words: pixels from the left, and the opacity there.
const TITLE_SHADE: [(f32, f32); 3] = [(0.0, 0.97), (330.0, 0.9), (620.0, 0.0)];

pub(super) fn paint(
    slot: Query<(&ComputedNode, &UiGlobalTransform), With<PictureSlot>>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    mut menu: ResMut<Menu>,
    mut painter: ResMut<Painter>,
) {
    let (canvas, half, scale) = (painter.on(Layer::Menu), screen.size / 2.0, screen.ui_scale());
    match menu.page.as_ref().map(|page| page.frame) {
        Some(Frame::Sheet) => {
            let sheet = (SHEET * scale / 2.0).min(half - MARGIN * scale).max(Vec2::splat(SHEET_CORNER * scale));
            canvas.rounded(Vec2::ZERO, sheet + 1.0, SHEET_CORNER * scale, palette.panel.mix(&palette.quiet, 0.12));
            canvas.rounded(Vec2::ZERO, sheet, (SHEET_CORNER - 1.0) * scale, palette.panel);
        }
        Some(Frame::Board) => canvas.rect(-half, half, palette.space),
        Some(Frame::Dialog) => canvas.rect(-half, half, palette.space.with_alpha(0.8)),
        Some(Frame::Title) => canvas.sheet(3, 2, |x, y| {
            let (left, opacity) = TITLE_SHADE[x as usize];
            let at = Vec2::new(left * scale - half.x, [-half.y, half.y][y as usize]);
            (at, palette.space.with_alpha(opacity))
        }),
        _ => {}
    }
    let laid_out = slot.single().ok().map(|(node, transform)| screen.area_of(node, transform));
    menu.picture = laid_out.and_then(|rect| if rect.is_empty() { menu.picture } else { Some(rect) });
}
