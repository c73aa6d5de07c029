//! Has `farhaul_chunks` follow the player, whose position is a chunk and an offset rather than a `Transform`.

use bevy::math::I64Vec2;
use bevy::prelude::*;
use farhaul_chunks::{ChunkLoader, Chunks, FloatingOrigin, LoadedChunk};
use farhaul_core::{Body, LARGEST_VIEW, LOOK_AHEAD, Origin, Player};
use farhaul_math::{CHUNK_SIZE, Chunk};
use std::collections::BTreeSet;

/// Chunks from the origin within which a `Transform` surely tells one from the next.
const COUNTABLE: I64Vec2 = I64Vec2::splat(10_000);

/// The loader that stands in for the player.
#[derive(Component)]
pub(crate) struct PlayersLoader;

/// The chunks round the player.
#[derive(Resource, Debug, Default)]
pub struct LoadedChunks {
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

pub(crate) fn start_afresh(world: &mut World) {
    for old in world.query_filtered::<Entity, With<PlayersLoader>>().iter(world).collect::<Vec<_>>() {
        world.despawn(old);
    }
    let loader = ChunkLoader::default().with(|loader| {
        loader.size = CHUNK_SIZE;
        loader.load_radius = LoadedChunks::load_reach().as_uvec2();
        loader.keep_radius = LoadedChunks::keep_reach().as_uvec2();
    });
    world.spawn((PlayersLoader, loader, FloatingOrigin::default()));
}

pub(crate) fn follow_the_player(
    player: Single<&Body, With<Player>>,
    loader: Single<(&mut Transform, &mut FloatingOrigin), With<PlayersLoader>>,
    origin: Res<Origin>,
) {
    let ((mut transform, mut floating), chunk) = (loader.into_inner(), player.position.chunk);
    let zero = if origin.0.within(chunk, COUNTABLE) { origin.0 } else { chunk };
    floating.chunk = I64Vec2::new(zero.x, zero.y);
    // From the middle of the chunk, rounding cannot take it into the next.
    let middle = chunk.corner() - zero.corner() + CHUNK_SIZE / 2.0;
    transform.set_if_neq(Transform::from_translation(middle.extend(0.0)));
}

pub(crate) fn take_stock(
    loader: Single<(Ref<Chunks>, &FloatingOrigin), With<PlayersLoader>>,
    entities: Query<&LoadedChunk>,
    mut chunks: ResMut<LoadedChunks>,
    mut origin: ResMut<Origin>,
) {
    let ((held, floating), chunks) = (loader.into_inner(), &mut *chunks);
    origin.set_if_neq(Origin(Chunk::new(floating.chunk.x, floating.chunk.y)));
    chunks.fresh.clear();
    if held.is_changed() {
        let loaded = || entities.iter_many(held.iter()).map(LoadedChunk::chunk);
        chunks.fresh.extend(loaded().filter(|chunk| !chunks.loaded.contains(chunk)));
        chunks.loaded = loaded().collect();
    }
}
