//! `farhaul_interior` in an empty app: people who wander, one on her rounds, one that you send, and a door.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use farhaul_interior::{FloorPlan, Goal, InteriorDebugPlugin, InteriorPlugin, Obstacle, Pause, Shape, Walker};

#[derive(Component)]
struct Player;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, InteriorPlugin::default(), InteriorDebugPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, send.run_if(input_just_pressed(MouseButton::Left)))
        .add_systems(Update, work_door.run_if(input_just_pressed(KeyCode::Space)))
        .run();
}

fn spawn(mut commands: Commands) {
    let (hall, corridor) = (Shape::rect(-500.0, -200.0, 400.0, 400.0), Shape::rect(-120.0, -30.0, 300.0, 60.0));
    let plan = FloorPlan::new([hall, corridor, Shape::Circle(vec2(320.0, 0.0), 180.0)]);
    let floor = commands.spawn(plan.with(|plan| plan.footprints.push(Shape::rect(-340.0, -90.0, 80.0, 180.0)))).id();
    let at = |x, y| (Transform::from_xyz(x, y, 0.0), ChildOf(floor));
    commands.spawn((Player, Walker::new(2.5), at(-450.0, 0.0), Sprite::from_color(Color::WHITE, Vec2::splat(12.0))));
    let stops = vec![vec2(400.0, 100.0), vec2(-450.0, -150.0)];
    commands.spawn((Walker::new(1.5), Goal::Rounds(stops, Pause(30, 60)), at(-200.0, 150.0)));
    for x in [-180.0, 250.0, 380.0] {
        commands.spawn((Walker::new(0.5), Goal::Wander(60.0, Pause::default()), at(x, -80.0)));
    }
    commands.spawn(Camera2d);
    commands.spawn(Text::new("Click to walk   Space shuts and opens the corridor"));
}

fn send(mut goal: Single<&mut Goal, With<Player>>, window: Single<&Window>) {
    if let Some(cursor) = window.cursor_position() {
        **goal = Goal::Point((cursor - window.size() / 2.0) * vec2(1.0, -1.0));
    }
}

fn work_door(mut commands: Commands, door: Query<Entity, With<Obstacle>>, floor: Single<Entity, With<FloorPlan>>) {
    match door.single() {
        Ok(door) => commands.entity(door).despawn(),
        Err(_) => _ = commands.spawn((Obstacle(Shape::rect(10.0, -40.0, 20.0, 80.0)), ChildOf(*floor))),
    }
}
