//! The floating origin, which keeps `Transform`s small enough to be precise.

use crate::grid::{ChunkLoader, Grid};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::math::I64Vec2;
use bevy::prelude::*;
use bevy::transform::components::TransformTreeChanged;

/// On a loader: when it strays, it is moved back toward zero, with its chunks and whatever [`MovesWith`] it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(ChunkLoader)]
#[non_exhaustive]
pub struct FloatingOrigin {
    /// The chunk whose corner is at the zero of `Transform`s. Set it to jump any distance, with all that `MovesWith` it.
    pub chunk: I64Vec2,
    /// Chunks that the loader may stray from there.
    pub slack: u32,
}

/// Moves this entity whenever the origin of that loader moves. Children need none: their root is moved.
///
/// A second loader takes this in place of an origin of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
pub struct MovesWith(#[entities] pub Entity);

/// A floating origin has moved. Add `shift` to any position that you keep outside a `Transform`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OriginMoved {
    /// The loader whose origin it is.
    pub loader: Entity,
    /// What was added to each translation.
    pub shift: Vec3,
}

/// Finds which origin a loader measures from.
#[derive(SystemParam)]
pub(crate) struct Origins<'w, 's> {
    origins: Query<'w, 's, (&'static FloatingOrigin, &'static ChunkLoader)>,
    followers: Query<'w, 's, &'static MovesWith>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Default for FloatingOrigin {
    fn default() -> Self {
        Self { chunk: I64Vec2::ZERO, slack: 2 }
    }
}

impl Origins<'_, '_> {
    pub fn grid(&self, entity: Entity, loader: &ChunkLoader) -> Grid {
        let lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
        let mut leaders = lineage.map(|entity| self.followers.get(entity).map_or(entity, |follows| follows.0));
        match leaders.find_map(|leader| self.origins.get(leader).ok().filter(|(_, it)| it.fault().is_none())) {
            Some((origin, leader)) => Grid::new(loader, origin.chunk, leader.size),
            None => Grid::new(loader, I64Vec2::ZERO, loader.size),
        }
    }
}

pub(crate) fn follow_loaders(
    mut origins: Query<(Entity, &ChunkLoader, &mut FloatingOrigin)>,
    followers: Query<(Entity, &MovesWith)>,
    parents: Query<&ChildOf>,
    mut transforms: ParamSet<(TransformHelper, Query<(&mut Transform, &mut TransformTreeChanged)>)>,
    mut moves: MessageWriter<OriginMoved>,
) {
    for (entity, loader, mut origin) in origins.iter_mut().filter(|(_, loader, _)| loader.fault().is_none()) {
        let grid = Grid::new(loader, origin.chunk, loader.size);
        let at = transforms.p0().compute_global_transform(entity).ok();
        let Some(chunk) = at.and_then(|at| grid.chunk_at(at.translation())) else { continue };
        if chunk.x.abs_diff(origin.chunk.x).max(chunk.y.abs_diff(origin.chunk.y)) <= origin.slack.into() {
            continue;
        }
        let shift = -grid.corner(chunk);
        origin.chunk = I64Vec2::new(chunk.x, chunk.y);
        let company = followers.iter().filter(|(_, follows)| follows.0 == entity).map(|(follower, _)| follower);
        let roots: EntityHashSet = company.chain([entity]).map(|moved| parents.root_ancestor(moved)).collect();
        for root in roots {
            if let Ok((mut transform, mut tree)) = transforms.p1().get_mut(root) {
                transform.translation += shift;
                // Bevy notes this once a frame, and until then rapier would leave the children's colliders behind.
                tree.set_changed();
            }
        }
        moves.write(OriginMoved { loader: entity, shift });
    }
}
