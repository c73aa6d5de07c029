//! Buildings, props and the parked ship.

use super::scenery::Set;
use super::{BODY_RADIUS, METRE, placed, signs};
use crate::layout::Layout;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, Ship};
use farhaul_draw::{Palette, linear, shaded, shining};
use farhaul_math::{heading_toward, nose};
use farhaul_nav::{Area, Polygon};

/// Units: a building's height, and its roof's bevel.
const BUILDING: (f32, f32) = (34.0, 4.0);
/// A building shrinks by at most this share of its area over its perimeter.
const MOST_INSET: f32 = 0.6;
/// The parked ship's radius in the pad's, and the turns that it is parked at from facing the entrance.
pub(super) const SHIP_SIZE: f32 = 0.95;
const PARKING: f32 = -0.11;
/// The ring round the pad: its pieces, and its width and height in units.
const PAD_SIDES: u8 = 28;
const PAD_RING: Vec2 = Vec2::new(4.0, 0.4);
/// How much of a room's light the things in it take on.
const ROOM_TINT: f32 = 0.22;

/// Multiplies the colours of whatever stands at a point.
pub(super) fn light_at(layout: &Layout, point: Vec2) -> LinearRgba {
    layout.style_at(point).map_or(LinearRgba::WHITE, |room| {
        let light = linear(room.light);
        LinearRgba::WHITE.mix(&(light / light.to_vec3().max_element().max(f32::EPSILON)), ROOM_TINT)
    })
}

pub(super) fn build(set: &mut Set, layout: &Layout, content: &Content) {
    for building in &layout.station.buildings {
        let roofs = block(set, &building.shape.polygon(), linear(building.color.unwrap_or(layout.culture.wall)));
        let sign = building.sign.as_ref().and_then(|id| content.get(id)).filter(|_| !set.is_full());
        if let Some((picture, roof)) = sign.zip(roofs.first()) {
            signs::paint_roof(set, picture, roof, BUILDING.0);
        }
    }
    for furnishing in &layout.station.props {
        let (Some(prop), first) = (content.get(&furnishing.prop), set.solid.len()) else { continue };
        let frame = placed(furnishing.at.extend(0.0), furnishing.heading);
        match prop.model.as_ref().and_then(|model| content.get(model)) {
            _ if set.is_full() => {
                furnishing
                    .footprint(content)
                    .iter()
                    .for_each(|shape| _ = block(set, shape, linear(layout.culture.livery.trim)));
            }
            Some(model) => set.place(model, frame),
            None => set.place_drawing(&prop.art, frame * Affine3A::from_scale(Vec3::ONE / METRE)),
        }
        set.solid.tint_from(first, light_at(layout, furnishing.at));
    }
    signs::paint_floors(set, layout, content);
}

/// It is drawn smaller than its footprint, as the floor is drawn larger, but never so as to vanish. Returns what is drawn.
fn block(set: &mut Set, footprint: &Polygon, color: LinearRgba) -> Vec<Polygon> {
    let perimeter: f32 = footprint.edges().map(|(a, b)| a.distance(b)).sum();
    let inset = BODY_RADIUS.min(MOST_INSET * footprint.signed_area().abs() / perimeter);
    let outlines = Vec::from_iter(Area::union([footprint]).grown(-inset).outlines());
    for outline in &outlines {
        set.solid.block(outline.clone(), BUILDING.0, BUILDING.1, Affine3A::IDENTITY, color);
    }
    outlines
}

pub(super) fn park(
    set: &mut Set,
    layout: &Layout,
    (ship, fittings): (&Ship, &Fittings),
    content: &Content,
    palette: &Palette,
) {
    let rim = |side: u8, radius: f32| layout.berth + nose(f32::from(side) / f32::from(PAD_SIDES)) * radius;
    for side in 0..PAD_SIDES {
        let (inner, outer) = (layout.pad_radius - PAD_RING.x, layout.pad_radius);
        let corners = [rim(side, inner), rim(side + 1, inner), rim(side + 1, outer), rim(side, outer)];
        set.solid.face(&corners.map(|corner| corner.extend(PAD_RING.y)), shining(shaded(palette.player, 0.72)));
    }
    let heading = heading_toward((layout.station.entrance - layout.berth).normalize_or(Vec2::Y)) + PARKING;
    let size = Affine3A::from_scale(Vec3::splat(layout.pad_radius * SHIP_SIZE / METRE));
    set.solid.ship(ship, Some(fittings), content, placed(layout.berth.extend(0.0), heading) * size);
}
