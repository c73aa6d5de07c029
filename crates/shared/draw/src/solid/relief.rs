//! Gives flat drawings thickness.

use super::{Sculpt, shining};
use crate::{linear, shaded};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, Form, Livery, Model, Part, Ship, Slot};
use farhaul_math::{nose, turned};
use farhaul_nav::{Area, Polygon};

/// Of a drawing's parts with their copies, only so many are raised. Each looks for those that it lies on.
const MOST_PIECES: usize = 512;
/// A piece's thickness as a share of its width: for furniture that stands on the floor, for a ship's own, and for one
/// that lies on another.
const FURNITURE: f32 = 0.7;
const PLATING: f32 = 0.12;
const INLAY: f32 = 0.14;
/// Units. Furniture is no taller than this, so a flat pond is no tower.
const TALLEST: f32 = 22.0;
/// The height of a ridge, as a share of the width of its slope.
const RIDGE: f32 = 0.75;
/// A bevel's width and height, as a share of its piece's width.
const BEVEL: f32 = 0.16;
/// In ship radii: how high the hull stands, how far out its legs are, and their width.
const UNDERCARRIAGE: Vec3 = Vec3::new(0.12, 0.35, 0.1);
/// A canopy's size in ship radii, for a hull with no drawing.
const CANOPY: Vec3 = Vec3::new(0.2, 0.45, 0.14);

/// An upgrade's size in ship radii, and the share of a ship's height at which its back is.
const PART_SIZE: f32 = 0.42;
const BACK: f32 = 0.8;

struct Piece {
    outline: Polygon,
    /// The height of its top's edge.
    eaves: f32,
    /// How much higher its top is at x = 0, and the x at which that ends.
    ridge: Vec2,
    /// How much higher its top is than its edge otherwise.
    bevel: f32,
}

impl Piece {
    fn height_at(&self, point: Vec2) -> f32 {
        self.eaves + self.ridge.x * (1.0 - point.x.abs() / self.ridge.y).max(0.0)
    }
}

impl Sculpt {
    /// A drawing of furniture, standing on z = 0.
    pub fn relief(&mut self, parts: &[Part], livery: &Livery, frame: Affine3A) {
        self.raise(parts, livery, frame, |width| (width * FURNITURE).min(TALLEST));
    }

    /// A drawing of something in space, with its model standing on it, in the drawing's units.
    pub(crate) fn plating(&mut self, parts: &[Part], model: Option<&Model>, livery: &Livery, frame: Affine3A) {
        self.raise(parts, livery, frame, |width| width * PLATING);
        model.into_iter().for_each(|model| {
            self.stacked_model(model, livery, frame * Affine3A::from_scale(Vec3::splat(Model::UNITS_IN_SPACE)))
        });
    }

    /// A ship on its legs, with any upgrades, and with a radius of 1 before `frame` places it.
    pub fn ship(&mut self, ship: &Ship, fittings: Option<&Fittings>, content: &Content, frame: Affine3A) {
        let (mut whole, radius) = (Sculpt::default(), ship.radius());
        let wings = whole.hull(ship, ship.model.as_ref().and_then(|model| content.get(model)).map(|it| &**it));
        let (back, tail) = (whole.top() * BACK, ship.exhaust().y / radius);
        let widest = ship.outline.iter().copied().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or_default() / radius;
        let wing = (widest * Vec2::new(0.7, 0.8)).extend(wings);
        for (slot, id) in fittings.iter().flat_map(|fittings| &fittings.upgrades) {
            let (at, size) = match slot {
                Slot::Engine => (Vec3::new(0.0, tail, wings.midpoint(back)), PART_SIZE),
                Slot::Hold => (Vec3::new(0.0, tail * 0.3, back), PART_SIZE),
                Slot::Gun => (Vec3::new(0.0, 0.62, wings.midpoint(back)), PART_SIZE),
                Slot::Armour => (wing, PART_SIZE),
                Slot::Gear => (wing.with_x(-wing.x), PART_SIZE),
                Slot::Motor | Slot::Wheels | Slot::Tray => continue,
                // Keepsakes stand in a row down each side.
                &slot => {
                    let number = slot as i32 - Slot::Lamp as i32;
                    (
                        Vec3::new(if number % 2 == 0 { 0.27 } else { -0.27 }, 0.2 - 0.2 * (number / 2) as f32, wings),
                        PART_SIZE / 2.0,
                    )
                }
            };
            if let Some(model) = content.get(id).and_then(|upgrade| content.get(upgrade.model.as_ref()?)) {
                whole.stacked_model(
                    model,
                    &ship.livery,
                    Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, at),
                );
            }
        }
        self.append(&whole, frame);
    }

    /// Returns the height of its wings.
    fn hull(&mut self, ship: &Ship, model: Option<&Model>) -> f32 {
        let (radius, livery) = (ship.radius(), &ship.livery);
        let hull =
            Affine3A::from_scale_rotation_translation(Vec3::ONE / radius, Quat::IDENTITY, Vec3::Z * UNDERCARRIAGE.x);
        let part = |size, at| Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at);
        let outline = Polygon::new(ship.outline.clone());
        for foot in (0..3).map(|leg| nose(leg as f32 / 3.0) * UNDERCARRIAGE.y) {
            if outline.contains(foot * radius) {
                let size = Vec2::splat(UNDERCARRIAGE.z).extend(UNDERCARRIAGE.x);
                self.form(Form::Box, 0.6, part(size, foot.extend(0.0)), shaded(linear(livery.trim), 0.5));
            }
        }
        let wings = UNDERCARRIAGE.x + PLATING / 2.0;
        if !ship.art.is_empty() || model.is_some() {
            self.plating(&ship.art, model, livery, hull);
            return wings;
        }
        let ridge = Vec2::new(0.0, 1.0);
        let piece = Piece { outline, eaves: radius * PLATING / 2.0, ridge, bevel: radius * BEVEL };
        self.piece(&piece, hull, linear(livery.main));
        self.form(Form::Dome, 1.0, part(CANOPY, Vec3::Z * (wings + BEVEL)), linear(livery.accent));
        wings
    }

    /// A flat-topped block with a bevelled edge, standing on z = 0.
    pub fn block(&mut self, outline: Polygon, height: f32, bevel: f32, frame: Affine3A, color: LinearRgba) {
        self.piece(&Piece { outline, eaves: height - bevel, ridge: Vec2::Y, bevel }, frame, color);
    }

    /// Each part stands on those before it.
    fn raise(&mut self, parts: &[Part], livery: &Livery, frame: Affine3A, thickness: impl Fn(f32) -> f32) {
        let copies = parts.iter().flat_map(|part| {
            let sides = if part.mirror { &[1.0, -1.0][..] } else { &[1.0] };
            (0..part.repeat).flat_map(move |copy| sides.iter().map(move |&side| (part, copy, side)))
        });
        let height_at = |pieces: &[Piece], point| {
            let under = pieces.iter().filter(|piece| piece.outline.contains(point));
            under.map(|piece| piece.height_at(point) + piece.bevel).reduce(f32::max)
        };
        let (mut pieces, mut earlier) = (Vec::<Piece>::new(), 0);
        for (part, copy, side) in copies.take(MOST_PIECES) {
            if copy == 0 && side > 0.0 {
                earlier = pieces.len();
            }
            let place = |point: &Vec2| turned(point.with_x(point.x * side), copy as f32 / part.repeat as f32);
            let outline = Polygon::new(part.shape.polygon().points().iter().map(place).collect());
            let (bounds, width) = (outline.bounds(), outline.bounds().size().min_element());
            let under = height_at(&pieces[..earlier], bounds.centre());
            let eaves = under.map_or(thickness(width), |under| under + width * INLAY);
            // A mirrored part that reaches the middle is one side of a ridge.
            let is_ridge = part.mirror && part.repeat == 1 && (bounds.min.x * bounds.max.x).abs() < 1.0;
            let (ridge, bevel) = match is_ridge {
                true => (Vec2::new(bounds.size().x * RIDGE, bounds.size().x), 0.0),
                false => (Vec2::Y, (width * BEVEL).min(thickness(width) / 2.0)),
            };
            let color = shaded(linear(part.color.of(livery)), part.shade);
            pieces.push(Piece { outline, eaves, ridge, bevel });
            self.piece(&pieces[pieces.len() - 1], frame, if part.glow > 0.0 { shining(color) } else { color });
        }
    }

    fn piece(&mut self, piece: &Piece, frame: Affine3A, color: LinearRgba) {
        let mut corners = piece.outline.points().to_vec();
        if piece.outline.signed_area() < 0.0 {
            corners.reverse();
        }
        let (middle, half) = (corners.iter().sum::<Vec2>() / corners.len() as f32, piece.outline.bounds().size() / 2.0);
        // Only a convex outline can be drawn in toward its middle without crossing itself.
        let kept = if piece.outline.is_convex() { 1.0 - (piece.bevel / half).min(Vec2::splat(0.5)) } else { Vec2::ONE };
        let (foot, eave) = (|at: Vec2| at.extend(0.0), |at: Vec2| at.extend(piece.height_at(at)));
        let top = |at: Vec2| (middle + (at - middle) * kept).extend(piece.height_at(at) + piece.bevel);
        let placed = |corner| frame.transform_point3(corner);
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.face(&[foot(a), foot(b), eave(b), eave(a)].map(placed), color);
            self.face(&[eave(a), eave(b), top(b), top(a)].map(placed), color);
        }
        if piece.outline.is_convex() {
            return self.face(&Vec::from_iter(corners.into_iter().map(top).map(placed)), color);
        }
        for triangle in Area::union([&piece.outline]).triangles() {
            self.face(&triangle.map(top).map(placed), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::Prop;

    #[test]
    fn every_drawing_is_raised_with_its_last_part_in_view_from_above() {
        let content = Content::load(&[]).unwrap();
        for (id, prop) in content.all::<Prop>().filter(|(_, prop)| !prop.art.is_empty()) {
            let (mut sculpt, livery, last) = (Sculpt::default(), Livery::default(), prop.art.last().unwrap());
            sculpt.relief(&prop.art, &livery, Affine3A::IDENTITY);
            let spot = last.shape.polygon().bounds().centre() + Vec2::new(0.013, 0.007);
            let over = sculpt.triangles().filter(|(corners, normal, _)| {
                normal.z > 0.0 && Polygon::new(corners.map(Vec3::truncate).into()).contains(spot)
            });
            let (corners, _, color) = over.max_by(|a, b| a.0[0].z.total_cmp(&b.0[0].z)).unwrap();
            assert!(corners[0].z > 4.0, "{id} is flat");
            assert_eq!(color.to_vec3(), shaded(linear(last.color.of(&livery)), last.shade).to_vec3(), "{id}");
        }
    }
}
