//! What the frontier looks like.

mod currents;
mod lamp;
mod lanes;
mod path;
mod weather;

use bevy::prelude::*;
use farhaul_core::Mode;
use farhaul_draw::{Canvas, ViewSet, flying, showing};

pub(crate) fn plugin(app: &mut App) {
    let world =
        (lanes::paint, currents::paint, path::paint_wells, weather::paint_storms, weather::paint_flares, lamp::paint);
    let overlay = (path::paint, weather::warn, lanes::point_the_way, currents::label, lamp::fill_readout);
    app.add_systems(Update, world.chain().run_if(showing(Mode::Space)).in_set(ViewSet::World))
        .add_systems(Update, overlay.chain().run_if(flying).in_set(ViewSet::Overlay));
}

/// A soft band through points of the screen, each with its opacity. `profile` has the opacity at each pixel aside.
fn ribbon(canvas: &mut Canvas, points: &[(Vec2, f32)], profile: &[(f32, f32)], color: LinearRgba) {
    canvas.sheet(profile.len() as u32, points.len() as u32, |stop, index| {
        let (index, (aside, alpha)) = (index as usize, profile[stop as usize]);
        let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
        (points[index].0 + along.normalize_or_zero().perp() * aside, color.with_alpha(alpha * points[index].1))
    });
}

/// A number from 0 to 1 that is always the same for these two.
fn scatter(thing: u64, purpose: u64) -> f32 {
    (farhaul_math::mix([thing, purpose]) >> 40) as f32 / (1 << 24) as f32
}
