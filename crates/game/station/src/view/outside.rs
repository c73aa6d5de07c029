//! The hull round the rooms, and space beneath it.

use super::floor::Paving;
use super::placed;
use super::scenery::Set;
use crate::layout::Layout;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::{Palette, Sculpt, linear, shaded, shining};
use farhaul_math::{Bounds, Rand, heading_toward, mix_text, nose};
use farhaul_nav::Area;

/// Units: from the floor down to the hull, from the rooms out to its rim, and from its top to its keel.
pub(super) const STEP_DOWN: f32 = 10.0;
const PLATING: f32 = 58.0;
const KEEL: f32 = 70.0;
/// Units from the rooms to the line that fittings stand on, and the least and the most between two of them.
const FITTING_LINE: f32 = 38.0;
const FITTING_GAPS: (f32, f32) = (140.0, 380.0);
/// Units: how far below the stars are, and how far beyond the station they reach.
const SKY_DEPTH: f32 = 900.0;
const SKY_MARGIN: Vec2 = Vec2::new(2400.0, 2000.0);
const STARS: u32 = 1500;
const STAR_RADII: (f32, f32) = (1.6, 4.0);

pub(super) fn build_hull(set: &mut Set, paving: &mut Paving, layout: &Layout, deck: &Area, content: &Content) {
    let (style, hull) = (&layout.culture.architecture, deck.grown(PLATING));
    paving.lay_unlit(&hull.minus(deck), -STEP_DOWN, linear(style.hull));
    set.skirt(&hull, (-KEEL, -STEP_DOWN), shaded(linear(style.hull), 0.8));
    let Some(fitting) = style.fitting.as_ref().and_then(|id| content.get(id)) else { return };
    let (rand, mut next) = (&mut Rand::xorshift(1), 0.0);
    for (from, to) in deck.grown(FITTING_LINE).outlines().flat_map(|line| Vec::from_iter(line.edges())) {
        while next < from.distance(to) {
            set.place(fitting, placed(from.move_towards(to, next).extend(-STEP_DOWN), heading_toward(to - from)));
            next += rand.between(FITTING_GAPS.0, FITTING_GAPS.1);
        }
        next -= from.distance(to);
    }
}

pub(super) fn stars(layout: &Layout, palette: &Palette) -> Sculpt {
    let mut sky = Sculpt::default();
    let rooms = Bounds::around(layout.map.floor().rooms().iter().flat_map(|room| room.points().iter().copied()));
    let (corner, size) = (rooms.min - SKY_MARGIN, rooms.size() + 2.0 * SKY_MARGIN);
    let rand = &mut Rand::chacha(mix_text(0, layout.place.id.as_str()));
    for _ in 0..STARS {
        let (at, brightness) = (corner + size * Vec2::new(rand.random(), rand.random()), rand.random().powi(3));
        let radius = STAR_RADII.0.lerp(STAR_RADII.1, brightness);
        let corners = [0.0, 0.75, 0.5, 0.25].map(|turns| (at + nose(turns) * radius).extend(1.0 - SKY_DEPTH));
        sky.face(&corners, shining(palette.quiet.mix(&palette.text, brightness) * (0.35 + 0.65 * brightness)));
    }
    sky
}
