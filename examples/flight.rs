//! `farhaul_flight` in an empty app: fly one ship by the keys, while another follows it round a rock.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_flight::{Destination, Flight, FlightControls, FlightDebugPlugin, FlightPlugin, FlightSet, KeepClear};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, FlightPlugin::default(), FlightDebugPlugin))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(50.0).in_fixed_schedule())
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, read_keys.before(FlightSet::Steer))
        .add_systems(Update, follow)
        .run();
}

fn spawn(mut commands: Commands) {
    let ship = |x| (Collider::ball(15.0), KeepClear::new(15.0), GravityScale(0.0), Transform::from_xyz(x, 0.0, 0.0));
    let player = commands.spawn((ship(0.0), Flight::default())).id();
    let slower = Flight::default().with(|flight| flight.max_velocity = 5.0);
    commands.spawn((ship(-550.0), slower, Destination::entity(player, 90.0)));
    commands.spawn((Collider::ball(90.0), KeepClear::new(90.0), Transform::from_xyz(-270.0, 0.0, 0.0)));
    commands.spawn(Camera2d);
    commands.spawn(Text::new("W thrust   A D turn   S brake   Shift cruise"));
}

fn read_keys(mut controls: Single<&mut FlightControls, Without<Destination>>, keys: Res<ButtonInput<KeyCode>>) {
    controls.turn = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
    controls.thrust = keys.pressed(KeyCode::KeyW);
    controls.brake = keys.pressed(KeyCode::KeyS);
    controls.cruise = keys.pressed(KeyCode::ShiftLeft);
}

fn follow(
    mut camera: Single<&mut Transform, With<Camera>>,
    player: Single<&GlobalTransform, (With<Flight>, Without<Destination>)>,
    time: Res<Time>,
) {
    camera.translation.smooth_nudge(&player.translation(), 6.0, time.delta_secs());
}
