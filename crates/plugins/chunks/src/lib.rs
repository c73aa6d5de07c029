#![doc = include_str!("../README.md")]

mod debug;
mod grid;
mod loading;
mod origin;

pub use debug::ChunksDebugPlugin;
pub use farhaul_math::{Chunk, Rand};
pub use grid::{ChunkLoader, Plane, chunk_seed};
pub use loading::{ChunkLoaded, ChunkOf, ChunkRandom, ChunkUnloaded, Chunks, LoadedChunk};
pub use origin::{FloatingOrigin, MovesWith, OriginMoved};

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// Keeps the chunks round every [`ChunkLoader`] loaded. Add it once for each schedule that it should run in.
pub struct ChunksPlugin {
    schedule: InternedScheduleLabel,
}

/// The stages of a tick, in order. Move loaders before them, and fill chunks after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChunkSet {
    /// Afterwards every [`FloatingOrigin`] is near its loader, and what moves with it has been moved.
    MoveOrigin,
    /// Afterwards the chunks' entities are spawned and despawned, and the messages about them are written.
    Load,
}

impl ChunksPlugin {
    /// Runs in this schedule. The default is `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for ChunksPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl Plugin for ChunksPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<ChunkLoaded>()
            .add_message::<ChunkUnloaded>()
            .add_message::<OriginMoved>()
            .register_type::<(ChunkLoader, LoadedChunk, ChunkOf, Chunks, FloatingOrigin, MovesWith)>()
            .configure_sets(self.schedule, (ChunkSet::MoveOrigin, ChunkSet::Load).chain())
            .add_systems(self.schedule, origin::follow_loaders.in_set(ChunkSet::MoveOrigin))
            .add_systems(self.schedule, (loading::load, loading::place).chain().in_set(ChunkSet::Load));
    }

    fn is_unique(&self) -> bool {
        false
    }
}
