//! The plugin in an app of its own.

#[path = "../../test_support.rs"]
mod support;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use farhaul_flight::{Arrived, Destination, Flight, FlightControls, FlightPlugin, FlightState, KeepClear};
use support::{Play, RATES, assert_named_once};

fn space(hertz: f64) -> App {
    let rapier = RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(50.0).in_fixed_schedule();
    let timestep = move |app: &mut App| {
        app.insert_resource(TimestepMode::Fixed { dt: 1.0 / hertz as f32, substeps: 1 });
    };
    support::app(hertz, (timestep, rapier, FlightPlugin::default()))
}

fn ship(flight: Flight, x: f32) -> impl Bundle {
    (flight, Collider::ball(15.0), GravityScale(0.0), Transform::from_xyz(x, 0.0, 0.0))
}

fn controls(change: impl FnOnce(&mut FlightControls)) -> FlightControls {
    let mut controls = FlightControls::default();
    change(&mut controls);
    controls
}

fn position(app: &App, ship: Entity) -> Vec2 {
    app.get::<Transform>(ship).translation.truncate()
}

/// Units a step.
fn speed(app: &App, ship: Entity) -> f32 {
    app.get::<Velocity>(ship).linear.length() / 60.0
}

/// Plays for some seconds, and counts the arrivals.
fn arrivals(app: &mut App, seconds: f32, mut each_tick: impl FnMut(&App)) -> usize {
    let tick = |_| {
        app.update();
        each_tick(app);
        app.world_mut().resource_mut::<Messages<Arrived>>().drain().count()
    };
    (0..(seconds * 60.0) as u32).map(tick).sum()
}

#[test]
fn two_ships_fly_by_their_own_constants_at_either_rate() {
    for hertz in RATES {
        let (mut app, thrust) = (space(hertz), controls(|it| it.thrust = true));
        let probe = app.spawn((ship(Flight::default(), 0.0), thrust));
        let barge = app.spawn((ship(Flight::default().with(|it| it.max_velocity = 2.0), 500.0), thrust));
        app.play(10.0);
        assert!(position(&app, probe).distance(Vec2::Y * 4525.04) < if hertz == 60.0 { 0.5 } else { 10.0 });
        assert!((speed(&app, probe) - 7.84).abs() < 0.01 && (speed(&app, barge) - 1.96).abs() < 0.01, "at {hertz}");
        assert_eq!(position(&app, barge).x, 500.0);
    }
}

#[test]
fn it_turns_cruises_and_brakes_to_rest() {
    for hertz in RATES {
        let mut app = space(hertz);
        let ship = app.spawn((ship(Flight::default(), 0.0), controls(|it| it.turn = 0.5)));
        app.play(0.5);
        assert!((app.get::<FlightState>(ship).heading - 0.15).abs() < 1e-3);
        app.insert(ship, (Transform::from_rotation(Quat::from_rotation_z(-90f32.to_radians())), controls(|_| {})));
        app.insert(ship, controls(|it| (it.thrust, it.cruise) = (true, true)));
        app.play(5.0);
        assert!((speed(&app, ship) - 6.0 * 7.84).abs() < 0.1 && position(&app, ship).normalize().x > 0.999);
        app.insert(ship, controls(|it| it.brake = true));
        app.play(4.0);
        assert_eq!(speed(&app, ship), 0.0);
    }
}

#[test]
fn it_steers_round_a_rock_to_a_point_and_says_so_once() {
    for hertz in RATES {
        let (mut app, goal, rock) = (space(hertz), Vec2::new(0.0, 3000.0), Vec2::new(10.0, 1500.0));
        app.spawn((KeepClear::new(300.0), Transform::from_translation(rock.extend(0.0))));
        let ship = app.spawn((ship(Flight::default(), 0.0), Destination::point(goal, 60.0)));
        assert_eq!(arrivals(&mut app, 20.0, |app| assert!(position(app, ship).distance(rock) > 315.0)), 1);
        assert!(position(&app, ship).distance(goal) <= 60.0 && speed(&app, ship) == 0.0);
    }
}

#[test]
fn sent_into_a_rock_it_stops_at_the_edge() {
    let (mut app, rock) = (space(60.0), Vec2::new(0.0, 1500.0));
    app.spawn((KeepClear::new(300.0), Transform::from_translation(rock.extend(0.0))));
    let ship = app.spawn((ship(Flight::default(), 0.0), Destination::point(rock + 50.0, 60.0)));
    assert_eq!(arrivals(&mut app, 10.0, |app| assert!(position(app, ship).distance(rock) > 315.0)), 1);
    assert_eq!(speed(&app, ship), 0.0);
}

#[test]
fn it_catches_a_moving_target_keeps_up_and_lets_go_when_that_is_gone() {
    for hertz in RATES {
        let mut app = space(hertz);
        let slow = Flight::default().with(|it| it.max_velocity = 3.0);
        let quarry = app.spawn((ship(slow, 1500.0), KeepClear::new(15.0), controls(|it| it.thrust = true)));
        let hunter = app.spawn((ship(Flight::default(), 0.0), Destination::entity(quarry, 150.0)));
        assert!(arrivals(&mut app, 20.0, |_| {}) >= 1, "at {hertz}");
        arrivals(&mut app, 10.0, |app| {
            let gap = position(app, hunter).distance(position(app, quarry));
            assert!((31.0..300.0).contains(&gap), "{gap} apart");
        });
        app.world_mut().despawn(quarry);
        app.update();
        assert!(app.world().get::<Destination>(hunter).is_none());
        assert_eq!(*app.get::<FlightControls>(hunter), default());
    }
}

#[test]
fn it_runs_only_in_the_schedule_that_is_named() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Mine;
    let mut app = support::app(64.0, FlightPlugin::in_schedule(Mine));
    let ship = app.spawn((Flight::default(), controls(|it| it.thrust = true)));
    app.play(1.0);
    assert_eq!(speed(&app, ship), 0.0);
    app.world_mut().run_schedule(Mine);
    assert!(speed(&app, ship) > 0.0);
}

#[test]
fn nonsense_is_named_and_the_rest_flies_on() {
    let mut app = space(60.0);
    let usual = Flight::default();
    app.spawn((Name::new("Dud"), ship(usual.with(|it| it.drag = f32::NAN), 100.0)));
    app.spawn((Name::new("Stuck"), ship(usual.with(|it| it.max_velocity = 0.0), 200.0)));
    app.spawn((Name::new("Dizzy"), ship(usual, 300.0), controls(|it| it.turn = f32::INFINITY)));
    app.spawn((Name::new("Wild"), ship(usual, 400.0), Velocity::linear(Vec2::NAN)));
    app.spawn((Name::new("Lost"), ship(usual, 500.0), Destination::point(Vec2::NAN, 10.0)));
    app.spawn((Name::new("Speck"), KeepClear::new(0.0)));
    let sound = app.spawn((ship(usual, 0.0), controls(|it| it.thrust = true)));
    assert_named_once(&app.errors(), &["Dud", "Stuck", "Dizzy", "Wild", "Lost", "Speck"]);
    assert!(position(&app, sound).y > 100.0);
}
