//! The flight law as rapier runs it, and collisions.

use crate::support::{Game, probe_among, scene, station_at};
use bevy::math::DVec2;
use bevy::prelude::*;
use farhaul_content::Action::{self, *};
use farhaul_content::{Flight, Rgb};
use farhaul_core::{Body, Contour, Drive, Health, Hull, Mode, Rock, SimIds, Wallet};
use farhaul_math::{Position, Rand};

type Script = [(&'static [Action], u64)];

/// The law written out again in `f64`, sharing no code with the game.
fn independently(flight: &Flight, script: &Script) -> (DVec2, DVec2) {
    let [step, most, cap, drag, turn] =
        [flight.thrust_step, flight.max_thrust, flight.max_velocity, flight.drag, flight.turn_rate].map(f64::from);
    let (mut position, mut velocity, mut heading, mut throttle, mut spool) =
        (DVec2::ZERO, DVec2::ZERO, 0.0, 0f64, 0f64);
    for held in script.iter().flat_map(|&(held, steps)| (0..steps).map(move |_| held)) {
        let on = |action| f64::from(u8::from(held.contains(&action)));
        spool = if held.contains(&Cruise) { (spool + 1.0 / 120.0).min(1.0) } else { (spool - 1.0 / 50.0).max(0.0) };
        heading += (on(TurnRight) - on(TurnLeft)) * turn * std::f64::consts::TAU;
        throttle = (throttle + step * (2.0 * on(Thrust) - 1.0)).clamp(0.0, most * (1.0 + 5.0 * spool));
        velocity += DVec2::new(heading.sin(), heading.cos()) * throttle;
        let speed = (velocity.length() - on(Brake) * most / 2.0).clamp(0.0, cap * (1.0 + 5.0 * spool));
        velocity = velocity.normalize_or_zero() * speed * drag;
        position += velocity;
    }
    (position, velocity)
}

const SCRIPTS: [&Script; 5] = [
    &[(&[Thrust], 600)],
    &[(&[Thrust], 20), (&[], 580)],
    &[(&[Thrust, TurnRight], 35), (&[Thrust], 300), (&[TurnLeft], 12), (&[Thrust], 253)],
    &[(&[Thrust], 200), (&[Brake], 200), (&[Thrust, Brake], 200)],
    &[(&[Thrust, Cruise], 400), (&[Thrust, TurnLeft], 10), (&[Thrust], 190)],
];

#[test]
fn rapier_agrees_with_an_independent_calculation() {
    // The usual hull, one with no drag, one far above 400 units a second, and one at a crawl.
    let hulls = [[0.02, 0.3, 8.0, 0.98], [0.01, 0.2, 6.0, 1.0], [0.2, 3.0, 90.0, 0.99], [0.0005, 0.002, 0.03, 0.995]];
    for (hull, script) in hulls.into_iter().flat_map(|hull| SCRIPTS.map(|script| (hull, script))) {
        let mut game = Game::new(scene("probe_void"));
        game.refit(|flight| [flight.thrust_step, flight.max_thrust, flight.max_velocity, flight.drag] = hull);
        script.iter().for_each(|&(held, steps)| game.hold(held, steps));
        let ((position, velocity), body) = (independently(&game.ship::<Hull>().flight, script), *game.ship::<Body>());
        let flown = (body.position - Position::default()).as_dvec2();
        assert!(flown.distance(position) <= 0.001 * position.length(), "{hull:?} {script:?}: {flown}, not {position}");
        assert!(body.velocity.as_dvec2().distance(velocity) <= 0.001 * f64::from(hull[2]));
    }
}

#[test]
fn a_flight_far_out_matches_one_from_the_origin() {
    for script in SCRIPTS {
        let [near, far] = [0.0, 1.2e15].map(|out| {
            let mut game = Game::new(probe_among(vec![], (out, -out), 0.1, Vec2::ZERO));
            let start = game.ship::<Body>().position;
            script.iter().for_each(|&(held, steps)| game.hold(held, steps));
            game.ship::<Body>().position - start
        });
        assert!(near.distance(far) < 0.1 && near.length() > 100.0);
    }
}

#[test]
fn the_prompt_shows_within_range_and_works_below_half_speed() {
    // The probe's hull reaches 60 units, and the station's edge is 250 from its centre.
    for (gap, speed, offer) in [(104.0, 0.0, None), (96.0, 4.3, Some(false)), (96.0, 3.9, Some(true))] {
        let mut game = Game::new(probe_among(vec![station_at(0.0, 310.0 + gap)], (0.0, 0.0), 0.0, Vec2::X * speed));
        game.hold(&[Interact], 1);
        assert_eq!(game.offer().map(|(_, ready)| ready), offer);
        assert_eq!(game.mode() == Mode::Station, offer == Some(true));
    }
}

#[test]
fn cruise_drops_out_before_a_place_or_a_rock() {
    for rock in [false, true] {
        let mut game = Game::new(probe_among(
            Vec::from_iter((!rock).then(|| station_at(0.0, 9250.0))),
            (0.0, 0.0),
            0.0,
            Vec2::ZERO,
        ));
        game.hold(&[Thrust, Cruise], 160);
        assert!(game.ship::<Body>().velocity.length() > 45.0);
        let left = 9000.0 - (game.ship::<Body>().position - Position::default()).y;
        if rock {
            game.add_rock(Vec2::Y * left, 40.0);
        }
        while (game.ship::<Body>().position - Position::default()).y < 8700.0 {
            game.hold(&[Thrust, Cruise], 1);
        }
        assert!(game.ship::<Drive>().inhibited && game.ship::<Body>().velocity.length() <= 8.0);
    }
}

impl Game {
    /// Puts a rock at rest, at an offset from the ship.
    pub fn add_rock(&mut self, offset: Vec2, radius: f32) -> Entity {
        let (position, id) = (self.ship::<Body>().position + offset, self.world().resource_mut::<SimIds>().next_id());
        let rock = Rock { color: Rgb([128; 3]), ore: Some(farhaul_content::Id::new("iron")), damage: 0.0 };
        self.world().spawn(rock.bundle(id, Body { position, ..default() }, radius, &mut Rand::chacha(1))).id()
    }
}

#[test]
fn a_collision_goes_by_shape_and_mass_and_does_damage() {
    let ram = |offset: Vec2, radius: f32| {
        let mut game = Game::new(probe_among(vec![], (0.0, 0.0), 0.0, Vec2::Y * 8.0));
        game.refit(|flight| flight.drag = 1.0);
        let rock = game.add_rock(offset, radius);
        game.hold(&[], 90);
        (
            game.ship::<Body>().velocity.y,
            game.world().get::<Body>(rock).unwrap().velocity.length(),
            game.ship::<Health>().shield,
        )
    };
    let (bounced, nudged, shield) = ram(Vec2::Y * 400.0, 150.0);
    assert!(bounced < 0.0 && nudged < 1.0 && shield < 30.0, "{bounced} {nudged} {shield}");
    let (slowed, flung, _) = ram(Vec2::Y * 400.0, 14.0);
    assert!(slowed > 5.0 && flung > 3.0, "{slowed} {flung}");
    // Inside the hull's bounding circle, but clear of its outline.
    assert_eq!(ram(Vec2::new(58.0, 400.0), 14.0), (8.0, 0.0, 60.0));
}

#[test]
fn nothing_tunnels_at_top_speed() {
    for lead in 0..30 {
        let mut game = Game::new(probe_among(vec![], (0.0, 0.0), 0.0, Vec2::Y * 200.0));
        game.refit(|flight| (flight.drag, flight.max_velocity) = (1.0, 200.0));
        *game.ship::<Health>() = Health { shield: 1e6, hull: 1e6, calm: 0 };
        let rock = game.add_rock(Vec2::Y * (900.0 + lead as f32 * 7.0), 12.0);
        game.hold(&[], 8);
        assert!(game.world().get::<Body>(rock).unwrap().velocity.length() > 20.0, "it went through, {lead}");
    }
}

#[test]
fn a_wreck_is_towed_home_for_a_fee() {
    let sun = farhaul_content::Placement::Sun {
        tag: None,
        id: farhaul_content::Id::new("yellow"),
        at: (0.0, 2000.0).into(),
        name: "Sun".into(),
    };
    let mut game =
        Game::new(probe_among(vec![sun], (0.0, 0.0), 0.0, Vec2::ZERO).with_scene(|scene| scene.credits = 1000));
    while game.get::<Wallet>().credits == 1000 && game.steps() < 1000 {
        game.hold(&[Thrust], 1);
    }
    assert_eq!((game.get::<Wallet>().credits, game.ship::<Health>().hull), (900, 100.0));
    assert_eq!(game.ship::<Body>().position, Position::default());
}

#[test]
fn a_collider_follows_its_contour() {
    let is_knocked = |half_width: f32| {
        let passing = (-400.0, 0.0);
        let mut game = Game::new(probe_among(vec![station_at(0.0, 700.0)], passing, 0.0, Vec2::ZERO));
        game.hold(&[], 2);
        let corners = [(-half_width, -9.0), (half_width, -9.0), (half_width, 9.0), (-half_width, 9.0)];
        *game.ship::<Contour>() = Contour::new(corners.map(Vec2::from));
        game.hold(&[Action::Thrust], 200);
        game.ship::<Body>().velocity.x != 0.0
    };
    assert_eq!([20.0, 300.0].map(is_knocked), [false, true]);
}
