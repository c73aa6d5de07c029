//! Spawns and despawns chunks as their loaders move.

use crate::grid::{ChunkLoader, Grid};
use crate::origin::Origins;
use bevy::prelude::*;
use bevy::transform::components::TransformTreeChanged;
use farhaul_math::{Chunk, Rand, mix_text};
use std::collections::BTreeMap;

/// A chunk's entity. Its `Transform` is at the corner with the least coordinates, and its children go when it does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
pub struct LoadedChunk {
    x: i64,
    y: i64,
}

/// The loader that a chunk belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[relationship(relationship_target = Chunks)]
pub struct ChunkOf(pub Entity);

/// A loader's chunks, which are despawned with it.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component, Default)]
#[relationship_target(relationship = ChunkOf, linked_spawn)]
pub struct Chunks(Vec<Entity>);

/// A loader's continuing stream, for what should be new on each visit. It starts from the loader's seed,
/// unless you insert your own.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct ChunkRandom(pub Rand);

/// A chunk has been loaded, and is empty.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChunkLoaded {
    /// Whose it is.
    pub loader: Entity,
    /// Which it is.
    pub chunk: Chunk,
    /// Its entity, to which you can add children.
    pub entity: Entity,
}

/// A chunk has been despawned, with its children. None is sent when the loader itself is despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChunkUnloaded {
    /// Whose it was.
    pub loader: Entity,
    /// Which it was.
    pub chunk: Chunk,
}

/// What a loader has loaded, and from where.
#[derive(Component, Default)]
pub(crate) struct Loaded {
    chunks: BTreeMap<Chunk, Entity>,
    last: Option<(ChunkLoader, Chunk)>,
    placed_on: Option<Grid>,
    has_complained: bool,
}

impl LoadedChunk {
    /// Which chunk it is.
    pub fn chunk(&self) -> Chunk {
        Chunk::new(self.x, self.y)
    }
}

pub(crate) fn load(
    mut commands: Commands,
    mut loaders: Query<(NameOrEntity, Ref<ChunkLoader>, Option<&mut Loaded>)>,
    origins: Origins,
    transforms: TransformHelper,
    mut loads: MessageWriter<ChunkLoaded>,
    mut unloads: MessageWriter<ChunkUnloaded>,
) {
    for (name, settings, known) in &mut loaders {
        let (loader, mut fresh, is_new) = (name.entity, Loaded::default(), known.is_none());
        let loaded = known.map_or(&mut fresh, Mut::into_inner);
        let grid = origins.grid(loader, &settings);
        let at = transforms.compute_global_transform(loader).map_or(Vec3::NAN, |it| it.translation());
        let centre = settings.fault().map_or_else(|| grid.chunk_at(at).ok_or_else(|| format!("it is at {at}")), Err);
        if let Err(fault) = &centre
            && (!loaded.has_complained || settings.is_changed())
        {
            error!("{name} cannot load chunks: {fault}");
        }
        loaded.has_complained = centre.is_err();

        if let Some(centre) = centre.ok().filter(|&centre| loaded.last != Some((*settings, centre))) {
            let was = loaded.last.replace((*settings, centre)).map(|(settings, _)| settings);
            if was.is_some_and(|was| was.seed != settings.seed) {
                commands.entity(loader).insert(continuing_stream(&settings));
            }
            let is_same_world = was.is_none_or(|was| was.has_same_chunks(&settings));
            let is_kept = |chunk| is_same_world && centre.within(chunk, settings.keep_radius.as_i64vec2());
            for (chunk, entity) in loaded.chunks.extract_if(.., |&chunk, _| !is_kept(chunk)) {
                commands.entity(entity).try_despawn();
                unloads.write(ChunkUnloaded { loader, chunk });
            }
            for chunk in centre.around(settings.load_radius.as_i64vec2()) {
                loaded.chunks.entry(chunk).or_insert_with(|| {
                    let corner = Transform::from_translation(grid.corner(chunk));
                    let entity = commands.spawn((LoadedChunk { x: chunk.x, y: chunk.y }, ChunkOf(loader), corner)).id();
                    loads.write(ChunkLoaded { loader, chunk, entity });
                    entity
                });
            }
        }
        if is_new {
            commands.entity(loader).insert(fresh).insert_if_new(continuing_stream(&settings));
        }
    }
}

fn continuing_stream(loader: &ChunkLoader) -> ChunkRandom {
    ChunkRandom(Rand::chacha(mix_text(loader.seed, "continuing")))
}

/// Moves the chunks after their origin, and clears up after a loader that has been removed from its entity.
pub(crate) fn place(
    mut commands: Commands,
    mut loaders: Query<(Entity, Option<&ChunkLoader>, &mut Loaded)>,
    mut chunks: Query<(&mut Transform, &mut TransformTreeChanged), With<LoadedChunk>>,
    origins: Origins,
    mut unloads: MessageWriter<ChunkUnloaded>,
) {
    for (loader, settings, mut loaded) in &mut loaders {
        let Some(settings) = settings else {
            unloads.write_batch(loaded.chunks.keys().map(|&chunk| ChunkUnloaded { loader, chunk }));
            commands.entity(loader).despawn_related::<Chunks>().remove::<Loaded>();
            continue;
        };
        let grid = origins.grid(loader, settings);
        if settings.fault().is_some() || loaded.placed_on.replace(grid) == Some(grid) {
            continue;
        }
        for (&chunk, &entity) in &loaded.chunks {
            if let Ok((mut transform, mut tree)) = chunks.get_mut(entity) {
                transform.translation = grid.corner(chunk);
                tree.set_changed();
            }
        }
    }
}
