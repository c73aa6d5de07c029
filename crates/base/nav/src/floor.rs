//! The oracle for where a person may stand, and the one way to move over it.

use crate::{Area, Polygon};
use farhaul_math::{Bounds, closest_on_segment};
use glam::{DVec2, Vec2};

/// The union of the rooms, less the footprints.
#[derive(Clone, Debug)]
pub struct Floor {
    rooms: Vec<Polygon>,
    footprints: Vec<Polygon>,
}

impl Floor {
    /// Overlapping rooms are one space.
    pub fn new(rooms: Vec<Polygon>, footprints: Vec<Polygon>) -> Self {
        Self { rooms, footprints }
    }

    /// The rooms, as given.
    pub fn rooms(&self) -> &[Polygon] {
        &self.rooms
    }

    /// The footprints, as given.
    pub fn footprints(&self) -> &[Polygon] {
        &self.footprints
    }

    /// The walkable area as outlines.
    pub fn area(&self) -> Area {
        Area::union(&self.rooms).minus(&Area::union(&self.footprints))
    }

    /// Whether a person may stand here. A room's edge is floor; a footprint's edge blocks.
    pub fn contains(&self, point: Vec2) -> bool {
        Self::holds(&self.rooms, &self.footprints, point.as_dvec2())
    }

    /// Whether the whole segment is floor, however thin the wall across it.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        Self::holds_segment(&self.rooms, &self.footprints, from, to)
    }

    /// Whether no wall is between two points. People see and talk over footprints.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        Self::holds_segment(&self.rooms, &[], from, to)
    }

    /// The movement primitive: up to `speed` toward `target`, never past it.
    /// If that is blocked it tries the step's x alone, then its y alone.
    pub fn step(&self, from: Vec2, target: Vec2, speed: f32) -> Vec2 {
        let distance = from.distance(target);
        let to = if distance <= speed { target } else { from + (target - from) * (speed / distance) };
        let tries = [to, Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)];
        tries.into_iter().find(|&to| to != from && self.is_clear(from, to)).unwrap_or(from)
    }

    /// The unit vector along a round footprint that is in the way of a step, on the side that the step leans to.
    ///
    /// [`Self::step`] would catch there, so whoever is steered by hand aims along this instead.
    pub fn way_round(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        /// A footprint with fewer corners has sides to stand at.
        const FEWEST_CORNERS: usize = 8;
        let is_round = |it: &&Polygon| it.points().len() >= FEWEST_CORNERS && it.contains(to) && it.is_convex();
        let gap = |&(a, b): &(Vec2, Vec2)| closest_on_segment(from, a, b).distance(from);
        let footprint = self.footprints.iter().find(is_round)?;
        let (a, b) = footprint.edges().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let (middle, along) = (footprint.bounds().centre(), (b - a).normalize_or_zero());
        Some(if (to - from).perp_dot(from - middle) * (to - from).perp_dot(along) < 0.0 { -along } else { along })
    }

    fn holds(rooms: &[Polygon], footprints: &[Polygon], point: DVec2) -> bool {
        let rounded = point.as_vec2();
        let inside = |polygon: &Polygon| polygon.bounds().overlaps(rounded, 0.0) && polygon.ray_test(point);
        rooms.iter().any(inside) && !footprints.iter().any(inside)
    }

    fn holds_segment(rooms: &[Polygon], footprints: &[Polygon], from: Vec2, to: Vec2) -> bool {
        let reach = Bounds { min: from.min(to), max: from.max(to) };
        let nearby = |polygon: &&Polygon| polygon.bounds().overlaps(reach, 0.0);
        if !Self::holds(rooms, footprints, to.as_dvec2())
            || footprints.iter().filter(nearby).any(|footprint| footprint.crossings(from, to).next().is_some())
        {
            return false;
        }
        // The answer can change only where the segment meets an edge, so test once between each pair of those.
        let mut cuts: Vec<f64> = rooms.iter().filter(nearby).flat_map(|room| room.crossings(from, to)).collect();
        cuts.sort_by(f64::total_cmp);
        let mut before = 0.0;
        let mut holds_until = |cut: f64| {
            let middle = (std::mem::replace(&mut before, cut) + cut) / 2.0;
            middle == cut || Self::holds(rooms, &[], from.as_dvec2().lerp(to.as_dvec2(), middle))
        };
        cuts.iter().all(|&cut| holds_until(cut)) && (cuts.is_empty() || holds_until(1.0))
    }
}
