//! The names that are painted on the floors.

use super::InteriorCamera;
use crate::Walker;
use crate::layout::Layout;
use bevy::prelude::*;
use farhaul_core::Mode;
use farhaul_draw::{Layer, Palette, Tag, Tags, ViewSet, showing};
use std::sync::{Arc, Weak};

/// Units: a letter of a sign, from one spot that is tried to the next, and what a sign keeps from the pad and the door.
const LETTER_WIDTH: f32 = 9.0;
const SIGN_STEP: f32 = 14.0;
const PAD_CLEARANCE: f32 = 16.0;
const ENTRANCE_CLEARANCE: f32 = 40.0;
/// Spots that are tried for a sign, each way from its room's middle.
const SIGN_TRIES: u8 = 12;
/// Half the width and the depth of the floor that someone covers, in units.
const COVERING: Vec2 = Vec2::new(12.0, 22.0);
/// Units from a sign to its shadow, along each axis.
const SHADOW: f32 = 0.7;
/// Units off the screen within which a sign is still shown.
const SIGN_MARGIN: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn show(
    people: Query<&Walker>,
    camera: Res<InteriorCamera>,
    palette: Res<Palette>,
    mut tags: ResMut<Tags>,
    mut found: Local<(Weak<Layout>, Vec<(String, Vec2)>)>,
) {
    let Some(layout) = &camera.layout else { return };
    if !found.0.ptr_eq(&Arc::downgrade(layout)) {
        *found = (Arc::downgrade(layout), signs(layout));
    }
    for (name, at) in found.1.iter().filter(|(_, at)| camera.lens.shows(camera.to_screen(*at), SIGN_MARGIN)) {
        // Words are drawn over the picture, so they fade as anyone comes to stand in front of them.
        let (middle, half) =
            (at - Vec2::Y * COVERING.y, Vec2::new(name.chars().count() as f32 * LETTER_WIDTH / 2.0, 0.0) + COVERING);
        let gaps = people.iter().map(|person| ((person.position - middle).abs() - half).max_element());
        let alpha = 0.85 * (gaps.fold(f32::MAX, f32::min) / COVERING.x).clamp(0.0, 1.0);
        // The shadow keeps it legible on a pale floor.
        for (layer, drop, color) in [(Layer::Places, SHADOW, palette.space), (Layer::Trails, 0.0, palette.text)] {
            let at = camera.to_screen(*at) + Vec2::new(drop, -drop) * camera.lens.scale;
            tags.push(Tag { layer, ..Tag::name(name, at, color.with_alpha(alpha)) });
        }
    }
}

/// A name goes as near to its room's middle as there is clear floor.
fn signs(layout: &Layout) -> Vec<(String, Vec2)> {
    let floor = layout.map.floor();
    let named = floor.rooms().iter().zip(&layout.station.rooms).filter(|(_, room)| !room.name.is_empty());
    named
        .filter_map(|(shape, room)| {
            let half = Vec2::X * room.name.chars().count() as f32 * LETTER_WIDTH / 2.0;
            let lifts = (0..SIGN_TRIES).flat_map(|step| [-SIGN_STEP, SIGN_STEP].map(|way| way * f32::from(step)));
            let spots = lifts.map(|lift| shape.bounds().centre() + Vec2::Y * lift);
            let mut clear = spots.filter(|&at| shape.contains(at) && floor.is_clear(at - half, at + half));
            let at = room.label.or_else(|| {
                clear.find(|at| {
                    at.distance(layout.berth) > layout.pad_radius + PAD_CLEARANCE
                        && at.distance(layout.station.entrance) > ENTRANCE_CLEARANCE
                })
            })?;
            Some((room.name.to_uppercase(), at))
        })
        .collect()
}
