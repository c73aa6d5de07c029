//! The autopilot, across hulls, distances, bearings, starting velocities and obstacles.

use crate::support::{Game, probe_among, short_or_long, station_at};
use bevy::math::DVec2;
use bevy::prelude::*;
use farhaul_content::{Action, Flight, Id, Occasion, Placement};
use farhaul_core::{Body, Course, Cue, Health, Intent, Mode};
use farhaul_math::nose;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Obstacle {
    None,
    Sun,
    Station,
    Belt,
}

#[derive(Clone, Copy, Debug)]
struct Case {
    /// `max_thrust`, `max_velocity`, `drag` and `turn_rate`.
    hull: [f32; 4],
    distance: f32,
    bearing: f32,
    /// A share of `max_velocity`, with +y toward the target.
    velocity: Vec2,
    obstacle: Obstacle,
}

const HULLS: [[f32; 4]; 5] = [
    [0.3, 8.0, 0.98, 0.01],
    [0.3, 8.0, 1.0, 0.01],
    [0.2, 6.0, 0.98, 0.002],
    [0.12, 7.0, 1.0, 0.0025],
    [0.5, 13.0, 0.99, 0.016],
];

fn cases() -> impl Iterator<Item = Case> {
    let velocities = [Vec2::ZERO, Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::new(-0.5, 0.5)];
    let routes = [Obstacle::None, Obstacle::Sun, Obstacle::Station, Obstacle::Belt]
        .map(|obstacle| [4500.0, 7000.0, 12_000.0].map(|d| (obstacle, d)));
    let routes: Vec<_> =
        routes.into_iter().flatten().chain([(Obstacle::None, 800.0), (Obstacle::None, 1800.0)]).collect();
    let starts = HULLS
        .into_iter()
        .flat_map(move |hull| velocities.into_iter().flat_map(move |v| [0.0, 0.31, 0.56].map(|b| (hull, v, b))));
    starts.flat_map(move |(hull, velocity, bearing)| {
        routes.clone().into_iter().map(move |(obstacle, distance)| Case { hull, distance, bearing, velocity, obstacle })
    })
}

fn start(case: Case, seed: u64) -> Game {
    let goal = (nose(case.bearing) * case.distance).as_dvec2();
    let at: DVec2 = goal / 2.0;
    // The target alternates between a station and a planet.
    let target = if seed.is_multiple_of(2) {
        station_at(goal.x, goal.y)
    } else {
        Placement::Planet { id: Id::new("ball"), at: goal }
    };
    let obstacle = match case.obstacle {
        Obstacle::None => None,
        Obstacle::Sun => Some(Placement::Sun { tag: None, id: Id::new("yellow"), at, name: "Sun".into() }),
        Obstacle::Station => Some(Placement::Station { id: Id::new("harbor_ring"), at }),
        Obstacle::Belt => Some(Placement::Belt {
            tag: None,
            id: Id::new("iron_belt"),
            at: goal,
            radius: case.distance / 2.0,
            width: 1800.0,
        }),
    };
    let velocity = farhaul_math::turned(case.velocity, case.bearing) * case.hull[1];
    let mut game = Game::new(
        probe_among([target].into_iter().chain(obstacle).collect(), (0.0, 0.0), 0.0, velocity).with_seed(seed),
    );
    game.refit(|flight: &mut Flight| {
        [flight.max_thrust, flight.max_velocity, flight.drag, flight.turn_rate] = case.hull
    });
    let target = game.place(if seed.is_multiple_of(2) { "cross" } else { "ball" });
    *game.world().resource_mut::<Course>() = Course { target: Some(target), autopilot: true };
    game
}

/// Flies a case, and returns how many times it began to brake.
fn fly(case: Case, seed: u64) -> Result<u32, String> {
    let (mut game, mut brakes, mut braking) = (start(case, seed), 0, false);
    while game.mode() == Mode::Space {
        game.hold(&[], 1);
        let now = game.ship::<Intent>().holds(Action::Brake);
        brakes += u32::from(now && !std::mem::replace(&mut braking, now));
        braking = now;
        if game.ship::<Health>().calm != u32::MAX {
            return Err(format!("case {seed} was damaged at step {}: {case:?}", game.steps()));
        }

        if game.steps() > 9000 {
            return Err(format!("case {seed} never arrived: {case:?}"));
        }
    }
    Ok(brakes)
}

fn sweep(half: u64) {
    assert!(cases().count() >= 1000);
    // Five shares no factor with the 42 cases of each hull and velocity, so a fifth still has every route at every bearing.
    let sample = cases().zip(0..).step_by(short_or_long(5, 1));
    let flights = sample.filter(|(_, seed)| seed / 2 % 2 == half).filter_map(|(case, seed)| match fly(case, seed) {
        Ok(brakes @ 2..) if case.obstacle == Obstacle::None && case.distance > 2000.0 => {
            Some(format!("case {seed} braked {brakes} times: {case:?}"))
        }
        outcome => outcome.err(),
    });
    let failures: Vec<String> = flights.collect();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn it_always_arrives_unharmed_first_half() {
    sweep(0);
}

#[test]
fn it_always_arrives_unharmed_second_half() {
    sweep(1);
}

#[test]
fn it_goes_through_a_ring_of_rocks_rather_than_round_and_round_it() {
    for (aside, seed) in [(3000.0, 1), (3000.0, 3), (5000.0, 3), (5000.0, 4)] {
        let (at, id) = (DVec2::new(20_000.0, 0.0), Id::new("ice_field"));
        let places = vec![
            Placement::Station { id: Id::new("cinderhold"), at: at + DVec2::Y * aside },
            Placement::Belt { tag: None, id, at, radius: 8000.0, width: 1800.0 },
        ];
        let core = probe_among(places, (0.0, 0.0), 0.0, Vec2::ZERO).with_scene(|scene| scene.ship = Id::new("courier"));
        let mut game = Game::new(core.with_seed(seed));
        let (target, mut nearest) = (game.place("cinderhold"), f32::MAX);
        *game.world().resource_mut::<Course>() = Course { target: Some(target.clone()), autopilot: true };
        game.until(3600, |game| {
            let gap = target.gap(game.ship::<Body>().position);
            nearest = nearest.min(gap);
            assert!(gap < nearest + 1500.0, "seed {seed} turned back");
            game.mode() == Mode::Station
        });
    }
}

#[test]
fn any_steering_key_takes_control_back() {
    for action in [Action::Thrust, Action::Brake, Action::TurnLeft, Action::TurnRight, Action::Autopilot] {
        let mut game = start(cases().next().unwrap(), 0);
        game.hold(&[Action::Fire], 30);
        assert!(game.get::<Course>().autopilot);
        game.tap(action);
        assert!(!game.get::<Course>().autopilot && !game.ship::<Intent>().holds(Action::Thrust));
    }
}

#[test]
fn it_stops_beside_places_that_cannot_be_docked_at() {
    let at = DVec2::new(5000.0, 2000.0);
    let sun = Placement::Sun { tag: None, id: Id::new("red"), at, name: "Sun".into() };
    let belt = Placement::Belt { tag: None, id: Id::new("iron_belt"), at, radius: 2000.0, width: 1000.0 };
    for placed in [sun, belt, Placement::Derelict { name: None, tag: None, id: Id::new("hauler"), at }] {
        let mut game = Game::new(probe_among(vec![placed], (0.0, 0.0), 0.5, Vec2::ZERO));
        game.tap(Action::Autopilot);
        let target = game.get::<Course>().target.clone().unwrap();
        game.until(3000, |game| !game.get::<Course>().autopilot);
        assert!(
            target.gap(game.ship::<Body>().position) < target.radius / 2.0 + 200.0
                && game.ship::<Health>().calm == u32::MAX
        );
    }
}

#[test]
fn picking_a_target_and_engaging_are_heard() {
    let heard = |places, action| {
        let mut game = Game::new(probe_among(places, (0.0, 0.0), 0.0, Vec2::ZERO));
        game.hold(&[], 5);
        let mut cues = game.get::<Messages<Cue>>().get_cursor_current();
        game.hold(&[action], 1);
        Vec::from_iter(cues.read(game.get::<Messages<Cue>>()).map(|cue| cue.occasion))
    };
    assert_eq!(heard(vec![station_at(0.0, 3000.0)], Action::NextTarget), [Occasion::Focus]);
    assert_eq!(heard(vec![station_at(0.0, 3000.0)], Action::Autopilot), [Occasion::Focus, Occasion::Choose]);
    assert_eq!(heard(Vec::new(), Action::NextTarget), [Occasion::Refuse]);
}
