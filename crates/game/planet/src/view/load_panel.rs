//! The load on the HUD: a box for each slot, as the stack stands, filled as far as its crate is whole.

use super::Sight;
use crate::haul::tray;
use bevy::prelude::*;
use farhaul_core::{CargoHold, Player};
use farhaul_draw::{Layer, Markers, Tag, Translated, linear};

/// Pixels, before the HUD's scale: from the window's bottom left corner to the panel's, its padding, and a slot.
const CORNER: Vec2 = Vec2::new(296.0, 64.0);
const PADDING: f32 = 9.0;
const SLOT: f32 = 19.0;
const CAPTION: f32 = 16.0;
/// The condition below which a slot is crossed out as well.
const SPOILT: f32 = 0.5;

pub(super) fn paint(
    sight: Res<Sight>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let (spec, crates) = (&sight.spec, Vec::from_iter(hold.on_rover()));
    if crates.is_empty() {
        return;
    }
    let (scale, palette) = (markers.screen.ui_scale(), *markers.palette);
    let grid = Vec2::new(spec.tray.layer().max(4) as f32, spec.tray.layers as f32) * SLOT;
    let size = (grid + 2.0 * PADDING + Vec2::Y * CAPTION) * scale;
    let spots = [CORNER, Vec2::new(20.0, 170.0)].map(|corner| corner * scale - markers.screen.size / 2.0);
    let Some(area) = markers.tags.claim(spots.map(|corner| Rect::from_corners(corner, corner + size)), &markers.screen)
    else {
        return;
    };
    let canvas = markers.painter.on(Layer::Overlay);
    canvas.rounded(area.center(), area.half_size(), 8.0 * scale, palette.panel.with_alpha(0.985));
    let (first, half) = (area.min + (PADDING + SLOT / 2.0) * scale, Vec2::splat((SLOT / 2.0 - 2.0) * scale));
    for slot in 0..spec.tray.most() as usize {
        let cell = Vec2::new((slot as u32 % spec.tray.layer()) as f32, tray::layer(spec, slot) as f32);
        let (middle, is_exposed) = (first + cell * SLOT * scale, tray::exposure(spec, slot) > 0);
        canvas.rounded(middle, half, 2.0 * scale, palette.quiet.with_alpha(if is_exposed { 0.04 } else { 0.12 }));
        let Some((it, commodity)) = crates.get(slot).and_then(|it| Some((it, catalog.get(&it.commodity)?))) else {
            continue;
        };
        canvas.rounded(middle, half, 2.0 * scale, palette.danger.with_alpha(0.35));
        canvas.rect(
            middle - half,
            middle - half + 2.0 * half * Vec2::new(1.0, it.wear.condition()),
            linear(commodity.color),
        );
        for slant in [half, half.with_x(-half.x)].into_iter().filter(|_| it.wear.condition() < SPOILT) {
            canvas.line(middle - slant, middle + slant, 2.0 * scale, palette.danger);
        }
    }
    let mean = crates.iter().map(|it| it.wear.condition()).sum::<f32>() / crates.len() as f32;
    let words = catalog.say("hud.condition", &[("n", &(mean * 100.0).round())]);
    let color = if mean < catalog.tuning.haul.fair_wear { palette.danger } else { palette.text };
    markers.tags.push(Tag::detail(words, Vec2::new(area.center().x, area.max.y - (PADDING + 5.0) * scale), color));
}
