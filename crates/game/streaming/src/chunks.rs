//! Which chunks are loaded, and where the origin is.

use bevy::math::I64Vec2;
use bevy::prelude::*;
use farhaul_core::{Body, LARGEST_VIEW, LOOK_AHEAD, Origin, Player};
use farhaul_math::{CHUNK_SIZE, Chunk};
use std::collections::BTreeSet;

/// The chunks round the player.
#[derive(Resource, Debug, Default)]
pub struct LoadedChunks {
    centre: Option<Chunk>,
    loaded: BTreeSet<Chunk>,
    /// Loaded in this step.
    pub(crate) fresh: Vec<Chunk>,
}

impl LoadedChunks {
    /// Chunks each way from the player's that are loaded: all that any view can show, and one more.
    pub fn load_reach() -> I64Vec2 {
        ((LARGEST_VIEW / 2.0 + LOOK_AHEAD) / CHUNK_SIZE).ceil().as_i64vec2() + 1
    }

    /// Chunks each way beyond which they are dropped. It is further, so hovering on a border reloads nothing.
    pub fn keep_reach() -> I64Vec2 {
        Self::load_reach() + 1
    }

    /// Every loaded chunk.
    pub fn iter(&self) -> impl Iterator<Item = Chunk> + '_ {
        self.loaded.iter().copied()
    }
}

pub(crate) fn load(player: Single<&Body, With<Player>>, mut chunks: ResMut<LoadedChunks>, mut origin: ResMut<Origin>) {
    let (centre, chunks) = (player.position.chunk, &mut *chunks);
    chunks.fresh.clear();
    if chunks.centre.replace(centre) == Some(centre) {
        return;
    }
    chunks.loaded.retain(|&chunk| centre.within(chunk, LoadedChunks::keep_reach()));
    chunks.fresh.extend(centre.around(LoadedChunks::load_reach()).filter(|&chunk| chunks.loaded.insert(chunk)));
    // Moving the origin moves every body in rapier, so it lags by a few chunks, where f32 is still fine.
    if !origin.0.within(centre, I64Vec2::splat(2)) {
        origin.0 = centre;
    }
}
