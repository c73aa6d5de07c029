//! The symbol for each kind of place, shared by the radar and the map. Each has its own shape.

use bevy::prelude::*;
use farhaul_content::{Content, Subject};
use farhaul_core::{Place, PlaceKind};
use farhaul_draw::{Canvas, Palette, linear};
use farhaul_math::nose;

/// The length of one bracket.
const BRACKET_TURNS: f32 = 0.06;

pub(crate) fn paint_symbol(
    canvas: &mut Canvas,
    place: &Place,
    at: Vec2,
    size: f32,
    catalog: &Content,
    palette: &Palette,
) {
    match (place.subject(), &place.kind) {
        (_, PlaceKind::Sun(sun)) => {
            let color = catalog.get(sun).map_or(palette.text, |sun| linear(sun.color));
            canvas.disc(at, size, color);
            for ray in (0..8).map(|ray| nose(ray as f32 / 8.0) * size) {
                canvas.line(at + ray * 1.35, at + ray * 1.9, size * 0.25, color);
            }
        }
        (Subject::Station, _) => canvas.ring(at, size * 0.85, size * 0.42, palette.info),
        (Subject::Planet, _) => canvas.disc(at, size * 1.15, palette.gain),
        (Subject::Belt, _) => {
            (0..3).for_each(|rock| canvas.disc(at + nose(rock as f32 / 3.0) * size * 0.7, size * 0.38, palette.quiet))
        }
        _ => {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)] {
                canvas.line(at - arm * size * 0.8, at + arm * size * 0.8, size * 0.38, palette.text);
            }
        }
    }
}

/// Four short arcs round a point. The first is centred on the heading `first`, in turns.
pub(crate) fn paint_brackets(canvas: &mut Canvas, at: Vec2, radius: f32, first: f32, width: f32, color: LinearRgba) {
    for quarter in [0.0, 0.25, 0.5, 0.75] {
        canvas.arc(at, radius, width, first + quarter - BRACKET_TURNS / 2.0, BRACKET_TURNS, color);
    }
}
