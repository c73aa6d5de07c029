//! A loader's settings, and the grid of chunks that they describe.

use bevy::math::{DVec2, I64Vec2};
use bevy::prelude::*;
use farhaul_math::{Chunk, Rand, mix};

/// Chunks each way that a loader may keep. More would be a million entities.
const MOST_REACH: u32 = 500;
/// Chunks from the origin beyond which an `f64` no longer counts them.
const FURTHEST: f64 = (1u64 << 53) as f64;

/// Keeps the chunks round its entity loaded. Each loader has chunks of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
#[non_exhaustive]
pub struct ChunkLoader {
    /// The side of a chunk, in units.
    pub size: f32,
    /// Chunks each way from the loader's own that are loaded.
    pub load_radius: UVec2,
    /// Chunks each way beyond which they are unloaded. Make it larger, so that hovering on a border reloads nothing.
    pub keep_radius: UVec2,
    /// Decides every random stream.
    pub seed: u64,
    /// The plane that the chunks tile.
    pub plane: Plane,
}

/// Two of the three axes.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// For a 2D game.
    #[default]
    XY,
    /// For the ground of a 3D game. A chunk's `y` counts along z.
    XZ,
}

/// The seed of one chunk's stream. No two chunks or layers share one.
pub fn chunk_seed(seed: u64, layer: u64, chunk: Chunk) -> u64 {
    mix([seed, layer, chunk.x as u64, chunk.y as u64])
}

impl Default for ChunkLoader {
    fn default() -> Self {
        Self::new(1000.0, 2)
    }
}

impl ChunkLoader {
    /// Loads chunks of this size `radius` each way, and keeps them for one more.
    pub fn new(size: f32, radius: u32) -> Self {
        let (load_radius, keep_radius) = (UVec2::splat(radius), UVec2::splat(radius.saturating_add(1)));
        Self { size, load_radius, keep_radius, seed: 0, plane: Plane::XY }
    }

    /// The same with some settings changed: `ChunkLoader::default().with(|loader| loader.seed = 7)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// A stream that is the same whenever this chunk is loaded. Give each kind of thing its own layer, so that
    /// adding one does not move the others.
    pub fn stream(&self, chunk: Chunk, layer: u64) -> Rand {
        Rand::chacha(chunk_seed(self.seed, layer, chunk))
    }

    /// Why it cannot load anything.
    pub(crate) fn fault(&self) -> Option<String> {
        let Self { size, load_radius, keep_radius, .. } = self;
        if !size.is_finite() || *size <= 0.0 {
            Some(format!("`size` is {size}, and must be a positive number"))
        } else if load_radius.cmpgt(*keep_radius).any() {
            Some(format!("`keep_radius` is {keep_radius}, which is less than `load_radius`, {load_radius}"))
        } else {
            (keep_radius.max_element() > MOST_REACH)
                .then(|| format!("`keep_radius` is {keep_radius}, and may be at most {MOST_REACH}"))
        }
    }

    /// Whether chunks that were loaded under the other settings are still right.
    pub(crate) fn has_same_chunks(&self, other: &Self) -> bool {
        (self.size, self.seed, self.plane) == (other.size, other.seed, other.plane)
    }
}

impl Plane {
    pub(crate) fn flatten(self, point: Vec3) -> Vec2 {
        if self == Self::XY { point.xy() } else { point.xz() }
    }

    pub(crate) fn lift(self, point: Vec2) -> Vec3 {
        if self == Self::XY { point.extend(0.0) } else { point.extend(0.0).xzy() }
    }
}

/// How one loader's chunks lie among `Transform`s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    size: f64,
    plane: Plane,
    /// The chunk that the zero of `Transform`s is in, and how far into it, in chunks.
    home: I64Vec2,
    into_home: DVec2,
}

impl Grid {
    /// `origin` is counted in chunks of `origin_size`, which may be another loader's.
    pub fn new(loader: &ChunkLoader, origin: I64Vec2, origin_size: f32) -> Self {
        let zero = origin.as_dvec2() * (f64::from(origin_size) / f64::from(loader.size));
        Self {
            size: loader.size.into(),
            plane: loader.plane,
            home: zero.floor().as_i64vec2(),
            into_home: zero.fract_gl(),
        }
    }

    /// The chunk that holds a point, unless that is no number or too far to count.
    pub fn chunk_at(&self, point: Vec3) -> Option<Chunk> {
        let away = (self.plane.flatten(point).as_dvec2() / self.size + self.into_home).floor();
        let is_countable = (away + self.home.as_dvec2()).abs().cmple(DVec2::splat(FURTHEST)).all();
        let chunk = self.home.saturating_add(away.as_i64vec2());
        is_countable.then_some(Chunk::new(chunk.x, chunk.y))
    }

    /// The corner of a chunk with the least coordinates.
    pub fn corner(&self, chunk: Chunk) -> Vec3 {
        let away = I64Vec2::new(chunk.x, chunk.y).saturating_sub(self.home).as_dvec2();
        self.plane.lift(((away - self.into_home) * self.size).as_vec2())
    }
}
