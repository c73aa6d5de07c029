//! Simple polygons and the point test.

use farhaul_math::{Bounds, nose};
use glam::{DVec2, Vec2};

/// A closed outline, convex or concave, in either winding.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    points: Vec<Vec2>,
    bounds: Bounds,
}

/// Twice the signed area of a triangle. In `f64`, its sign is reliable for `f32` corners.
#[inline]
pub(crate) fn cross(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2())
}

fn on_segment(point: Vec2, a: Vec2, b: Vec2) -> bool {
    Bounds { min: a.min(b), max: a.max(b) }.overlaps(point, 0.0) && cross(a, b, point) == 0.0
}

impl Polygon {
    /// The polygon through these corners. A corner that repeats its neighbour is dropped.
    pub fn new(mut points: Vec<Vec2>) -> Self {
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        Self { bounds: Bounds::around(points.iter().copied()), points }
    }

    /// A rectangle from its lower left corner and size.
    pub fn rect(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self::new(vec![Vec2::new(x, y), Vec2::new(x + w, y), Vec2::new(x + w, y + h), Vec2::new(x, y + h)])
    }

    /// A circle, with enough sides to look round.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        let sides = 4 * (radius.sqrt() as usize).clamp(4, 16);
        Self::new((0..sides).map(|side| centre + nose(side as f32 / sides as f32) * radius).collect())
    }

    /// The corners, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The box round the corners.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Each side, as its two ends.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let before = self.points.last().into_iter().chain(&self.points);
        before.zip(&self.points).map(|(&a, &b)| (a, b))
    }

    /// The area: positive if the corners run anticlockwise.
    pub fn signed_area(&self) -> f32 {
        (self.edges().map(|(a, b)| cross(self.points[0], a, b)).sum::<f64>() / 2.0) as f32
    }

    /// Whether the point is inside or on an edge, by bounding box and then an even-odd ray.
    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds.overlaps(point, 0.0) && self.ray_test(point.as_dvec2())
    }

    pub(crate) fn ray_test(&self, point: DVec2) -> bool {
        let mut inside = false;
        for (a, b) in self.edges().map(|(a, b)| (a.as_dvec2(), b.as_dvec2())) {
            if point.y < a.y.min(b.y) || point.y > a.y.max(b.y) {
                continue;
            }
            let side = (b - a).perp_dot(point - a);
            if side == 0.0 && a.x.min(b.x) <= point.x && point.x <= a.x.max(b.x) {
                return true;
            }
            inside ^= (a.y > point.y) != (b.y > point.y) && (side > 0.0) == (b.y > a.y);
        }
        inside
    }

    /// Whether two sides that are not neighbours cross or touch.
    pub fn crosses_itself(&self) -> bool {
        let last = self.points.len().saturating_sub(1);
        self.edges().enumerate().any(|(i, (a, b))| {
            self.edges().enumerate().skip(i + 2).filter(|(j, _)| (i, *j) != (0, last)).any(|(_, (c, d))| {
                let crossing = cross(a, b, c) * cross(a, b, d) < 0.0 && cross(c, d, a) * cross(c, d, b) < 0.0;
                crossing || on_segment(c, a, b) || on_segment(d, a, b) || on_segment(a, c, d) || on_segment(b, c, d)
            })
        })
    }

    /// Each fraction of the way from `from` to `to` at which that segment meets a side.
    pub fn crossings(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = f64> + '_ {
        self.edges().filter_map(move |(a, b)| {
            let (start, end) = (cross(a, b, from), cross(a, b, to));
            let meets = start * end <= 0.0 && start != end && cross(from, to, a) * cross(from, to, b) <= 0.0;
            meets.then(|| start / (start - end))
        })
    }

    /// Whether every corner turns the same way.
    pub fn is_convex(&self) -> bool {
        let turns = || self.edges().zip(self.points.iter().cycle().skip(1)).map(|((a, b), &c)| cross(a, b, c));
        turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0)
    }
}
