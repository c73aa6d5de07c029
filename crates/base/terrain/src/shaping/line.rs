//! A smooth line over a planet.

use crate::spherical::share_along;
use crate::{Terrain, arc_between};
use glam::Vec3;

/// Metres between a line's points.
pub(super) const SPACING: f32 = 3.0;
const PIECES_AT_ONCE: usize = 4;

/// A smooth line over a planet.
#[derive(Clone, Debug)]
pub struct Line {
    /// On the sphere of the planet's radius.
    points: Vec<Vec3>,
}

/// A vertex that is near a line.
pub(super) struct Beside {
    pub vertex: u32,
    /// Metres from the line.
    pub distance: f32,
    /// The index of the line's point before it, and the share of the way to the next.
    pub along: (usize, f32),
}

impl Line {
    /// The curve through these directions, on a planet of this radius. It is a loop if the last is the first.
    pub fn through(directions: &[Vec3], radius: f32) -> Self {
        let mut knots: Vec<Vec3> = directions.iter().filter_map(|direction| direction.try_normalize()).collect();
        knots.dedup_by(|a, b| a.distance(*b) * radius < SPACING / 2.0);
        let count = knots.len();
        let is_loop = count > 3 && knots[0].distance(knots[count - 1]) * radius < SPACING;
        let mut points = Vec::from_iter(knots.first().map(|first| first * radius));
        for index in 1..count {
            let before = if index > 1 { index - 2 } else { (count - 2) * usize::from(is_loop) };
            let after = if index + 1 < count {
                index + 1
            } else if is_loop {
                1
            } else {
                index
            };
            let [a, b, c, d] = [before, index - 1, index, after].map(|knot| knots[knot]);
            let pieces = (arc_between(b, c) * radius / SPACING).ceil();
            for piece in 1..=pieces as u32 {
                points.push(catmull_rom([a, b, c, d], piece as f32 / pieces).normalize_or(c) * radius);
            }
        }
        Self { points }
    }

    /// Points along it, about three metres apart.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// Its nearest point to another, and the unit vector along it there.
    pub(super) fn nearest(&self, point: Vec3) -> Option<(Vec3, Vec3)> {
        let feet = self.points.array_windows().map(|&[a, b]| (a.lerp(b, share_along(a, b, point)), b - a));
        let (foot, along) = feet.min_by(|a, b| a.0.distance_squared(point).total_cmp(&b.0.distance_squared(point)))?;
        Some((foot, along.try_normalize()?))
    }

    /// Every vertex within some metres of it, in order.
    pub(super) fn beside(&self, terrain: &Terrain, reach: f32) -> Vec<Beside> {
        let mut nearest: Vec<Option<(f32, (usize, f32))>> = vec![None; terrain.vertices().len()];
        let mut seen_by = vec![usize::MAX; nearest.len()];
        // Neighbouring pieces reach nearly the same ground, so it is searched once for a few of them.
        for first in (0..self.points.len().saturating_sub(1)).step_by(PIECES_AT_ONCE) {
            let stretch = &self.points[first..self.points.len().min(first + PIECES_AT_ONCE + 1)];
            let mut open = Vec::from_iter(stretch.iter().map(|&point| (terrain.vertex_at(point), true)));
            while let Some((vertex, is_start)) = open.pop() {
                let point = terrain.directions()[vertex as usize] * terrain.radius();
                let (best, mut is_near) = (&mut nearest[vertex as usize], is_start);
                for (&[a, b], index) in stretch.array_windows().zip(first..) {
                    let share = share_along(a, b, point);
                    let distance = a.lerp(b, share).distance(point);
                    is_near |= distance <= reach;
                    if distance <= reach && best.is_none_or(|(least, _)| distance < least) {
                        *best = Some((distance, (index, share)));
                    }
                }
                for other in terrain.neighbours(vertex).into_iter().filter(|_| is_near) {
                    if std::mem::replace(&mut seen_by[other as usize], first) != first {
                        open.push((other, false));
                    }
                }
            }
        }
        let found = nearest.into_iter().zip(0..).filter_map(|(nearest, vertex)| Some((nearest?, vertex)));
        found.map(|((distance, along), vertex)| Beside { vertex, distance, along }).collect()
    }
}

/// The point that is `t` of the way from the second knot to the third.
fn catmull_rom([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
