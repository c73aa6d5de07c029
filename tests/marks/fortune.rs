//! Ten hours of the bot's career. `FARHAUL_LONG=1 scripts/test marks::fortune --nocapture` prints the figures in
//! docs/career.md.

use super::veteran;
use crate::bot::{Bot, Novelties};
use crate::story::play_the_story;
use crate::support::{CONTENT, seeds, short_or_long};
use farhaul_content::{Commodity, Growth, Hauler, Id};
use farhaul_core::{CargoHold, Catalog, Firm, Hold, Holdings, Mode, Place, Service, Wallet};
use std::sync::Arc;

/// Minutes between the regions that it relights.
const RELIGHTING_GAP: f32 = 75.0;
/// Its villages, with the stages that it takes each to before the great works, and after them.
const VILLAGES: [(&str, usize); 2] = [("long_acre", 5), ("bellwether", 5)];
const CITIES: [(&str, usize); 2] = [("long_acre", 6), ("bellwether", 6)];
const GREAT_WORKS: [(&str, &str); 3] =
    [("great_exchange", "mossfall"), ("great_lamp", "clinker"), ("great_sling", "bellwether")];

/// Credits that it has made so far: what it has, and the price of all that it has bought to keep. Goods count as spent.
fn takings(bot: &Bot) -> i64 {
    let (holdings, catalog) = (bot.get::<Holdings>(), bot.get::<Catalog>());
    let stages = holdings.settlements().flat_map(|it| it.stages(catalog)).map(|stage| stage.price);
    let fees = bot.get::<Firm>().hands.iter().map(|hand| hand.fee);
    let prices = holdings.structures().map(|it| it.price).chain(stages).chain(fees);
    i64::from(bot.credits()) + bot.outlay + prices.map(i64::from).sum::<i64>()
}

/// It keeps two pilots for each village that makes finished goods. False if it does not try for another.
fn take_somebody_on(bot: &mut Bot) -> bool {
    let free = CONTENT.all::<Hauler>().filter(|(id, _)| bot.get::<Firm>().hand(id).is_none());
    let Some((who, hauler)) = free.min_by_key(|(_, it)| it.fee) else { return false };
    let villages = bot.get::<Holdings>().settlements().filter(|it| it.reached().len() > 3).count();
    let is_worth_it = bot.get::<Firm>().hands.len() <= 2 * villages && bot.credits() > hauler.fee + 32_000;
    if is_worth_it && !bot.hire(who, &["barge", "heron"]) {
        bot.go_to_another_station();
    }
    is_worth_it
}

/// The first planet whose camp has not grown so many stages.
fn first_behind(bot: &Bot, list: &[(&str, usize)]) -> Option<Arc<Place>> {
    list.iter().find_map(|&(planet, stages)| {
        let planet = bot.charted(&Id::new(planet));
        bot.settlement(&planet, "camp").is_none_or(|it| it.reached().len() <= stages).then_some(planet)
    })
}

/// One trip toward the next thing on its list.
fn venture(bot: &mut Bot) {
    if let Some(planet) = first_behind(bot, &VILLAGES) {
        return bot.grow_camp(&planet);
    }
    let (planet, site) = bot.home().unwrap();
    if bot.settlement(&planet, &site).unwrap().next(&CONTENT).next().is_some() {
        return bot.grow(&planet, &site, &[]);
    }
    for (kind, planet) in GREAT_WORKS {
        let planet = bot.charted(&Id::new(planet));
        let site = bot.holding(&planet).structures.into_iter().find(|it| it.kind.as_str() == kind && it.is_finished());
        match site.and_then(|it| bot.settlement(&planet, &it.site)) {
            None => return bot.build(&planet, &Id::new(kind), None),
            Some(work) if work.next(&CONTENT).next().is_some() => return bot.grow(&planet, &work.site, &[]),
            Some(_) => {}
        }
    }
    match first_behind(bot, &CITIES) {
        Some(planet) => bot.grow_camp(&planet),
        None => bot.earn(),
    }
}

/// Takes the top letter in a cantina, and sees it through.
pub fn relight(bot: &mut Bot) -> bool {
    if bot.mode() != Mode::Station {
        bot.go_to_another_station();
    }
    let mut ask = |opening| bot.story_goal().is_some() || bot.ask_in_the_cantina(&[opening, "Read me", "I will take"]);
    if !ask("Who else is still writing") && !ask("May I see the letters") {
        bot.go_to_another_station();
    }
    bot.think(0.5);
    let is_begun = bot.story_goal().is_some();
    while let Some(goal) = bot.story_goal() {
        assert!(bot.finish_stage(&goal), "stuck at {:?}", goal.stage());
    }
    is_begun
}

type Loop = (String, Box<dyn Fn(&mut Bot)>);

/// Credits a minute from doing one thing over and over from here.
fn rate(bot: &mut Bot, minutes: f32, work: &dyn Fn(&mut Bot)) -> f32 {
    const PURSE: u32 = 100_000;
    let mut copy = Bot::new(bot.saved_and_loaded(), 1);
    copy.world().resource_mut::<Wallet>().credits = PURSE;
    let goods = copy.get::<Hold>().goods(&CONTENT);
    goods.iter().for_each(|(id, crates)| copy.ship::<CargoHold>().remove(id, *crates));
    copy.hold(&[], 2);
    let began = copy.minutes();
    while copy.minutes() - began < minutes {
        work(&mut copy);
    }
    (copy.credits() as f32 - PURSE as f32) / (copy.minutes() - began)
}

/// The rate of each thing that it could repeat, best first, once the markets have recovered from its pilots. A village's
/// goods are one thing, which goes by the name of the dearest.
fn loops(bot: &mut Bot) -> Vec<(String, f32)> {
    bot.world().resource_mut::<Firm>().hands.clear();
    bot.think(30.0 * 60.0);
    let mut made = Vec::from_iter(CONTENT.all::<Commodity>().filter(|(id, _)| bot.maker_of(id).is_some()));
    made.sort_by_key(|(_, it)| std::cmp::Reverse(it.price));
    let mut makers = std::collections::BTreeSet::new();
    made.retain(|(id, _)| makers.insert(bot.maker_of(id).unwrap().id.clone()));
    let goods = made.into_iter().take(3).map(|(id, _)| -> Loop { (id.to_string(), Box::new(|bot| bot.run_goods(id))) });
    let others: [Loop; 3] = [
        ("trade".into(), Box::new(Bot::trade)),
        ("contracts".into(), Box::new(|bot| _ = bot.work())),
        ("relighting".into(), Box::new(|bot| _ = relight(bot))),
    ];
    let mut rates = Vec::from_iter(goods.chain(others).map(|(name, work)| (name, rate(bot, 20.0, &work))));
    rates.sort_by(|a, b| b.1.total_cmp(&a.1));
    rates
}

/// From the ending to the tenth hour.
fn play_on(bot: &mut Bot, mut after_each_trip: impl FnMut(&mut Bot)) {
    let (mut relit, mut wants_a_ship) = (bot.minutes(), true);
    while bot.minutes() < 600.0 {
        if bot.is_bored() {
            bot.go_to_another_station();
        }
        if bot.minutes() - relit > RELIGHTING_GAP {
            relight(bot);
            relit = bot.minutes();
        } else if wants_a_ship && bot.credits() > 70_000 {
            bot.travel(&bot.charted(&Id::new("ninth_vigil")));
            bot.purchase(|service| *service == Service::Ship(Id::new("albatross")));
            wants_a_ship = false;
        } else if !take_somebody_on(bot) {
            venture(bot);
            bot.send_tugs();
            bot.direct_pilots();
        }
        after_each_trip(bot);
    }
}

fn ten_hours(seed: u64) {
    let mut books = vec![(0.0, 0)];
    let mut bot = play_the_story(seed, |bot| books.push((bot.minutes(), takings(bot))));
    play_on(&mut bot, |bot| books.push((bot.minutes(), takings(bot))));
    let by = |minute: f32| {
        let [(from, had), (to, has)] = *books.array_windows().find(|[_, later]| later.0 >= minute).unwrap();
        had as f32 + (has - had) as f32 * (minute - from) / (to - from).max(0.01)
    };
    let income = Vec::from_iter((0..10).map(|hour| (by(60.0 * (hour + 1) as f32) - by(60.0 * hour as f32)) / 60.0));
    let novelties = bot.get::<Novelties>().clone();
    let left = Vec::from_iter(
        CONTENT.all::<Growth>().map(|(id, _)| id.as_str()).filter(|id| !novelties.has(&format!("grew {id}"))),
    );
    let (wait, larger) = (novelties.longest_wait(600.0), novelties.without_parts());
    println!("seed {seed}: {novelties:?}");
    println!("seed {seed}: {} new things, longest wait {wait:.0} minutes; stages left: {left:?}", novelties.len());
    println!("seed {seed}: {} without parts, longest wait {:.0} minutes", larger.len(), larger.longest_wait(600.0));
    println!("seed {seed}: credits a minute, hour by hour: {income:.0?}; {} in hand", bot.credits());
    let rates = loops(&mut bot);
    println!("seed {seed}: loops {rates:.0?}");
    assert!(wait <= 30.0 && !left.is_empty());
    assert!(income[9] >= 10.0 * income[0] && income[0] > 0.0);
    assert!(rates[0].1 <= 2.0 * rates[1].1);
}

/// The step that the ten hours depend on.
fn a_towns_goods_outpay_common_trade(seed: u64) {
    let mut bot = veteran(seed, 0);
    let trade = rate(&mut bot, 2.0, &Bot::trade);
    bot.apply(r#"Grow("mossfall", "lampworks")"#);
    let goods = rate(&mut bot, 2.0, &|bot| bot.run_goods(&Id::new("lanterns")));
    assert!(goods > 2.0 * trade && trade > 0.0, "{goods} and {trade}");
}

#[test]
fn a_career_goes_on_growing() {
    seeds(short_or_long(1, 3))
        .into_iter()
        .for_each(short_or_long::<fn(u64)>(a_towns_goods_outpay_common_trade, ten_hours));
}
