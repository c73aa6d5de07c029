//! The ground that one structure takes up.

use crate::Function;
use farhaul_math::{TAU, atan2_t, cos_t, sin_t};
use farhaul_terrain::shaping::{Crossing, CrossingKind};
use farhaul_terrain::tangent_toward;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Metres between the points at which two lots are compared.
const SAMPLE: f32 = 1.5;
/// Metres; more than any structure's length or height.
const LARGEST: f32 = 100.0;

/// The ground that a structure takes up: all within `half_width` of a straight line. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lot {
    /// The middle of that line, at the mean height of its ends.
    pub middle: Vec3,
    /// The level unit vector along it.
    pub ahead: Vec3,
    /// From the middle to each end; 0 for something round.
    pub half_length: f32,
    /// To each side, and beyond each end.
    pub half_width: f32,
    /// What the line rises in each metre.
    #[serde(default)]
    pub(super) grade: f32,
    /// How far a lift raises its platform, or how far a ramp's jump is.
    #[serde(default)]
    pub clearance: f32,
}

impl Lot {
    pub(super) fn round(middle: Vec3, ahead: Vec3, radius: f32) -> Self {
        let ahead = tangent_toward(middle, ahead);
        Self { middle, ahead, half_length: 0.0, half_width: radius, grade: 0.0, clearance: 0.0 }
    }

    pub(super) fn between([from, to]: [Vec3; 2], half_width: f32) -> Self {
        let middle = (from.normalize() + to.normalize()).normalize() * from.length().midpoint(to.length());
        let length = farhaul_terrain::arc_between(from, to) * middle.length();
        Self {
            half_length: length / 2.0,
            grade: (to.length() - from.length()) / length,
            ..Self::round(middle, to, half_width)
        }
    }

    /// Whether one that was read from a file could have been written.
    pub fn is_sound(&self) -> bool {
        let sizes = [self.half_length, self.half_width, self.clearance, self.grade.abs()];
        (10.0..1000.0).contains(&self.middle.length())
            && self.ahead.is_normalized()
            && self.ahead.dot(self.middle.normalize()).abs() < 0.01
            && sizes.iter().all(|size| (0.0..LARGEST).contains(size))
    }

    /// The point so many metres along its line. Beyond an end, it is level with that.
    pub fn along(&self, metres: f32) -> Vec3 {
        let (up, radius) = self.middle.normalize_and_length();
        let (turns, rise) = (metres / radius / TAU, self.grade * metres.clamp(-self.half_length, self.half_length));
        (up * cos_t(turns) + self.ahead * sin_t(turns)) * (radius + rise)
    }

    /// Its near end and its far one.
    pub fn ends(&self) -> [Vec3; 2] {
        [-self.half_length, self.half_length].map(|metres| self.along(metres))
    }

    /// The level unit vector to its right.
    pub fn right(&self) -> Vec3 {
        self.ahead.cross(self.middle.normalize())
    }

    /// From its middle to its furthest edge.
    pub fn reach(&self) -> f32 {
        self.half_length + self.half_width
    }

    /// From its edge to a point, whatever that one's height; negative inside.
    pub fn gap(&self, point: Vec3) -> f32 {
        let (up, radius) = self.middle.normalize_and_length();
        let point = point.normalize_or(up);
        let along = atan2_t(point.dot(self.ahead).abs(), point.dot(up)) * TAU * radius;
        Vec2::new(point.dot(self.right()) * radius, (along - self.half_length).max(0.0)).length() - self.half_width
    }

    /// Whether a point is within some metres of its edge. It is quick for one that is far off.
    pub(super) fn is_within(&self, point: Vec3, metres: f32) -> bool {
        /// More than a cliff puts between a point and the line.
        const HEIGHT: f32 = 16.0;
        point.distance_squared(self.middle) < (self.reach() + metres + HEIGHT).powi(2) && self.gap(point) < metres
    }

    /// Points along its line, from end to end.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let pieces = (2.0 * self.half_length / SAMPLE).ceil().max(1.0);
        (0..=pieces as u32).map(move |piece| self.along((2.0 * piece as f32 / pieces - 1.0) * self.half_length))
    }

    pub(super) fn comes_within(&self, other: &Self, metres: f32) -> bool {
        other.is_within(self.middle, metres + self.reach())
            && self.points().any(|point| other.gap(point) < metres + self.half_width)
    }

    /// The same with the ways onto it and off it, which are kept clear.
    pub(super) fn with_approaches(&self, function: &Function) -> Self {
        let Some(crossing) = self.crossing(function) else { return *self };
        let ends =
            [-1.0, 1.0].map(|end| crossing.along(end * (crossing.reach() - self.half_width).max(self.half_length)));
        Self::between(ends, self.half_width)
    }

    /// The way across that a structure makes here, if it is one.
    pub fn crossing(&self, function: &Function) -> Option<Crossing> {
        let spanning = |kind| Crossing::built(kind, self.middle, self.ahead, self.half_length, self.grade);
        match function {
            Function::Bridge(_) => Some(spanning(CrossingKind::Bridge)),
            Function::Lift(_) => Some(spanning(CrossingKind::Lift)),
            Function::Ramp => {
                let middle = self.along(self.half_length + self.clearance / 2.0);
                let ahead = -tangent_toward(middle, self.middle);
                Some(Crossing::built(CrossingKind::Ramp, middle, ahead, self.clearance / 2.0, 0.0))
            }
            _ => None,
        }
    }
}
