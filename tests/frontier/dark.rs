//! The dark, and the wells and currents in it.

use super::{NOWHERE, bot_at, flying_at};
use crate::support::Game;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use farhaul_content::{Action, Id, Placement};
use farhaul_core::{Body, Frontier, Passage, Rock, Sight};
use farhaul_math::{Position, heading_toward, nose, turn_between};

const FULL_AHEAD: [Action; 2] = [Action::Thrust, Action::Cruise];

#[test]
fn the_dark_holds_back_the_cruise_drive() {
    let mut bot = bot_at(NOWHERE, 0.875, |_| {});
    bot.hold(&FULL_AHEAD, 200);
    assert!((bot.body().velocity.length() - 8.0 * 6.0 * 0.45 * 0.98).abs() < 0.1, "{:?}", bot.body());
}

/// With `frontier` or without, and past a sun, a planet and a ring.
#[test]
fn a_scene_that_is_not_procedural_flies_by_the_bare_law() {
    let path = |places: bool| {
        let sun = Placement::Sun { id: Id::new("blue"), at: (1500.0, 30_000.0).into(), name: "A".into(), tag: None };
        let planet = Placement::Planet { id: Id::new("kiln"), at: (-1300.0, 20_000.0).into() };
        let mut game = Game::new(flying_at((0.0, 0.0), 0.0).with_scene(|scene| {
            (scene.procedural, scene.frontier, scene.places) =
                (false, places, if places { vec![sun, planet] } else { Vec::new() });
        }));
        game.hold(&FULL_AHEAD, 900);
        (*game.ship::<Body>(), *game.ship::<Passage>())
    };
    assert_eq!(path(true), path(false));
    assert!(path(true).1 == Passage::default() && (path(true).0.position - Position::default()).y > 33_000.0);
}

fn shows(game: &mut Game, offset: Vec2) -> bool {
    let at = game.ship::<Body>().position + offset;
    game.world().run_system_once(move |sight: Sight| sight.shows(at)).unwrap()
}

#[test]
fn sight_shrinks_to_the_lamp_and_a_ping_shows_more() {
    let mut bot = bot_at(NOWHERE, 0.0, |_| {});
    let sights =
        |game: &mut Game| [Vec2::Y * 1000.0, Vec2::X * 1000.0, Vec2::X * 5000.0].map(|offset| shows(game, offset));
    assert_eq!(sights(&mut bot), [true, false, false]);
    bot.tap(Action::Lamp);
    assert_eq!(sights(&mut bot), [false; 3]);
    bot.tap(Action::Ping);
    bot.hold(&[], 60);
    assert_eq!(sights(&mut bot), [true; 3]);
    bot.hold(&[], 300);
    assert_eq!(sights(&mut bot), [false; 3]);
    assert_eq!(sights(&mut bot_at((0.0, 0.0), 0.0, |_| {})), [true; 3]);
}

#[test]
fn a_ping_says_so_when_it_finds_nothing() {
    let is_empty = |effects: &str| {
        let mut bot = bot_at(NOWHERE, 0.0, |scene| scene.places.clear());
        bot.apply(effects);
        // The first may put distant places on the map.
        bot.tap(Action::Ping);
        bot.hold(&[], 100);
        bot.tap(Action::Ping);
        bot.was_told("Nothing within 7")
    };
    assert!(is_empty("Pay(1)") && !is_empty(r#"Ambush("raider", 1, Ahead(6000))"#));
}

#[test]
fn an_unlit_ship_is_hidden_until_it_thrusts_fires_or_pings() {
    for (action, gap) in [(Action::Thrust, 1200), (Action::Fire, 2500), (Action::Ping, 6000), (Action::Lamp, 2500)] {
        let mut bot = bot_at(NOWHERE, 0.0, |_| {});
        bot.tap(Action::Lamp);
        bot.apply(&format!(r#"Ambush("raider", 1, Aside(0, {gap}))"#));
        bot.hold(&[], 40);
        assert!(!bot.is_hunted(), "{action:?}");
        bot.hold(&[action], 25);
        assert!(bot.is_hunted(), "{action:?}");
    }
}

#[test]
fn going_dark_loses_a_pursuer() {
    let mut bot = bot_at(NOWHERE, 0.0, |_| {});
    bot.apply(r#"Ambush("raider", 1, Ahead(2500))"#);
    bot.until(30, Game::is_hunted);
    bot.tap(Action::Lamp);
    assert!(!bot.is_hunted() && bot.was_told("lost you in the dark"));
}

#[test]
fn a_well_swings_a_cruising_ship_round_and_slings_it_on_and_melts_its_ice() {
    let pass = |aside: f64, is_by_hand: bool| {
        let mut bot = bot_at((112_000.0 + aside, 151_500.0), 0.0, |scene| {
            scene.places.retain(|it| matches!(it, Placement::Sun { .. }))
        });
        bot.apply(r#"Give("ice", 2)"#);
        let ahead = farhaul_core::Place {
            position: bot.body().position + Vec2::Y * 30_000.0,
            ..(*bot.all::<&farhaul_core::Landmark, ()>()[0].0).clone()
        };
        *bot.world().resource_mut() = farhaul_core::Course { target: Some(ahead.into()), autopilot: !is_by_hand };
        let mut fastest = 0.0f32;
        for _ in 0..330 {
            bot.hold(if is_by_hand { &FULL_AHEAD } else { &[] }, 1);
            fastest = fastest.max(bot.ship::<Passage>().pace);
        }
        (turn_between(0.0, bot.body().heading), fastest, bot.condition("ice"))
    };
    let (near, far, trimmed) = (pass(1800.0, true), pass(6000.0, true), pass(1800.0, false));
    assert!((-0.2..-0.04).contains(&near.0) && near.1 > 1.6 && near.2 < 1.0, "{near:?}");
    assert!(far.0.abs() < 0.02 && far.2 == 1.0 && trimmed.0.abs() < 0.02 && trimmed.1 == 1.0, "{far:?} {trimmed:?}");
}

#[test]
fn a_current_leaves_a_ship_that_has_stopped_where_it_is() {
    let mut bot = bot_at(NOWHERE, 0.0, |_| {});
    let frontier = bot.get::<farhaul_core::Frontier>();
    let mut middles = frontier.currents().filter_map(|current| current.points().nth(16));
    let at = middles.find(|at| frontier.wildness(*at) == 1.0).unwrap();
    drop(middles);
    bot.put_at(at, 0.0);
    bot.hold(&[], 120);
    assert!((bot.body().position - at).length() < 0.01, "{:?}", bot.body());
}

#[test]
fn no_one_crash_wrecks_a_whole_ship() {
    let mut bot = bot_at(NOWHERE, 0.0, |_| {});
    let (whole, ship) =
        (bot.health(), bot.all::<bevy::prelude::Entity, bevy::prelude::With<farhaul_core::Player>>()[0]);
    let at = bot.body().position;
    bot.world().write_message(farhaul_core::Impact { ship, at, jolt: Vec2::Y * 90.0 });
    bot.hold(&[], 1);
    assert!((bot.health() / whole - 0.55).abs() < 0.01, "{}", bot.health());
}

#[test]
fn a_current_carries_a_ship_only_the_way_that_it_runs() {
    for (turns, paces) in [(0.0, 1.8..2.01), (0.5, 0.4..0.6)] {
        let mut bot = bot_at((80_000.0, 38_000.0), 0.0, |_| {});
        let (here, frontier) = (bot.body().position, bot.get::<Frontier>());
        let current =
            frontier.currents().min_by_key(|it| (it.points().nth(16).unwrap() - here).length() as i64).unwrap();
        let [from, to] = [14, 15].map(|index| current.points().nth(index).unwrap());
        bot.put_at(from, heading_toward(to - from) + turns);
        bot.hold(&FULL_AHEAD, 110);
        let pace = bot.ship::<Passage>().pace;
        assert!(paces.contains(&pace), "{turns}: {pace}");
    }
}

#[test]
fn a_ring_has_gaps() {
    let mut bot = bot_at((0.0, 0.0), 0.0, |_| {});
    let (belt, catalog) = (bot.place("tessel_belt"), bot.get::<farhaul_core::Catalog>().clone());
    for way in belt.gaps(&catalog).map(nose) {
        let gap = belt.position + way * belt.radius;
        bot.put_at(gap + Vec2::X * 50_000.0, 0.0);
        bot.put_at(gap + way * 1500.0, 0.0);
        let in_belt = bot.all::<&Body, With<Rock>>().into_iter().filter(|rock| belt.gap(rock.position) < 0.0);
        let gaps: Vec<_> = in_belt.map(|rock| (rock.position - gap).length()).collect();
        assert!(
            gaps.iter().all(|gap| *gap > 380.0) && gaps.iter().filter(|gap| **gap < 1500.0).count() > 3,
            "{gaps:?}"
        );
    }
    assert_eq!(belt.gaps(&catalog).count(), 3);
}
