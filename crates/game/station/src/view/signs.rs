//! The names and pictures that are painted on floors and roofs.

use super::InteriorCamera;
use super::scenery::Set;
use crate::Walker;
use crate::layout::Layout;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Picture, Room};
use farhaul_core::Mode;
use farhaul_draw::{Layer, Palette, Tag, Tags, Translated, ViewSet, showing};
use farhaul_nav::Polygon;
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
/// Units: the most floor that a picture covers, and how far it is above what it is painted on.
const PICTURE_SIZE: Vec2 = Vec2::new(120.0, 72.0);
const PICTURE_HEIGHT: f32 = 0.3;
/// The shares of that which a picture on a floor is tried at.
const FLOOR_SHARES: [f32; 3] = [1.0, 0.7, 0.45];
/// The shares of a roof's width and length that a picture is tried at.
const ROOF_SHARES: [f32; 3] = [0.8, 0.6, 0.4];
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn show(
    people: Query<&Walker>,
    camera: Res<InteriorCamera>,
    palette: Res<Palette>,
    content: Res<Translated>,
    mut tags: ResMut<Tags>,
    mut found: Local<(Weak<Layout>, Vec<(String, Vec2)>)>,
) {
    let Some(layout) = &camera.layout else { return };
    if !found.0.ptr_eq(&Arc::downgrade(layout)) || palette.is_changed() {
        *found = (Arc::downgrade(layout), signs(layout, &content));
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

/// The names of the rooms that have no picture.
fn signs(layout: &Layout, content: &Content) -> Vec<(String, Vec2)> {
    let named = layout.rooms().filter(|(_, room)| !room.name.is_empty() && picture_in(layout, room).is_none());
    named
        .filter_map(|(shape, room)| {
            let name = content.shown(&room.name).to_uppercase();
            let half = Vec2::X * name.chars().count() as f32 * LETTER_WIDTH / 2.0;
            Some((name, spot(layout, shape, room, half)?))
        })
        .collect()
}

/// Paints each room's picture on its floor, as large as there is room for. One with no clear floor lies under the furniture.
pub(super) fn paint_floors(set: &mut Set, layout: &Layout, content: &Content) {
    for (shape, room) in layout.rooms() {
        let picture = picture_in(layout, room).and_then(|id| content.get(id));
        let Some(picture) = picture.filter(|_| !set.is_full()) else { continue };
        let sizes = FLOOR_SHARES.map(|share| PICTURE_SIZE.min(shape.bounds().size()) * share);
        let clear = sizes.into_iter().find_map(|within| Some((within, spot(layout, shape, room, within / 2.0)?)));
        // A name needs only a strip of clear floor, so there is more often room where that would go.
        let by_name = || Some((sizes[sizes.len() - 1], spot(layout, shape, room, Vec2::X * LETTER_WIDTH)?));
        let (within, at) = clear.or_else(by_name).unwrap_or((sizes[0], shape.bounds().centre()));
        set.solid.picture(picture, within, Affine3A::from_translation(at.extend(PICTURE_HEIGHT)));
    }
}

/// Paints a picture on a roof that is so many units high, as large as fits round its middle.
pub(super) fn paint_roof(set: &mut Set, picture: &Picture, roof: &Polygon, height: f32) {
    let bounds = roof.bounds();
    let sizes = ROOF_SHARES.map(|share| bounds.size() * share);
    let fits = |size: &Vec2| CORNERS.iter().all(|&corner| roof.contains(bounds.centre() + corner * size / 2.0));
    let within = sizes.into_iter().find(fits).unwrap_or(sizes[sizes.len() - 1]);
    set.solid.picture(picture, within, Affine3A::from_translation(bounds.centre().extend(height + PICTURE_HEIGHT)));
}

/// A kind of room that has no style is fitted out as a hall, but does not take a hall's sign.
fn picture_in<'a>(layout: &'a Layout, room: &'a Room) -> Option<&'a Id<Picture>> {
    room.sign.as_ref().or_else(|| layout.culture.rooms.get(&room.purpose)?.sign.as_ref())
}

/// A sign goes as near to its room's middle as there is clear floor. `half` is half its size.
fn spot(layout: &Layout, shape: &Polygon, room: &Room, half: Vec2) -> Option<Vec2> {
    let is_clear = |at: Vec2| {
        let across = |lift: f32| (at + Vec2::new(-half.x, lift), at + Vec2::new(half.x, lift));
        [-half.y, 0.0, half.y].map(across).into_iter().all(|(from, to)| layout.map.floor().is_clear(from, to))
    };
    let lifts = (0..SIGN_TRIES).flat_map(|step| [-SIGN_STEP, SIGN_STEP].map(|way| way * f32::from(step)));
    let spots = lifts.map(|lift| shape.bounds().centre() + Vec2::Y * lift);
    let mut clear = spots.filter(|&at| shape.contains(at) && is_clear(at));
    room.label.or_else(|| {
        clear.find(|at| {
            at.distance(layout.berth) > layout.pad_radius + PAD_CLEARANCE + half.y
                && at.distance(layout.station.entrance) > ENTRANCE_CLEARANCE
        })
    })
}
