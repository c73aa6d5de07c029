//! Markets, contracts, outfitters and the first delivery.

use crate::bot::Bot;
use crate::support::{Game, docked_at_home, scene};
use farhaul_content::{Effect, Id, Purpose, Slot};
use farhaul_core::{
    Catalog, Counter, Course, Hold, Mark, Mode, Objective, Order, Outfit, Progress, Quote, Service, Standing, Wares,
};
use farhaul_math::Rand;

fn docked(credits: u32) -> Bot {
    Bot::new(Game::new(docked_at_home(credits)), 0)
}

fn quote(bot: &mut Bot, commodity: &str) -> Quote {
    bot.quotes().into_iter().find(|quote| quote.commodity.as_str() == commodity).unwrap()
}

#[test]
fn the_greenhouse_pays_nothing_without_the_crates() {
    let mut bot = Bot::new(Game::new(scene("start")), 0);
    let (credits, planet) = (bot.credits(), bot.place("mossfall"));
    assert!(bot.travel(&planet) && bot.use_site(&Mark::Named("greenhouse".into())));
    bot.leave();
    assert_eq!((bot.credits(), bot.mode(), bot.get::<Progress>().done.len()), (credits, Mode::Space, 0));
}

#[test]
fn the_first_drive_is_with_a_stack_and_needs_steering() {
    let mut bot = Bot::new(Game::new(scene("start")), 0);
    while bot.mode() != Mode::Planet {
        let goal = bot.story_goal().unwrap();
        assert!(bot.finish_stage(&goal));
    }
    bot.hold(&[], 3);
    assert!(bot.ship::<farhaul_core::CargoHold>().on_rover().count() == 10 && bot.steps() < 4 * 60 * 60);
    let surface = bot.get::<farhaul_planet::Landed>().surface();
    let greenhouse = surface.sites.iter().find(|site| site.id == "greenhouse").unwrap().position;
    let arrives = (0..600).any(|_| {
        bot.hold(&[farhaul_content::Action::Thrust], 1);
        bot.all::<&farhaul_planet::Rover, ()>()[0].position.distance(greenhouse) < 10.0
    });
    assert!(!arrives);
}

#[test]
fn the_lessons_can_be_skipped_but_the_story_cannot() {
    let mut game = Game::new(scene("start"));
    for _ in 0..2 {
        game.order(Order::Abandon(game.get::<Objective>()[0].job));
        game.hold(&[], 2);
        assert_eq!(game.get::<Progress>().stages.keys().collect::<Vec<_>>(), [&Id::new("somebody_blinked")]);
    }
}

#[test]
fn buying_and_selling_in_one_place_never_gains() {
    for (seed, standing) in [(1, -20), (2, 0), (3, 100)] {
        let (mut bot, mut rand) = (docked(20_000), Rand::chacha(seed));
        bot.cause([Effect::Standing(Id::new("concord"), standing)]);
        let goods: Vec<_> = bot.quotes().into_iter().map(|quote| quote.commodity).collect();
        assert_eq!(goods.len(), 12);
        for _ in 0..60 {
            let (before, id) = (bot.credits(), rand.choice(&goods).unwrap());
            for _ in 0..rand.below(6) {
                let crates = rand.below(14) as u32;
                bot.order(if rand.chance(0.6) {
                    Order::Buy(id.clone(), crates)
                } else {
                    Order::Sell(id.clone(), crates)
                });
                assert!(bot.get::<Hold>().used() <= bot.get::<Hold>().capacity());
            }
            bot.order(Order::Sell(id.clone(), u32::MAX));
            assert!(bot.credits() <= before, "{id}");
        }
        assert!(bot.credits() < 20_000);
    }
}

#[test]
fn trade_moves_stock_and_prices_which_recover() {
    let mut bot = docked(5000);
    let before = quote(&mut bot, "fuel");
    bot.order(Order::Buy(before.commodity.clone(), u32::MAX));
    let after = quote(&mut bot, "fuel");
    assert_eq!((bot.credits(), after.stock + before.most), (5000 - before.cost_of_most, before.stock));
    assert!(after.buy > before.buy && before.best.unwrap().profit > 0);

    // With no traders about, only time moves them.
    let mut bot = Bot::new(
        Game::new(scene("harbor_ring").with_scene(|scene| (scene.credits, scene.procedural) = (5000, false))),
        0,
    );
    let rested = quote(&mut bot, "fuel").stock;
    bot.order(Order::Buy(Id::new("fuel"), 10));
    let half_life = bot.get::<Catalog>().tuning.market.recovery;
    bot.hold(&[], half_life.into());
    assert!((rested - 6..=rested - 4).contains(&quote(&mut bot, "fuel").stock));
}

#[test]
fn a_visiting_pilots_trade_moves_the_stock() {
    let mut bot = docked(0);
    let stocks = |game: &Game| match &game.get::<Counter>().0 {
        Some(Wares::Market(quotes)) => quotes.iter().map(|quote| quote.stock).collect::<Vec<_>>(),
        _ => panic!("the market is shut"),
    };
    bot.quotes();
    let before = stocks(&bot);
    bot.until(20_000, |game| stocks(game).iter().zip(&before).any(|(now, before)| now.abs_diff(*before) >= 3));
}

#[test]
fn standing_moves_prices_and_shuts_an_outlaw_out() {
    let mut bot = docked(100_000);
    let usual = quote(&mut bot, "clocks");
    bot.cause([Effect::Standing(Id::new("concord"), 80)]);
    let favoured = quote(&mut bot, "clocks");
    assert!(favoured.buy < usual.buy && favoured.sell > usual.sell);
    bot.order(Order::Leave);
    bot.cause([Effect::Standing(Id::new("concord"), -150)]);
    assert!(bot.enter_shop(Purpose::Market).is_none() && bot.enter_shop(Purpose::Contracts).is_some());
}

#[test]
fn a_dropped_contract_takes_its_cargo_back_and_costs_standing() {
    let mut bot = docked(0);
    let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else { panic!("no board") };
    let loaded =
        postings.iter().position(|posting| posting.refusal.is_none() && !posting.mission.stages[0].begin.is_empty());
    bot.order(Order::Sign(loaded.unwrap()));
    bot.hold(&[], 2);
    let goal = bot.get::<Objective>()[0].clone();
    assert!(bot.get::<Hold>().used() > 0 && goal.is_at(bot.get::<Course>().target.as_ref().unwrap()));
    bot.order(Order::Abandon(goal.job));
    assert_eq!((bot.get::<Hold>().used(), bot.get::<Objective>().len(), bot.credits()), (0, 0, 0));
    assert!(bot.get::<Standing>().with(&Id::new("concord")) < 0.0);
}

#[test]
fn an_outfitter_fits_refuses_and_buys_back_at_a_loss() {
    let mut bot = docked(3000);
    let capacity = bot.get::<Hold>().capacity();
    bot.order(Order::Purchase(Service::Upgrade(Id::new("cargo_nets"))));
    assert_eq!(bot.credits(), 3000, "no shop is open");
    assert!(bot.purchase(|service| *service == Service::Upgrade(Id::new("cargo_nets"))));
    assert!(bot.get::<Hold>().capacity() > capacity && bot.credits() < 1000);
    bot.order(Order::Purchase(Service::Ship(Id::new("heron"))));
    bot.order(Order::Purchase(Service::Remove(Slot::Hold)));
    assert_eq!((bot.get::<Hold>().capacity(), bot.get::<Outfit>().ship.as_str()), (capacity, "courier"));
    assert!((2000..3000).contains(&bot.credits()));
}

#[test]
fn the_course_follows_a_goal_that_changed_while_the_autopilot_flew() {
    let mut game = Game::new(scene("start"));
    game.order(Order::FlyTo(Id::new("mossfall")));
    game.order(Order::Abandon(game.get::<Objective>()[0].job));
    game.until(2000, |game| game.mode() == Mode::Planet);
    game.hold(&[], 2);
    assert!(game.get::<Objective>()[0].is_at(game.get::<Course>().target.as_ref().unwrap()));
}
