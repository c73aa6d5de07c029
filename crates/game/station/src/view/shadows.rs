//! Shadows on the floor for the low preset, which has no shadow maps.

use super::SUN;
use bevy::prelude::*;
use farhaul_draw::Sculpt;
use farhaul_math::nose;
use farhaul_nav::{Area, Polygon};

const SHADE: LinearRgba = LinearRgba::new(0.002, 0.002, 0.012, 0.3);
/// Units above the floor.
const HEIGHT: f32 = 0.6;
/// Only so many of the largest facets cast one, as joining them is the cost; and none of fewer square units than this.
const MOST_FACETS: usize = 5000;
const SMALLEST_FACET: f32 = 5.0;
/// A person's shadow: its corners, and the units from its middle to its side and to its end.
const BLOT_CORNERS: u32 = 8;
const BLOT: Vec2 = Vec2::new(11.0, 21.0);

/// All that the furniture and the walls cast on the deck, as one area so that it is nowhere twice as dark.
pub(super) fn cast(solids: [&Sculpt; 2], deck: &Area) -> Sculpt {
    let fallen = |corner: Vec3| corner.truncate() - SUN.truncate() * corner.z.max(0.0) / SUN.z;
    let lit = solids
        .into_iter()
        .flat_map(Sculpt::triangles)
        .filter(|(corners, normal, _)| normal.dot(SUN) > 0.0 && corners.iter().any(|it| it.z > 2.0 * HEIGHT));
    let facets = lit.map(|(corners, ..)| Polygon::new(corners.map(fallen).into()));
    let mut facets: Vec<_> = facets.map(|it| (it.signed_area().abs(), it)).filter(|it| it.0 > SMALLEST_FACET).collect();
    facets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut haze = Sculpt::default();
    for corners in Area::union(facets.iter().take(MOST_FACETS).map(|it| &it.1)).within(deck).triangles() {
        haze.face(&corners.map(|corner| corner.extend(HEIGHT)), SHADE);
    }
    haze
}

/// The shadow of someone who stands at a point.
pub(super) fn blot(haze: &mut Sculpt, at: Vec2) {
    let away = -SUN.truncate().normalize();
    let corners = (0..BLOT_CORNERS).map(|corner| nose(corner as f32 / BLOT_CORNERS as f32) * BLOT);
    let placed = |corner: Vec2| (at + away * (corner.y + BLOT.y - BLOT.x) + away.perp() * corner.x).extend(HEIGHT);
    haze.face(&Vec::from_iter(corners.map(placed)), SHADE);
}
