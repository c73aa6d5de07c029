//! Axis-aligned boxes, for triggers, pickups, clicks and culling. Nothing here allocates.

use crate::turned;
use glam::Vec2;

/// The axis-aligned box round an object as drawn. A point converts into one with no size.
/// ```
/// # use farhaul_math::{Bounds, glam::vec2};
/// let door = Bounds::rect(0.0, 0.0, 10.0, 10.0);
/// assert!(door.overlaps(vec2(10.0, 5.0), 0.0));
/// assert!(!door.overlaps(vec2(10.0, 5.0), 1.0));
/// assert!(door.near(vec2(8.0, 9.0), 5.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Bounds {
    /// A rectangle from its lower left corner and size.
    pub fn rect(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self::around([Vec2::new(x, y), Vec2::new(x + w, y + h)])
    }

    /// A box from its centre and half its size.
    pub fn centred(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// The smallest box that holds every point. With no points it overlaps nothing.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let empty = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    /// The box round a `size` rectangle drawn at `position`. It is scaled and turned clockwise about
    /// `anchor`, which runs from (0, 0) at its lower left to (1, 1) at its upper right.
    pub fn of_object(position: Vec2, size: Vec2, anchor: Vec2, scale: Vec2, turns: f32) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Self::around(corners.map(|corner| position + turned((corner - anchor) * size * scale, turns)))
    }

    /// The middle of the box.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the boxes overlap or touch, after `inset` shrinks this one only.
    /// A box that is shrunk to less than nothing overlaps nothing.
    #[inline]
    pub fn overlaps(self, other: impl Into<Bounds>, inset: f32) -> bool {
        let (min, max, other) = (self.min + inset, self.max - inset, other.into());
        min.x <= other.max.x
            && other.min.x <= max.x
            && min.y <= other.max.y
            && other.min.y <= max.y
            && min.cmple(max).all()
    }

    /// Whether the centres are within `radius` of each other.
    pub fn near(self, other: impl Into<Bounds>, radius: f32) -> bool {
        radius >= 0.0 && self.centre().distance_squared(other.into().centre()) <= radius * radius
    }
}

impl From<Vec2> for Bounds {
    fn from(point: Vec2) -> Self {
        Self { min: point, max: point }
    }
}

/// Whether two plain `[x, y, w, h]` boxes overlap or touch.
/// ```
/// assert!(farhaul_math::boxes_overlap([0.0, 0.0, 2.0, 2.0], [2.0, 2.0, 1.0, 1.0]));
/// ```
pub fn boxes_overlap([ax, ay, aw, ah]: [f32; 4], [bx, by, bw, bh]: [f32; 4]) -> bool {
    Bounds::rect(ax, ay, aw, ah).overlaps(Bounds::rect(bx, by, bw, bh), 0.0)
}

/// Whether a point is in or on a plain `[x, y, w, h]` box.
/// ```
/// assert!(farhaul_math::point_in_box(farhaul_math::glam::vec2(2.0, 1.0), [0.0, 0.0, 2.0, 2.0]));
/// ```
pub fn point_in_box(point: Vec2, [x, y, w, h]: [f32; 4]) -> bool {
    Bounds::rect(x, y, w, h).overlaps(point, 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn bounds_follow_anchor_scale_and_rotation() {
        let bounds = Bounds::of_object(vec2(10.0, 10.0), vec2(4.0, 2.0), Vec2::ZERO, vec2(2.0, -1.0), 0.25);
        assert!(bounds.min.abs_diff_eq(vec2(8.0, 2.0), 1e-5) && bounds.max.abs_diff_eq(vec2(10.0, 10.0), 1e-5));
    }

    #[test]
    fn the_inset_shrinks_only_this_box() {
        let (big, small) = (Bounds::rect(0.0, 0.0, 10.0, 10.0), Bounds::rect(4.0, 4.0, 1.0, 1.0));
        assert!(big.overlaps(small, 2.0));
        assert!(!small.overlaps(big, 2.0));
        assert!(!big.near(big, -1.0));
        assert!(!Bounds::around([]).overlaps(big, 0.0));
    }

    #[test]
    fn overlap_agrees_with_sharing_a_lattice_point() {
        let mut rand = crate::Rand::chacha(4);
        for _ in 0..2_000 {
            let [a, b] = [0; 2].map(|_| [0; 4].map(|_| rand.below(6) as f32));
            let mut lattice = (0..144).map(|i| vec2((i % 12) as f32, (i / 12) as f32));
            assert_eq!(boxes_overlap(a, b), lattice.any(|p| point_in_box(p, a) && point_in_box(p, b)));
        }
    }
}
