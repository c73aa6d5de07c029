//! Positions in space with no edge: a whole chunk plus a small offset.

use glam::{DVec2, I64Vec2, Vec2};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};

/// The side of a chunk, in units.
pub const CHUNK_SIZE: f32 = 1200.0;

/// One square of space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Chunk {
    /// Chunks to the right of the origin.
    pub x: i64,
    /// Chunks above the origin.
    pub y: i64,
}

impl Chunk {
    /// The chunk with these coordinates.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The lower left corner.
    pub fn corner(self) -> Position {
        Position { chunk: self, offset: Vec2::ZERO }
    }

    /// Whether `other` is at most `reach` chunks away along each axis.
    pub fn within(self, other: Chunk, reach: I64Vec2) -> bool {
        self.x.abs_diff(other.x) <= reach.x as u64 && self.y.abs_diff(other.y) <= reach.y as u64
    }

    /// Every chunk [`within`](Self::within) `reach`, row by row.
    pub fn around(self, reach: I64Vec2) -> impl Iterator<Item = Chunk> {
        (-reach.y..=reach.y).flat_map(move |y| (-reach.x..=reach.x).map(move |x| Chunk::new(self.x + x, self.y + y)))
    }
}

/// A point that is as precise far from the origin as near it.
/// Add a [`Vec2`] to move it; subtract two to get the vector between them.
/// ```
/// # use farhaul_math::{Position, glam::{dvec2, vec2}};
/// let far = Position::from_units(dvec2(1.2e15, 0.0));
/// assert_eq!((far + vec2(-0.25, 3000.0)) - far, vec2(-0.25, 3000.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The chunk that holds the point.
    pub chunk: Chunk,
    /// Units from the chunk's lower left corner, in `[0, CHUNK_SIZE)`.
    pub offset: Vec2,
}

impl Position {
    /// Splits plain coordinates into chunk and offset.
    pub fn from_units(units: DVec2) -> Self {
        let size = DVec2::splat(CHUNK_SIZE.into());
        let offset = units.rem_euclid(size);
        let chunk = ((units - offset) / size).round();
        Chunk::new(chunk.x as i64, chunk.y as i64).corner() + offset.as_vec2()
    }

    /// The plain coordinates, as precise as they can be.
    pub fn to_units(self) -> DVec2 {
        DVec2::new(self.chunk.x as f64, self.chunk.y as f64) * f64::from(CHUNK_SIZE) + self.offset.as_dvec2()
    }
}

impl Add<Vec2> for Position {
    type Output = Position;

    #[inline]
    fn add(self, by: Vec2) -> Position {
        let carry = |chunk: i64, offset: f32| {
            let whole = (offset / CHUNK_SIZE).floor();
            let rest = (offset - whole * CHUNK_SIZE).max(0.0);
            let chunk = chunk.saturating_add(whole as i64);
            // Just below a border the rest rounds up to a whole chunk.
            if rest < CHUNK_SIZE { (chunk, rest) } else { (chunk.saturating_add(1), 0.0) }
        };
        let ((cx, x), (cy, y)) = (carry(self.chunk.x, self.offset.x + by.x), carry(self.chunk.y, self.offset.y + by.y));
        Position { chunk: Chunk::new(cx, cy), offset: Vec2::new(x, y) }
    }
}

impl AddAssign<Vec2> for Position {
    fn add_assign(&mut self, by: Vec2) {
        *self = *self + by;
    }
}

impl Sub for Position {
    type Output = Vec2;

    #[inline]
    fn sub(self, from: Position) -> Vec2 {
        let chunks = I64Vec2::new(self.chunk.x.saturating_sub(from.chunk.x), self.chunk.y.saturating_sub(from.chunk.y));
        (chunks.as_dvec2() * f64::from(CHUNK_SIZE) + self.offset.as_dvec2() - from.offset.as_dvec2()).as_vec2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_stay_inside_their_chunk() {
        assert_eq!(Position::default() + Vec2::splat(-1e-9), Position::default());
        assert_eq!(Position::from_units(DVec2::new(-1.0, 1.2e15)).chunk, Chunk::new(-1, 1_000_000_000_000));
        let mut rand = crate::Rand::chacha(5);
        let mut at = Position::from_units(DVec2::splat(-3e14));
        for _ in 0..10_000 {
            let by = rand.in_disc(5000.0);
            assert!(((at + by) - at).abs_diff_eq(by, 1e-3));
            at += by;
            assert!(at.offset.min_element() >= 0.0 && at.offset.max_element() < CHUNK_SIZE);
        }
    }
}
