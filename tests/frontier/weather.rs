//! Storms and flares.

use super::{NOWHERE, bot_at};
use crate::bot::Bot;
use farhaul_content::{Action, Way};
use farhaul_core::{Age, Course, Frontier, Mode, Order, Origin, Passage, Storms, Threats};

fn before_a_storm(kind: &str) -> Bot {
    let mut bot = bot_at(NOWHERE, 0.875, |_| {});
    bot.apply(&format!(r#"Give("glass", 3), Give("iron", 3), Give("flour", 3), Storm({kind:?}, Ahead(4200))"#));
    bot.hold(&[], 130);
    bot
}

#[test]
fn each_storm_treats_each_load_in_its_own_way_and_slowing_down_spares_glass() {
    let through = |kind: &str, actions: &[Action]| {
        let mut bot = before_a_storm(kind);
        bot.hold(actions, 330);
        assert!(bot.ship::<Passage>().is_in_storm());
        ["glass", "iron", "flour"].map(|id| bot.condition(id))
    };
    let hurried = through("hail", &[Action::Thrust, Action::Cruise]);
    assert!(hurried[0] < 0.85 && hurried[1] == 1.0, "{hurried:?}");
    assert_eq!(through("hail", &[Action::Thrust]), [1.0; 3]);
    assert!(through("squall", &[Action::Thrust])[2] < 0.99);
}

#[test]
fn a_bolt_shows_where_it_will_strike_a_second_before_it_does() {
    let mut bot = before_a_storm("ion");
    let (middle, mut shown, mut strikes) = (bot.get::<Storms>().last().unwrap().at, 0, 0);
    bot.put_at(middle, 0.0);
    for _ in 0..900 {
        let (before, here) = (bot.health(), bot.body().position);
        shown = if bot.get::<Threats>().iter().any(|it| it.catches(here, 40.0).is_some()) { shown + 1 } else { 0 };
        bot.hold(&[], 1);
        if bot.health() < before - 10.0 {
            strikes += 1;
            assert!(shown >= 60, "{shown}");
        }
    }
    assert!(strikes > 0);
}

#[test]
fn the_autopilot_hands_over_in_good_time_and_then_goes_round() {
    let mut bot = bot_at((-17_000.0, 20_000.0), 0.38, |_| {});
    bot.apply(r#"Give("glass", 3), Storm("hail", Ahead(7000))"#);
    bot.hold(&[], 130);
    bot.order(Order::SetWay(Way::Dark));
    bot.order(Order::FlyTo(farhaul_content::Id::new("harbor_ring")));
    bot.until(600, |game| !game.get::<Course>().autopilot);
    bot.hold(&[], 300);
    assert!(bot.was_told("Hailstorm ahead") && bot.ship::<Passage>().storm == 0.0, "{}", bot.lately());
    let station = bot.place("harbor_ring");
    assert!(bot.travel_on(&station) && bot.mode() == Mode::Station && bot.condition("glass") > 0.98);
}

#[test]
fn the_autopilot_does_not_hand_over_for_a_storm_in_a_chase_or_as_it_sets_off() {
    let flies_on = [(false, 1.0), (true, 1.0), (false, 0.0)].map(|(is_chased, pace)| {
        let mut bot = bot_at((-17_000.0, 20_000.0), 0.38, |_| {});
        bot.apply(r#"Give("glass", 3), Storm("hail", Ahead(7000))"#);
        bot.hold(&[], 130);
        let storm = bot.get::<farhaul_core::Storms>().iter().next().unwrap().clone();
        let way = (bot.place("harbor_ring").position - storm.at).normalize();
        bot.put_at(storm.at + way * -(storm.radius + 800.0), 0.38);
        if is_chased {
            bot.apply(r#"Ambush("raider", 1, Ahead(-900))"#);
            bot.until(300, crate::support::Game::is_hunted);
        }
        bot.order(Order::SetWay(Way::Dark));
        bot.ship::<farhaul_core::Body>().velocity = way * pace * bot.ship::<farhaul_core::Hull>().flight.max_velocity;
        bot.order(Order::FlyTo(farhaul_content::Id::new("harbor_ring")));
        bot.hold(&[], 10);
        bot.get::<Course>().autopilot
    });
    assert_eq!(flies_on, [false, true, true]);
}

#[test]
fn storms_drift_and_survive_a_save_and_a_shift_of_the_origin() {
    let mut bot = before_a_storm("hail");
    let list = |game: &crate::support::Game| {
        Vec::from_iter(game.get::<Storms>().iter().map(|it| (it.number, it.at, it.radius)))
    };
    let (before, origin) = (list(&bot), *bot.get::<Origin>());
    let mut loaded = bot.saved_and_loaded();
    bot.hold(&[Action::Thrust], 700);
    loaded.hold(&[Action::Thrust], 700);
    assert!(
        before.len() > 3
            && before.iter().zip(list(&bot)).all(|(then, now)| then.1 != now.1)
            && origin != *bot.get::<Origin>()
    );
    assert!(list(&bot) == list(&loaded) && loaded.ship::<Passage>().is_in_storm());
}

#[test]
fn a_flare_gives_warning_and_spares_a_ship_behind_a_planet() {
    let outcome = |turns: f32| {
        let mut bot = bot_at((109_000.0, 90_000.0), 0.0, |_| {});
        let flare = |game: &crate::support::Game| {
            let mut flares = game.get::<Frontier>().flares(**game.get::<Age>());
            flares.find(|it| it.sun.name == "Vesper").map(|it| (it.seconds, it.sun.position))
        };
        bot.until(6000, |game| flare(game).is_some_and(|(seconds, _)| seconds > 7.0));
        let planet = bot.place("rime");
        let away = farhaul_math::turned((planet.position - flare(&bot).unwrap().1).normalize(), turns);
        bot.put_at(planet.position + away * (planet.radius + 90.0), 0.0);
        bot.apply(r#"Repair, Give("ice", 1), StandDown"#);
        let whole = bot.health();
        bot.until(700, |game| flare(game).is_none());
        (whole - bot.health(), bot.condition("ice"))
    };
    let (behind, before) = (outcome(0.0), outcome(0.5));
    assert!(behind.0 <= 0.0 && behind.1 == 1.0 && before.0 > 40.0 && before.1 < 0.9, "{behind:?} {before:?}");
}
