//! `farhaul_chunks` in an empty app: an endless field, the same on every visit, round a camera that the keys move.

use bevy::prelude::*;
use farhaul_chunks::{ChunkLoaded, ChunkLoader, ChunkSet, ChunksDebugPlugin, ChunksPlugin, FloatingOrigin};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, ChunksPlugin::in_schedule(Update), ChunksDebugPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (travel.before(ChunkSet::MoveOrigin), fill.after(ChunkSet::Load)))
        .run();
}

fn spawn(mut commands: Commands) {
    // The radius is too small on purpose, so that chunks can be seen to come and go.
    commands.spawn((Camera2d, ChunkLoader::new(130.0, 1), FloatingOrigin::default()));
    commands.spawn(Text::new("W A S D move"));
}

fn travel(mut camera: Single<&mut Transform, With<Camera>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let direction = Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW), 0.0);
    camera.translation += direction * 300.0 * time.delta_secs();
}

fn fill(mut commands: Commands, mut loads: MessageReader<ChunkLoaded>, loader: Single<&ChunkLoader>) {
    for load in loads.read() {
        let mut random = loader.stream(load.chunk, 0);
        let color = Color::hsl(random.between(0.0, 360.0), 0.6, 0.6);
        for _ in 0..8 {
            let at = Transform::from_xyz(random.random() * loader.size, random.random() * loader.size, 0.0);
            commands.spawn((
                Sprite::from_color(color, Vec2::splat(random.between(4.0, 14.0))),
                at,
                ChildOf(load.entity),
            ));
        }
        let name = Text2d::new(format!("{}, {}", load.chunk.x, load.chunk.y));
        commands.spawn((name, Transform::from_xyz(loader.size / 2.0, loader.size / 2.0, 1.0), ChildOf(load.entity)));
    }
}
