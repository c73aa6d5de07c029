//! The plugin in an app of its own.

#[path = "../../test_support.rs"]
mod support;

use bevy::math::I64Vec2;
use bevy::prelude::*;
use bevy::transform::systems::{propagate_parent_transforms, sync_simple_transforms};
use farhaul_chunks::{
    Chunk, ChunkLoaded, ChunkLoader, ChunkRandom, ChunkSet, ChunkUnloaded, Chunks, ChunksPlugin, FloatingOrigin,
    LoadedChunk, MovesWith, Plane,
};
use std::collections::BTreeMap;
use support::{Play, RATES, assert_named_once};

fn world(hertz: f64) -> App {
    support::app(hertz, ChunksPlugin::default())
}

fn chunks_of(app: &App, loader: Entity) -> BTreeMap<Chunk, Entity> {
    app.get::<Chunks>(loader).iter().map(|entity| (app.get::<LoadedChunk>(entity).chunk(), entity)).collect()
}

/// Moves a loader for a tick, and counts the chunks that were loaded and unloaded.
fn go(app: &mut App, loader: Entity, x: f32) -> (usize, usize) {
    app.insert(loader, Transform::from_xyz(x, 1.0, 0.0));
    app.update();
    let loaded = app.world_mut().resource_mut::<Messages<ChunkLoaded>>().drain().count();
    (loaded, app.world_mut().resource_mut::<Messages<ChunkUnloaded>>().drain().count())
}

#[test]
fn two_loaders_keep_their_own_chunks_at_either_rate() {
    for hertz in RATES {
        let mut app = world(hertz);
        let near = app.spawn(ChunkLoader::new(100.0, 1));
        let ground = ChunkLoader::new(1000.0, 2).with(|it| it.plane = Plane::XZ);
        let far = app.spawn((ground, Transform::from_xyz(0.0, 9000.0, -1.0)));
        assert_eq!(go(&mut app, near, 1.0), (9 + 25, 0));
        let before = chunks_of(&app, far);
        assert_eq!(go(&mut app, near, 5050.0), (9, 9));
        assert!(chunks_of(&app, near).keys().all(|chunk| (49..=51).contains(&chunk.x)));
        assert_eq!(chunks_of(&app, far), before);
        assert_eq!(app.get::<Transform>(before[&Chunk::new(2, -3)]).translation, Vec3::new(2000.0, 0.0, -3000.0));
    }
}

#[test]
fn hovering_on_a_border_reloads_nothing() {
    let mut app = world(60.0);
    let loader = app.spawn(ChunkLoader::new(100.0, 1));
    assert_eq!(
        [99.0, 101.0, 99.0, 101.0, 201.0].map(|x| go(&mut app, loader, x)),
        [(9, 0), (3, 0), (0, 0), (0, 0), (3, 3)]
    );
}

#[test]
fn children_go_with_their_chunk_and_chunks_with_their_loader() {
    let mut app = world(60.0);
    let loader = app.spawn(ChunkLoader::new(100.0, 0));
    go(&mut app, loader, 1.0);
    let tree = app.spawn(ChildOf(chunks_of(&app, loader)[&Chunk::new(0, 0)]));
    go(&mut app, loader, 1000.0);
    assert!(app.world().get_entity(tree).is_err());

    let count = |app: &mut App| app.world_mut().query::<&LoadedChunk>().iter(app.world()).count();
    app.world_mut().entity_mut(loader).remove::<ChunkLoader>();
    assert_eq!((go(&mut app, loader, 0.0), count(&mut app)), ((0, 1), 0));
    app.insert(loader, ChunkLoader::new(100.0, 1));
    assert_eq!(go(&mut app, loader, 0.0), (9, 0));
    app.world_mut().despawn(loader);
    assert_eq!(count(&mut app), 0);
}

#[test]
fn a_chunks_stream_is_stable_and_the_continuing_one_goes_on() {
    let (mut app, settings) = (world(60.0), ChunkLoader::new(100.0, 0).with(|it| it.seed = 7));
    let first = |loader: &ChunkLoader, x, layer| loader.stream(Chunk::new(x, 3), layer).next_u64();
    assert_eq!(first(&settings, 1, 0), first(&ChunkLoader::default().with(|it| it.seed = 7), 1, 0));
    for other in [first(&settings, -1, 0), first(&settings, 1, 1), first(&ChunkLoader::default(), 1, 0)] {
        assert_ne!(other, first(&settings, 1, 0));
    }
    let loaders = [app.spawn(settings), app.spawn(settings)];
    let [one, other] = loaders.map(|loader| {
        [0.0, 1000.0, 0.0].map(|x| {
            go(&mut app, loader, x);
            app.world_mut().get_mut::<ChunkRandom>(loader).unwrap().next_u64()
        })
    });
    assert!(one == other && one[0] != one[2]);
}

#[test]
fn the_origin_keeps_transforms_small_and_things_where_they_were() {
    for hertz in RATES {
        let (mut app, mut origin) = (world(hertz), FloatingOrigin::default());
        origin.chunk = I64Vec2::new(1 << 40, 0);
        let loader = app.spawn((ChunkLoader::new(100.0, 1), origin));
        let buoy = app.spawn((MovesWith(loader), Transform::from_xyz(0.0, 7.0, 0.0)));
        for _ in 0..200 {
            app.world_mut().get_mut::<Transform>(loader).unwrap().translation.x += 50.0;
            app.update();
            assert!(app.get::<Transform>(loader).translation.length() <= 300.0);
        }
        let at = |entity| app.get::<Transform>(entity).translation;
        assert_eq!(at(buoy) - at(loader), Vec3::new(-10_000.0, 7.0, 0.0));
        assert_eq!(at(chunks_of(&app, loader)[&Chunk::new((1 << 40) + 100, 0)]), at(loader));
    }
}

/// Rapier propagates transforms like this within each tick, and places colliders by the result.
#[test]
fn children_follow_the_origin_in_the_same_tick() {
    let mut app = world(60.0);
    app.add_systems(FixedUpdate, (sync_simple_transforms, propagate_parent_transforms).chain().after(ChunkSet::Load));
    let loader = app.spawn((ChunkLoader::new(100.0, 4), FloatingOrigin::default()));
    go(&mut app, loader, 1.0);
    let rock = app.spawn((Transform::IDENTITY, ChildOf(chunks_of(&app, loader)[&Chunk::new(0, 0)])));
    let turret = app.spawn((Transform::IDENTITY, ChildOf(loader)));
    go(&mut app, loader, 299.0);
    app.world_mut().run_schedule(FixedUpdate);
    app.insert(loader, Transform::from_xyz(301.0, 0.0, 0.0));
    app.world_mut().run_schedule(FixedUpdate);
    assert_eq!([rock, turret].map(|child| app.get::<GlobalTransform>(child).translation().x), [-300.0, 1.0]);
}

#[test]
fn nonsense_is_named_and_the_rest_loads_on() {
    let mut app = world(60.0);
    let flat = app.spawn((Name::new("Flat"), ChunkLoader::new(0.0, 1), FloatingOrigin::default()));
    app.spawn((Name::new("Greedy"), ChunkLoader::new(10.0, u32::MAX)));
    app.spawn((Name::new("Forgetful"), ChunkLoader::default().with(|it| it.keep_radius = UVec2::ZERO)));
    app.spawn((Name::new("Lost"), ChunkLoader::default(), Transform::from_translation(Vec3::NAN)));
    let sound = app.spawn(ChunkLoader::new(10.0, 1));
    assert_named_once(&app.errors(), &["Flat", "Greedy", "Forgetful", "Lost"]);
    app.insert(flat, ChunkLoader::new(10.0, 1));
    app.update();
    assert_eq!([sound, flat].map(|loader| chunks_of(&app, loader).len()), [9, 9]);
}
