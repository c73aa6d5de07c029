//! Stars. They depend only on the seed, the layer and the chunk, so none is stored.

use bevy::prelude::*;
use farhaul_chunks::chunk_seed;
use farhaul_math::{CHUNK_SIZE, Chunk, Rand};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Star {
    /// Units from its chunk's corner.
    pub offset: Vec2,
    /// 0 to 1; most are faint.
    pub brightness: f32,
    /// From 0 for blue to 1 for orange.
    pub warmth: f32,
}

pub(crate) fn stars_in(seed: u64, layer: usize, chunk: Chunk, count: usize) -> impl Iterator<Item = Star> {
    let mut rand = Rand::chacha(chunk_seed(seed, layer as u64, chunk));
    (0..count).map(move |_| {
        let offset = Vec2::new(rand.random(), rand.random()) * CHUNK_SIZE;
        Star { offset, brightness: rand.random().powi(2), warmth: rand.random() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::math::I64Vec2;
    use std::collections::HashSet;

    #[test]
    fn a_chunk_has_the_same_stars_whatever_came_before() {
        let stars = |seed, layer, x| stars_in(seed, layer, Chunk::new(x, -4), 9).collect::<Vec<_>>();
        let first = stars(1, 0, 3);
        for other in [stars(2, 0, 3), stars(1, 1, 3), stars(1, 0, 4), stars(1, 0, 3 + (1 << 32))] {
            assert_ne!(other, first);
        }
        assert_eq!(stars(1, 0, 3), first);
    }

    #[test]
    fn no_chunk_has_a_twin() {
        let mut seen = HashSet::new();
        for (layer, chunk) in
            (0..3).flat_map(|layer| Chunk::default().around(I64Vec2::splat(100)).map(move |c| (layer, c)))
        {
            let stars: Vec<_> =
                stars_in(0, layer, chunk, 2).map(|star| star.offset.to_array().map(f32::to_bits)).collect();
            assert!(seen.insert(stars), "{chunk:?} has a twin");
        }
    }
}
