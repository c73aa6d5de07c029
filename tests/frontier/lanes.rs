//! Beacons, lanes and ports.

use super::{bot_at, lit};
use crate::bot::Bot;
use bevy::prelude::*;
use farhaul_content::{Action, Way};
use farhaul_core::{Body, Lanes, Mark, Mode, Order, Passage, PlaceKind, Rock};

/// Seconds and credits from off Harbor Ring to Halfpenny Post, and the share of the steps that were on a lane.
fn to_halfpenny(way: Way) -> (f32, u32, f32) {
    let mut bot = bot_at((4000.0, 2000.0), 0.2, lit);
    let (place, credits, mut on_lane) = (bot.place("halfpenny"), bot.credits(), 0.0);
    bot.order(Order::SetWay(way));
    bot.until(6000, |game| {
        game.world().write_message(Order::FlyTo(place.id.clone()));
        on_lane += f32::from(game.ship::<Passage>().is_on_lane);
        game.mode() == Mode::Station
    });
    (bot.minutes() * 60.0, credits - bot.credits(), on_lane / bot.steps() as f32)
}

#[test]
fn the_autopilot_takes_the_lane_unless_told_not_to_and_that_is_quick_and_has_a_toll() {
    let (seconds, toll, on_lane) = to_halfpenny(Way::default());
    assert!(seconds < 20.0 && (8..25).contains(&toll) && on_lane > 0.4, "{seconds} {toll} {on_lane}");
    let (straight, toll, on_lane) = to_halfpenny(Way::Dark);
    assert!(straight > seconds && toll == 0 && on_lane < 0.1, "{straight} {toll} {on_lane}");
}

#[test]
fn the_storys_lanes_join_up_in_order_and_pass_clear_of_every_place_and_rock() {
    let mut bot = bot_at((52_000.0, 21_300.0), 0.0, lit);
    let lanes = bot.get::<Lanes>().clone();
    assert_eq!(
        Vec::from_iter(lanes.iter().map(|beacon| beacon.joins)),
        [None, Some(0), Some(0), Some(2), Some(3), Some(4), Some(5), Some(6)]
    );
    for place in
        bot.all::<&farhaul_core::Landmark, ()>().into_iter().filter(|place| place.is_solid() && !place.generated)
    {
        assert!(lanes.gap(place.position) > place.radius + 450.0, "{place:?}");
    }
    bot.put_at(lanes[4].at, 0.0);
    let rocks = bot.all::<&Body, With<Rock>>();
    assert!(!rocks.is_empty() && rocks.iter().all(|rock| lanes.gap(rock.position) > 370.0));
}

fn land_and_light(bot: &mut Bot, planet: &std::sync::Arc<farhaul_core::Place>) {
    bot.order(Order::FlyTo(planet.id.clone()));
    assert!(bot.travel_on(planet) && bot.use_site(&Mark::Named("beacon".into())));
}

#[test]
fn lighting_a_beacon_opens_its_lane_once_the_player_is_there_to_see_it() {
    let mut bot = bot_at((0.0, 30_000.0), 0.0, |_| {});
    let (here, before) = (bot.body().position, bot.get::<Lanes>().len());
    let planets = bot
        .all::<&farhaul_core::Landmark, ()>()
        .into_iter()
        .filter(|it| it.generated && matches!(it.kind, PlaceKind::Planet(_)));
    let planet = planets.min_by_key(|it| it.gap(here) as i64).unwrap().0.clone();
    land_and_light(&mut bot, &planet);
    bot.hold(&[], 600);
    let mut bot = Bot::new(bot.saved_and_loaded(), 0);
    assert_eq!(
        Vec::from_iter(bot.get::<Lanes>().iter().skip(before).map(|it| (it.joins, it.opened))),
        [(Some(0), 0.0)]
    );
    bot.leave();
    assert!(bot.was_told("A lane opens") && bot.get::<Lanes>()[before].opened < 0.5);
    bot.hold(&[], 400);
    assert!(!bot.get::<Lanes>().route(planet.position, default()).is_empty());
}

#[test]
fn a_chain_beacon_waits_for_its_lens() {
    let mut bot = bot_at((36_900.0, 14_500.0), 0.5, |_| {});
    let planet = bot.place("bellwether");
    land_and_light(&mut bot, &planet);
    assert_eq!(bot.get::<Lanes>().len(), 1);
}

#[test]
fn pirates_do_not_follow_onto_a_lane() {
    let mut bot = bot_at((20_000.0, 5500.0), 0.0, lit);
    bot.apply(r#"Ambush("raider", 2, Ahead(-1500))"#);
    bot.until(200, |game| game.is_hunted());
    bot.hold(&[Action::Thrust], 420);
    assert!(!bot.is_hunted() && bot.was_told("will not follow you onto the lane"));
}

#[test]
fn a_neat_docking_by_hand_is_quicker_than_the_autopilots() {
    let approach = || bot_at((2700.0, 5500.0), 0.5, |_| {});
    let (mut by_hand, mut by_autopilot) = (approach(), approach());
    let station = by_hand.place("harbor_ring");
    by_hand.dock_by_hand(&station);
    by_hand.hold(&[], 1);
    by_autopilot.fly_to("harbor_ring");
    println!("by hand {} steps, by autopilot {}", by_hand.steps(), by_autopilot.steps());
    assert!(by_hand.is_at(&station) && by_hand.was_told("Neatly done") && !by_autopilot.was_told("Neatly done"));
    assert!((by_hand.steps() as f32) < 0.85 * by_autopilot.steps() as f32);
}

#[test]
fn ramming_the_port_is_not_a_neat_docking() {
    let mut bot = bot_at((0.0, 0.0), 0.5, |_| {});
    let station = bot.place("harbor_ring");
    bot.put_at(station.position + Vec2::Y * 4000.0, 0.5);
    for _ in 0..600 {
        if bot.mode() == Mode::Space {
            bot.hold(&[Action::Thrust, Action::Cruise, Action::Interact], 1);
        }
    }
    assert!(bot.is_at(&station) && !bot.was_told("Neatly done"), "{}", bot.lately());
}
