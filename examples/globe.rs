//! `farhaul_globe` in an empty app: drive a load of crates over a planet made from a height function.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use farhaul_globe::{FollowCamera, Globe, GlobeDebugPlugin, GlobePlugin, LooseBody, Shape, Vehicle, VehicleControls};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlobePlugin::default(), GlobeDebugPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, read_keys)
        .run();
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let mut look =
        |mesh: Mesh, hue| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::hsl(hue, 0.4, 0.4))));
    let globe = Globe::new(40.0, |at| 2.0 * ops::sin(7.0 * at.x) * ops::sin(7.0 * at.z));
    let planet = commands.spawn((look(globe.mesh(), 130.0), globe.clone())).id();

    let (vehicle, size) = (Vehicle::default(), Vec3::splat(0.8));
    let start = vehicle.stand(&globe, Vec3::Y, Vec3::NEG_Z);
    let body = Cuboid::from_size(vehicle.body_size()).mesh().build().translated_by(Vec3::Y * vehicle.deck_height / 2.0);
    let rover = commands.spawn((vehicle, start, look(body, 30.0), ChildOf(planet))).id();
    for index in 0..8 {
        let place = UVec3::new(index % 2, index / 4, index / 2 % 2).as_vec3() * 0.85 + vec3(-0.42, 0.9, -0.42);
        let cargo = (LooseBody::new(Shape::Cuboid(size), 30.0), look(Cuboid::from_size(size).into(), 210.0));
        commands.spawn((cargo, start * Transform::from_translation(place), ChildOf(planet)));
    }
    // The light rides with the camera, so that there is no night.
    let camera =
        (Camera3d::default(), Tonemapping::None, children![DirectionalLight { illuminance: 4000.0, ..default() }]);
    commands.spawn((camera, FollowCamera::new(rover).with(|camera| camera.zoom = 1.2), ChildOf(planet)));
    commands.spawn(Text::new("W S drive   A D steer   Shift boost   Space jump"));
}

fn read_keys(mut controls: Single<&mut VehicleControls>, keys: Res<ButtonInput<KeyCode>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    controls.throttle = axis(KeyCode::KeyS, KeyCode::KeyW);
    controls.steer = axis(KeyCode::KeyA, KeyCode::KeyD);
    controls.boost = keys.pressed(KeyCode::ShiftLeft);
    controls.jump |= keys.just_pressed(KeyCode::Space);
}
