//! Pilots for hire, and lanes of the player's own.

use super::fortune::relight;
use super::veteran;
use crate::bot::Bot;
use crate::support::short_or_long;
use bevy::prelude::In;
use farhaul_content::Id;
use farhaul_core::{Age, AskProspects, Facts, Firm, FirmOrder, Hauling, Lanes, Mode, Order, Prospects, Route};

/// Tibb, on the route that the bot has just run.
pub fn employer() -> Bot {
    let mut bot = veteran(1, 40_000);
    bot.apply("Light");
    while bot.get::<Firm>().routes.is_empty() || bot.mode() != Mode::Station {
        bot.trade();
    }
    assert!(bot.hire(&Id::new("tibb"), &["courier"]), "{}", bot.lately());
    bot
}

fn prospect(bot: &mut Bot) -> i64 {
    bot.world().write_message(AskProspects(Id::new("tibb")));
    bot.think(0.1);
    let route = bot.get::<Firm>().hands[0].route.clone().unwrap();
    bot.get::<Prospects>().iter().find(|it| it.route == route).unwrap().profit
}

#[test]
fn a_pilot_earns_from_the_real_market_and_moves_its_prices() {
    let mut bot = employer();
    let route = bot.get::<Firm>().hands[0].route.clone();
    let credits = bot.credits();
    bot.until(60 * 60 * 20, |game| game.get::<Firm>().hauls == 1);
    let (made, busy) = (bot.get::<Firm>().earned, prospect(&mut bot));
    assert!(made > 0 && i64::from(bot.credits() - credits) == made);
    bot.order(Order::Firm(Id::new("tibb"), FirmOrder::Run(None)));
    bot.think(900.0);
    assert!(bot.get::<Firm>().hands[0].leg.is_none() && bot.get::<Firm>().hauls == 1);
    bot.world().resource_mut::<Firm>().hands[0].route = route;
    bot.world().resource_mut::<Firm>().hands[0].ship = None;
    assert!(prospect(&mut bot) > busy);
}

#[test]
fn a_pilot_flies_only_a_route_that_the_player_has_run() {
    let mut bot = employer();
    let known = bot.get::<Firm>().hands[0].route.clone().unwrap();
    let mut unknown: Route = known.clone();
    unknown.cargo = Id::new("books");
    bot.order(Order::Firm(Id::new("tibb"), FirmOrder::Run(Some(unknown))));
    assert_eq!(bot.get::<Firm>().hands[0].route, Some(known));
}

#[test]
fn a_pilot_is_a_real_ship_only_when_near() {
    let mut bot = employer();
    bot.leave();
    let mut seen = [false; 2];
    for _ in 0..600 {
        bot.think(1.0);
        let (here, now) = (bot.body().position, **bot.get::<Age>());
        let gap = (bot.get::<Firm>().hands[0].leg.as_ref().unwrap().position(now) - here).length();
        let is_real = !bot.all::<&Hauling, ()>().is_empty();
        assert!(!is_real || gap < 15_000.0);
        seen[usize::from(is_real)] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_broken_down_pilot_waits_for_the_player_or_a_tug() {
    for is_by_tug in [false, true] {
        let mut bot = employer();
        let is_adrift = |bot: &Bot| bot.get::<Firm>().hands[0].leg.as_ref().unwrap().is_adrift(**bot.get::<Age>());
        bot.apply("Mishap");
        bot.think(400.0);
        assert!(is_adrift(&bot) && bot.get::<Firm>().hauls == 0);
        bot = Bot::new(bot.saved_and_loaded(), 1);
        if is_by_tug {
            let credits = bot.credits();
            bot.send_tugs();
            assert_eq!(bot.credits(), credits - 1500);
            bot.think(301.0);
        } else {
            (0..3).for_each(|_| bot.rescue());
        }
        assert!(!is_adrift(&bot), "{}", bot.lately());
    }
}

#[test]
fn each_trouble_of_a_dark_region_can_be_mended_and_leaves_a_lane() {
    let mut bot = veteran(2, 40_000);
    bot.apply(r#"Light, Fit("twin_breaker"), Fit("customs_mail"), ChartNearby(60000)"#);
    for region in 1..=short_or_long(2, 5) {
        assert!((0..4).any(|_| relight(&mut bot)), "{}", bot.lately());
        let built = bot.get::<Lanes>().iter().filter(|beacon| beacon.is_built && beacon.joins.is_some()).count();
        assert_eq!((bot.counter("regions_relit"), built as i64), (region, region));
    }
}

#[test]
fn a_pilot_whose_route_pays_far_less_than_another_is_reported() {
    let mut bot = employer();
    bot.world().resource_mut::<Firm>().routes.truncate(1);
    bot.think(400.0);
    assert!(!bot.was_told("is down to"));
    // The same goods the other way make nothing.
    let mut firm = bot.world().resource_mut::<Firm>();
    let mut backward = firm.routes[0].clone();
    std::mem::swap(&mut backward.from, &mut backward.to);
    firm.routes.push(backward.clone());
    firm.hands[0].route = Some(backward);
    bot.until(60 * 60 * 13, |game| game.was_told("is down to"));
}

#[test]
fn a_pilot_who_is_hired_is_no_longer_met_as_a_stranger() {
    for (mut bot, is_stranger) in [(veteran(1, 0), true), (employer(), false)] {
        let when = &crate::support::CONTENT.get(&Id::<farhaul_content::StoryEvent>::new("enc_storm")).unwrap().when;
        let holds = bot.world().run_system_cached_with(|In(when), facts: Facts| facts.hold(&when), when.clone());
        assert_eq!(holds.unwrap(), is_stranger);
    }
}
