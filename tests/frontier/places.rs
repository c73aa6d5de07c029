//! Landmarks, and the wreck that can be boarded.

use super::bot_at;
use crate::support::CONTENT;
use bevy::prelude::*;
use farhaul_content::{Action, Id, Station, Upgrade};
use farhaul_core::{Chart, Conversation, Landmark, Loadout, Mark, Order, Whereabouts};

#[test]
fn eight_landmarks_have_rumours_and_no_marker_and_each_gives_once_what_no_shop_sells() {
    let mut bot = bot_at((0.0, 0.0), 0.0, |_| {});
    let secrets = bot.all::<&Landmark, ()>().into_iter().filter(|place| place.is_secret(&CONTENT));
    let (secrets, news): (Vec<_>, _) = (
        secrets.map(|it| it.0.clone()).collect(),
        format!("{:?}", Vec::from_iter(CONTENT.all::<Station>().map(|(_, it)| &it.news))),
    );
    for (found, place) in secrets.iter().enumerate() {
        assert!(news.contains(&format!("found_{}", place.id)), "no rumour of {place:?}");
        bot.put_at(place.position + Vec2::Y * 2500.0, 0.5);
        bot.tap(Action::Ping);
        bot.apply("ChartNearby(36000), StandDown");
        bot.hold(&[], 20);
        assert!(bot.get::<Chart>().find(&place.id).is_none(), "{place:?}");
        bot.put_at(place.position + Vec2::Y * (place.radius + 120.0), 0.5);
        for _ in 0..2 {
            bot.tap(Action::Interact);
            assert!(bot.get::<Conversation>().0.is_some(), "{place:?}");
            while bot.get::<Conversation>().0.is_some() {
                bot.order(Order::Reply(0));
                bot.hold(&[], 5);
            }
            assert_eq!(bot.ship::<Loadout>().upgrades.len(), found + 1, "{place:?}");
        }
        assert!(bot.get::<Chart>().find(&place.id).is_some());
    }
    let gifts = bot.ship::<Loadout>().upgrades.clone();
    assert!(gifts.len() >= 8 && gifts.values().all(|id| CONTENT.get::<Upgrade>(id).unwrap().sale.is_none()));
}

#[test]
fn the_ferry_is_walked_for_its_story_and_its_cargo() {
    let mut bot = bot_at((53_000.0, 27_000.0), 0.5, |_| {});
    let ferry = bot.place("better_late");
    bot.order(Order::FlyTo(ferry.id.clone()));
    assert!(bot.travel_on(&ferry) && bot.get::<Whereabouts>().last_port().is_none());
    let look_at = |bot: &mut crate::bot::Bot, thing: &str, replies: &[&str]| {
        assert!(bot.greet(&Mark::Named(thing.into())), "{thing}");
        replies.iter().for_each(|reply| bot.say(reply));
        bot.order(Order::Leave);
    };
    assert!(!bot.greet(&Mark::Named("freight".into())), "the hold is shut");
    look_at(&mut bot, "draughts", &[]);
    look_at(&mut bot, "dial", &["Set them to the score"]);
    look_at(&mut bot, "freight", &["Take 3 crates of star clocks"]);
    look_at(&mut bot, "clock", &["Push it out"]);
    bot.reload();
    bot.fetch(&Id::new("dunnage_clock"));
    let (credits, station) = (bot.credits(), bot.place("dunnage"));
    bot.order(Order::FlyTo(station.id.clone()));
    assert!(bot.travel_on(&station));
    assert_eq!((bot.crates("clocks"), bot.credits() - credits), (3, 2500), "{}", bot.lately());
}
