//! The recipes in the manual do what they say.

use crate::bot::Bot;
use crate::support::modded::content_of;
use crate::support::{Game, root};
use farhaul_content::{Content, Id, Purpose};
use farhaul_core::{CorePlugin, Mark, Objective, Order, Service, Wares};
use farhaul_station::Resident;
use std::sync::{Arc, LazyLock};

static RECIPES: LazyLock<Arc<Content>> = LazyLock::new(|| mod_on("modding.md", "recipes/"));

/// The mod whose files a page of the manual puts in this folder.
fn mod_on(page: &str, folder: &str) -> Arc<Content> {
    let page = std::fs::read_to_string(root().join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let pieces: Vec<_> = page.split("```ron\n").collect();
    let file = |pair: &[&'_ str]| {
        let path = pair[0].trim_end().strip_suffix("`:")?.rsplit_once('`')?.1.strip_prefix(folder)?;
        Some((path.to_owned(), pair[1].split("```").next()?.to_owned()))
    };
    let files: Vec<_> = pieces.windows(2).filter_map(file).collect();
    content_of(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))))
}

/// The new game's world with no story.
fn bot(seed: u64) -> Bot {
    let core =
        CorePlugin::new(RECIPES.clone(), "start").unwrap().with_seed(seed).with_scene(|scene| scene.missions.clear());
    Bot::new(Game::listening_to(farhaul::headless(core, 60.0)), seed)
}

fn goal_of(bot: &Bot, stage: &str) -> farhaul_core::Goal {
    bot.get::<Objective>().iter().find(|goal| goal.stage().id == stage).unwrap().clone()
}

#[test]
fn a_timed_delivery_fails_late_pays_in_time_and_opens_the_shop() {
    let bot = &mut bot(1);
    let sells_injectors = |bot: &mut Bot| {
        let Some(Wares::Outfitter(listings)) = bot.enter_shop(Purpose::Outfitter) else { panic!("no outfitter") };
        listings.iter().any(|listing| listing.service == Service::Upgrade(Id::new("rush_injectors")))
    };
    let home = bot.place("harbor_ring");
    bot.travel(&home);
    assert!(!sells_injectors(bot));
    bot.apply(r#"Start("rush_order")"#);
    bot.hold(&[], 90 * 60);
    assert!(bot.was_told("these in 1:30") && bot.was_told("0:10 left: Rush order") && bot.was_told("The shift ended"));
    assert_eq!((bot.has_failed("rush_order"), bot.crates("parcel")), (true, 0));

    bot.order(Order::Retry(Id::new("rush_order")));
    assert!(bot.finish_stage(&goal_of(bot, "deliver")) && bot.is_done("rush_order"));
    assert!(sells_injectors(bot));
    let halfpenny = bot.place("halfpenny");
    bot.apply(r#"Chart("halfpenny")"#);
    assert!(bot.travel(&halfpenny));
    assert!(bot.all::<&Resident, ()>().iter().any(|it| it.marks().contains(&Mark::Named("effie".into()))));
}

#[test]
fn an_escort_is_attacked_and_arrives() {
    let bot = &mut bot(1);
    bot.apply(r#"Start("escort")"#);
    bot.hold(&[], 60);
    bot.fight();
    bot.until(3600, |game| game.is_done("escort"));
    assert!(bot.credits() >= 350 + 900);
}

#[test]
fn a_scan_catches_some_who_carry_contraband_and_nobody_else() {
    let is_caught = |seed, cargo: &str| {
        let bot = &mut bot(seed);
        bot.apply(&format!(r#"Give("{cargo}", 2)"#));
        bot.fly_to("harbor_ring");
        bot.hold(&[], 600);
        assert_eq!(bot.is_done("customs"), cargo == "lumen");
        bot.crates(cargo) == 0
    };
    assert!((1..7).contains(&(0..7).filter(|&seed| is_caught(seed, "lumen")).count()));
    assert!(!is_caught(0, "iron"));
}

#[test]
fn a_distress_call_comes_and_is_answered_and_the_debt_grows() {
    let bot = &mut bot(2);
    bot.until(30 * 3600, |game| game.stage_of("rescue").is_some());
    let goal = goal_of(bot, "hail");
    let planet = bot.place(goal.stage().place.as_ref().unwrap().as_str());
    assert!(goal.mission.title.ends_with(&planet.name) && bot.was_told(&format!("out of fuel off {}!", planet.name)));
    bot.hail("castaway");
    assert!(bot.is_done("rescue"));

    bot.until(600 * 60, |game| game.counter("loan_days") > 0);
    assert!(bot.was_told("One day, and 50 cr."));
}

#[test]
fn the_ducks_reach_the_mill_by_the_bridge_and_sooner_by_the_ford() {
    let content = mod_on("planets.md", "ferry/");
    let [safe, short] = [Order::DriveTo, Order::DriveShort].map(|order| {
        let mut game = Game::of(&content, "ducks");
        game.hold(&[], 5);
        assert!(game.be_driven(order("mill".into())) && game.is_done("ducks") && game.credits() > 700);
        game.steps()
    });
    assert!(short < safe * 3 / 4, "{short} against {safe}");
}
