//! Draws what the plugin is doing.

use crate::grid::ChunkLoader;
use crate::loading::ChunkOf;
use bevy::prelude::*;

/// Outlines every loaded chunk with gizmos, in a colour for each loader.
#[derive(Default)]
pub struct ChunksDebugPlugin;

impl Plugin for ChunksDebugPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, outline.after(TransformSystems::Propagate));
    }
}

fn outline(mut gizmos: Gizmos, chunks: Query<(&GlobalTransform, &ChunkOf)>, loaders: Query<&ChunkLoader>) {
    for (transform, &ChunkOf(owner)) in &chunks {
        let Ok(loader) = loaders.get(owner) else { continue };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
        let corners = corners.map(|corner| transform.translation() + loader.plane.lift(corner * loader.size));
        gizmos.linestrip(corners, Hsla::sequential_dispersed(owner.index_u32()));
    }
}
