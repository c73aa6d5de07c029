//! Pirates, patrols, and losing the ship.

use crate::bot::Bot;
use crate::support::{CONTENT, Game, scene};
use bevy::prelude::*;
use farhaul_content::{Action, Effect, Fighter, Id, Side};
use farhaul_core::{Armed, Body, Health, Hold, Hull, Mode, Order, Setup};
use std::collections::BTreeSet;

fn is_hunted(game: &mut Game) -> bool {
    game.all::<&Armed, ()>().iter().any(|armed| armed.hostile)
}

/// A laden ship that has sat still, well beyond home, until pirates came for it.
fn ambushed(seed: u64) -> Game {
    let mut game = Game::new(scene("start").with_seed(seed).with_scene(|scene| scene.missions.clear()));
    let far = game.ship::<Body>().position + Vec2::new(-30_000.0, -20_000.0);
    game.ship::<Body>().position = far;
    game.cause([Effect::Give(Id::new("tea"), 8), Effect::Give(Id::new("parcel"), 1)]);
    game.until(20_000, is_hunted);
    game
}

#[test]
fn home_is_safe() {
    let mut game = Game::new(scene("start"));
    for _ in 0..150 {
        game.hold(&[], 100);
        assert!(game.all::<&Armed, ()>().is_empty());
    }
}

#[test]
fn pirates_keep_to_the_flight_law_and_wreck_a_ship_that_does_nothing() {
    let mut game = ambushed(1);
    let credits = game.credits();
    game.until(30_000, |game| {
        for (hull, body) in game.all::<(&Hull, &Body), With<Armed>>() {
            assert!(body.velocity.length() < 1.5 * hull.flight.max_velocity);
        }
        game.credits() < credits
    });
    // The goods are lost and the parcel is not, and the ship is whole at the scene's start.
    assert_eq!(game.get::<Hold>().iter().collect::<Vec<_>>(), [(&Id::new("parcel"), 1)]);
    assert!((game.ship::<Body>().position - game.get::<Setup>().home()).length() < 10.0);
    let whole = game.ship::<Hull>().hull;
    assert_eq!(game.ship::<Health>().hull, whole);
}

#[test]
fn a_tow_costs_a_tenth_but_never_a_fortune() {
    let fees = [5_000, 500_000].map(|credits| {
        let mut game = Game::new(scene("open_space").with_scene(|scene| scene.credits = credits));
        game.ship::<Health>().hull = 0.0;
        game.hold(&[], 2);
        credits - game.credits()
    });
    assert_eq!(fees, [500, 4000]);
}

#[test]
fn dropping_cargo_fleeing_and_fighting_each_end_an_attack() {
    let mut game = ambushed(2);
    game.tap(Action::Jettison);
    assert!(!is_hunted(&mut game) && game.get::<Hold>().used() == 5);

    let mut game = ambushed(2);
    game.fly_to("harbor_ring");
    assert!(!is_hunted(&mut game) && game.get::<Hold>().used() == 9);

    let mut bot = Bot::new(ambushed(2), 0);
    let credits = bot.credits();
    bot.fight();
    assert!(!is_hunted(&mut bot) && bot.credits() >= credits && bot.get::<Hold>().used() >= 9);
}

#[test]
fn a_patrol_attacks_only_an_outlaw() {
    for is_outlaw in [false, true] {
        let mut game = Game::new(scene("start").with_scene(|scene| scene.missions.clear()));
        let station = game.place("halfpenny");
        game.cause([Effect::Standing(station.culture().unwrap().clone(), if is_outlaw { -60 } else { 0 })]);
        game.order(Order::FlyTo(station.id.clone()));
        let (mut was_met, mut was_attacked) = (false, false);
        game.until(6000, |game| {
            for patrol in game.all::<&Armed, ()>().into_iter().filter(|armed| armed.side == Side::Patrol) {
                (was_met, was_attacked) = (true, was_attacked || patrol.hostile);
            }
            game.mode() == Mode::Station
        });
        assert_eq!((was_met, was_attacked), (true, is_outlaw));
    }
}

#[test]
fn roaming_fighters_have_three_tactics_and_three_guns() {
    let roaming = || CONTENT.all::<Fighter>().map(|(_, fighter)| fighter).filter(|fighter| fighter.copies > 0);
    let tactics: BTreeSet<_> = roaming().map(|fighter| format!("{:?}", fighter.tactic)).collect();
    let guns: BTreeSet<_> = roaming()
        .map(|fighter| fighter.weapon.clone().or(CONTENT.get(&fighter.ship).unwrap().weapon.clone()))
        .collect();
    assert!(tactics.len() >= 3 && guns.len() >= 3);
}

#[test]
fn with_no_money_and_no_cargo_there_is_still_work() {
    let mut bot = Bot::new(Game::new(crate::support::docked_at_home(0)), 0);
    assert!(bot.work() && bot.credits() > 0);
}
