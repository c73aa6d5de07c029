//! Paints the drawings that content describes, as flat facets under one light.

use crate::{Canvas, linear, shaded};
use bevy::prelude::*;
use farhaul_content::{Livery, Part, Shape, Ship};
use farhaul_math::turned;
use farhaul_nav::Polygon;

/// Toward the light, which comes from the upper left of the screen in every mode.
pub const LIGHT: Vec2 = Vec2::new(-0.707, 0.707);
/// A canopy's corners, in ship lengths.
const CANOPY: [(f32, f32); 4] = [(0.0, 0.22), (0.06, 0.04), (0.0, -0.06), (-0.06, 0.04)];
/// A pointer's back corner, with x forward and its tip at 1.
const POINTER_WING: Vec2 = Vec2::new(-0.7, 0.65);
/// How much darker than full brightness a gem's facet is when it is side-on to the light.
const GEM_SHADING: f32 = 0.26;

/// Where a drawing goes on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Its origin.
    pub at: Vec2,
    /// Canvas units to one of the drawing's.
    pub scale: f32,
    /// Turns, clockwise.
    pub heading: f32,
}

impl Pose {
    /// Where a point of the drawing lands.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.at + turned(point, self.heading) * self.scale
    }
}

impl Canvas {
    /// A drawing in a livery.
    pub fn art(&mut self, parts: &[Part], livery: &Livery, pose: Pose) {
        self.art_with(parts, pose, |part, lit| shaded(linear(part.color.of(livery)), part.shade * lit), true);
    }

    /// A drawing that is far off, so that what is behind it shows through.
    pub fn faint_art(&mut self, parts: &[Part], opacity: f32, pose: Pose) {
        let livery = Livery::default();
        self.art_with(
            parts,
            pose,
            |part, lit| shaded(linear(part.color.of(&livery)), part.shade * lit).with_alpha(opacity),
            true,
        );
    }

    pub(crate) fn art_with(
        &mut self,
        parts: &[Part],
        pose: Pose,
        paint: impl Fn(&Part, f32) -> LinearRgba,
        glows: bool,
    ) {
        for part in parts {
            let outline = part.shape.polygon();
            let sides = if part.mirror { &[Vec2::ONE, Vec2::new(-1.0, 1.0)][..] } else { &[Vec2::ONE] };
            for (copy, &side) in (0..part.repeat).flat_map(|copy| sides.iter().map(move |side| (copy, side))) {
                let turn = turned(Vec2::X, pose.heading + copy as f32 / part.repeat as f32) * pose.scale;
                let place = |point: Vec2| pose.at + turn.rotate(point * side);
                let centre = outline.bounds().centre();
                // A mirrored part is one side of a ridge, so it slopes sideways.
                let slopes = if part.mirror && part.repeat == 1 { centre.with_y(0.0) } else { centre };
                let facing = (place(slopes) - pose.at).normalize_or_zero().dot(LIGHT);
                let color = paint(part, 1.0 - part.slope * (1.0 - facing) / 2.0);
                if glows && part.glow > 0.0 {
                    self.glow(place(centre), part.glow * pose.scale, color.with_alpha(0.55 * color.alpha));
                }
                match part.shape {
                    Shape::Circle { r, .. } => self.disc(place(centre), r * pose.scale, color),
                    _ => {
                        self.polygon(&Polygon::new(outline.points().iter().map(|&point| place(point)).collect()), color)
                    }
                }
            }
        }
    }

    /// A ship: its art, or its outline with a canopy if it has none.
    pub fn ship(&mut self, ship: &Ship, livery: &Livery, pose: Pose) {
        if !ship.art.is_empty() {
            return self.art(&ship.art, livery, pose);
        }
        let hull = Polygon::new(ship.outline.iter().map(|&corner| pose.place(corner)).collect());
        if hull.is_convex() {
            self.gem(hull.points(), pose.at, linear(livery.main));
        } else {
            self.polygon(&hull, linear(livery.main));
        }
        self.convex(&CANOPY.map(|corner| pose.place(Vec2::from(corner) * ship.length())), linear(livery.accent));
    }

    /// A small arrowhead that stands for a ship or rover, pointing along a unit vector.
    pub fn pointer(&mut self, at: Vec2, along: Vec2, size: f32, color: LinearRgba) {
        let (back, wing) = (at + along * size * POINTER_WING.x, along.perp() * size * POINTER_WING.y);
        self.convex(&[at + along * size, back + wing, back - wing], color);
    }

    /// A convex outline as facets that rise to `peak`.
    pub fn gem(&mut self, corners: &[Vec2], peak: Vec2, color: LinearRgba) {
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let facing = (a.midpoint(b) - peak).normalize_or_zero().dot(LIGHT);
            self.convex(&[peak, a, b], shaded(color, 1.0 - GEM_SHADING * (1.0 - facing)));
        }
    }
}
