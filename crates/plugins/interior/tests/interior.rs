//! The plugin in an app of its own.

#[path = "../../test_support.rs"]
mod support;

use bevy::prelude::*;
use farhaul_interior::{Arrived, FloorMap, FloorPlan, Goal, InteriorPlugin, NoWay, Obstacle, Pause, Shape, Walker};
use support::{Play, RATES, assert_named_once};

fn world(hertz: f64) -> App {
    support::app(hertz, InteriorPlugin::default())
}

/// Two rooms, joined by a corridor along y = 100. `unit` is the length of a pixel.
fn two_rooms(unit: f32) -> FloorPlan {
    let rect = |[x, y, width, height]: [f32; 4]| Shape::rect(x * unit, y * unit, width * unit, height * unit);
    let rooms = [[0.0, 0.0, 200.0, 200.0], [190.0, 80.0, 220.0, 40.0], [400.0, 0.0, 200.0, 200.0]];
    FloorPlan::new(rooms.map(rect)).with(|plan| plan.personal_space *= unit)
}

fn walker(floor: Entity, at: Vec2, speed: f32, goal: Goal) -> impl Bundle {
    (Walker::new(speed), goal, Transform::from_translation(at.extend(0.0)), ChildOf(floor))
}

fn position(app: &App, walker: Entity) -> Vec2 {
    app.get::<Transform>(walker).translation.truncate()
}

/// Plays for some seconds in which nobody may leave their floor, and returns the messages.
fn watch(app: &mut App, seconds: f32) -> (Vec<Arrived>, Vec<NoWay>) {
    let mut heard = (Vec::new(), Vec::new());
    let mut walkers = app.world_mut().query_filtered::<(&Transform, &ChildOf), With<Walker>>();
    for _ in 0..app.ticks_in(seconds) {
        app.update();
        for (transform, floor) in walkers.iter(app.world()) {
            assert!(app.get::<FloorMap>(floor.parent()).floor().contains(transform.translation.truncate()));
        }
        heard.0.extend(app.world_mut().resource_mut::<Messages<Arrived>>().drain());
        heard.1.extend(app.world_mut().resource_mut::<Messages<NoWay>>().drain());
    }
    heard
}

#[test]
fn two_floors_in_their_own_units_are_walked_at_either_rate() {
    for hertz in RATES {
        let mut app = world(hertz);
        let trips = [1.0, 1.0 / 32.0].map(|unit| {
            let floor = app.spawn((two_rooms(unit), Transform::from_xyz(5000.0 * unit, 0.0, 0.0)));
            let goal = Vec2::new(580.0, 20.0) * unit;
            (app.spawn(walker(floor, Vec2::splat(20.0) * unit, 2.5 * unit, Goal::Point(goal))), goal)
        });
        // The shortest way is 580 pixels, which takes 3.87 s.
        assert!(watch(&mut app, 3.8).0.is_empty());
        assert_eq!(watch(&mut app, 0.3).0.len(), 2, "at {hertz}");
        for (walker, goal) in trips {
            assert_eq!((position(&app, walker), app.get::<Goal>(walker)), (goal, &Goal::Stand));
        }
        assert_eq!(app.get::<GlobalTransform>(trips[0].0).translation().x, 5580.0);
    }
}

#[test]
fn rooms_that_only_touch_are_joined() {
    let mut app = world(60.0);
    let rooms =
        [Shape::rect(0.0, 0.0, 10.2, 10.0), Shape::rect(10.2, 4.5, 1.9, 1.0), Shape::rect(12.1, 0.0, 10.0, 10.0)];
    let floor = app.spawn(FloorPlan::new(rooms).with(|plan| plan.personal_space = 1.0));
    app.spawn(walker(floor, Vec2::new(9.0, 1.0), 0.1, Goal::Point(Vec2::new(14.0, 9.0))));
    assert_eq!(watch(&mut app, 3.0).0.len(), 1);
}

#[test]
fn a_direction_is_no_faster_on_a_diagonal_and_slides_along_a_wall() {
    for hertz in RATES {
        let mut app = world(hertz);
        let floor = app.spawn(FloorPlan::new([Shape::rect(0.0, 0.0, 2000.0, 200.0)]));
        let player = app.spawn(walker(floor, Vec2::splat(10.0), 2.5, Goal::Direction(Vec2::ONE)));
        watch(&mut app, 1.0);
        assert!((position(&app, player).distance(Vec2::splat(10.0)) - 150.0).abs() < 0.1);
        watch(&mut app, 4.0);
        assert!(position(&app, player).y > 197.0 && position(&app, player).x > 530.0);
    }
}

#[test]
fn a_door_that_shuts_is_reported_and_one_that_opens_is_used() {
    let mut app = world(60.0);
    let (floor, goal) = (app.spawn(two_rooms(1.0)), Vec2::new(500.0, 100.0));
    let porter = app.spawn(walker(floor, Vec2::splat(20.0), 2.5, Goal::Point(goal)));
    watch(&mut app, 0.5);
    let door =
        app.spawn((Obstacle(Shape::rect(0.0, 0.0, 0.5, 200.0)), Transform::from_xyz(300.0, 0.0, 0.0), ChildOf(floor)));
    let (arrivals, no_ways) = watch(&mut app, 5.0);
    assert!(arrivals.is_empty() && no_ways.len() == 1 && (no_ways[0].walker, no_ways[0].to) == (porter, goal));
    assert!((280.0..300.0).contains(&position(&app, porter).x));

    app.world_mut().despawn(door);
    app.insert(porter, Goal::Point(goal));
    assert_eq!(watch(&mut app, 3.0).0.len(), 1);
}

#[test]
fn a_route_bends_round_new_furniture_and_whoever_is_under_it_steps_out() {
    let mut app = world(60.0);
    let floor = app.spawn(FloorPlan::default());
    let porter = app.spawn(walker(floor, Vec2::new(-250.0, 0.0), 2.5, Goal::Point(Vec2::new(250.0, 0.0))));
    let idler = app.spawn(walker(floor, Vec2::new(0.0, -30.0), 2.5, Goal::Stand));
    watch(&mut app, 0.5);
    app.spawn((Obstacle(Shape::Circle(Vec2::ZERO, 80.0)), ChildOf(floor)));
    let (arrivals, no_ways) = watch(&mut app, 5.0);
    assert!(arrivals.len() == 1 && arrivals[0].walker == porter && no_ways.is_empty());
    assert!(position(&app, idler).length() > 75.0);
}

#[test]
fn rounds_repeat_and_wandering_follows_the_seed() {
    let play = |seed| {
        let mut app = world(64.0);
        let floor = app.spawn(two_rooms(1.0).with(|plan| plan.seed = seed));
        let stops = vec![Vec2::new(550.0, 50.0), Vec2::new(450.0, 150.0)];
        app.spawn(walker(floor, stops[1], 2.5, Goal::Rounds(stops.clone(), Pause(30, 60))));
        let stroller = app.spawn(walker(floor, Vec2::splat(100.0), 0.5, Goal::Wander(40.0, Pause::default())));
        let visited: Vec<_> = watch(&mut app, 12.0).0.iter().map(|arrival| arrival.at).collect();
        assert_eq!(visited[..4], stops.repeat(2));
        position(&app, stroller)
    };
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn nonsense_is_named_and_the_rest_walk_on() {
    let mut app = world(60.0);
    let void = app.spawn((Name::new("Void"), FloorPlan::new([])));
    app.spawn(walker(void, Vec2::ZERO, 1.0, Goal::Point(Vec2::ONE)));
    app.spawn((Name::new("Dot"), FloorPlan::new([Shape::Circle(Vec2::ZERO, 0.0)])));
    app.spawn((Name::new("Fog"), FloorPlan::new([Shape::Polygon(vec![Vec2::NAN; 3])])));
    let floor = app.spawn(FloorPlan::default());
    app.spawn((Name::new("Ghost"), Obstacle(Shape::Polygon(Vec::new())), ChildOf(floor)));
    app.spawn((Name::new("Hasty"), walker(floor, Vec2::X * 100.0, f32::NAN, Goal::Stand)));
    app.spawn((Name::new("Nowhere"), walker(floor, Vec2::NAN, 1.0, Goal::Stand)));
    app.spawn((Name::new("Idle"), walker(floor, Vec2::Y * 100.0, 1.0, Goal::Rounds(Vec::new(), default()))));
    let frame = app.spawn(ChildOf(floor));
    app.spawn((Name::new("Nested"), Obstacle::default(), ChildOf(frame)));
    app.spawn((Name::new("Orphan"), Walker::default()));
    let sound = app.spawn(walker(floor, Vec2::splat(-100.0), 2.5, Goal::Point(Vec2::splat(-150.0))));
    assert_named_once(&app.errors(), &["Void", "Dot", "Fog", "Ghost", "Hasty", "Nowhere", "Idle", "Nested", "Orphan"]);
    assert_eq!(position(&app, sound), Vec2::splat(-150.0));
}
