//! The bot's careers. `FARHAUL_LONG=1 scripts/test story:: --nocapture` prints the figures in docs/career.md.

use crate::bot::{Bot, Firsts, Novelties};
use crate::frontier::Lulls;
use crate::released::keeper;
use crate::support::{CONTENT, Game, scene, seeds, short_or_long};
use crate::travel::Overheard;
use farhaul_content::{Condition, Id, Mission, Purpose, Subject};
use farhaul_core::{Chart, CorePlugin, Hold, Mark, Mode, Objective, Order, Posting, Progress, Wares};
use std::collections::BTreeSet;

/// The jobs that people in stations offer, and somewhere that each is to be had.
const PRIVATE_JOBS: [(&str, &str); 5] = [
    ("the_lost_hat", "harbor_ring"),
    ("the_dead_letter", "halfpenny"),
    ("farm_hens", "sorrel_wake"),
    ("farm_beehives", "sorrel_wake"),
    ("farm_millstones", "sorrel_wake"),
];

/// Every mission but those, the one after the ending, and those of the scenes for practice.
pub fn story() -> impl Iterator<Item = (&'static Id<Mission>, &'static std::sync::Arc<Mission>)> {
    let apart = ["the_letters", "the_good_plates", "skirmish", "gunship", "night_glass"];
    let others = move || PRIVATE_JOBS.into_iter().map(|job| job.0).chain(apart);
    CONTENT.all::<Mission>().filter(move |(id, mission)| {
        !mission.is_encounter && !mission.repeatable && others().all(|other| other != id.as_str())
    })
}

#[test]
fn every_private_job_can_be_done() {
    for (job, station) in PRIVATE_JOBS {
        let start = farhaul_content::Start::Station { id: Id::new(station) };
        let core =
            scene("start").with_scene(|it| (it.missions, it.ship, it.start) = (Vec::new(), Id::new("heron"), start));
        let mut bot = Bot::new(Game::new(core), 1);
        bot.apply(&format!("Start({job:?})"));
        while let Some(goal) = bot.get::<Objective>().first().cloned() {
            assert!(bot.finish_stage(&goal), "{job} is stuck at {:?}", goal.stage());
        }
        assert!(bot.is_done(job) && bot.credits() > 300, "{job}: {:?}", bot.get::<Progress>().failed);
        println!("{job}: {} cr in {:.1} minutes", bot.credits(), bot.minutes());
    }
}

/// From a new game to the ending. It prints a row of the story's table.
pub fn play_the_story(seed: u64, mut after_each_stage: impl FnMut(&Bot)) -> Bot {
    let mut bot = Bot::new(Game::new(CorePlugin::base_game("start").unwrap().with_seed(seed)), seed);
    let (mut lessons, sells) = (None, seed % 2 == 1);
    bot.is_ambitious = true;
    bot.insists_on = Some(if sells { "Sell it" } else { "Publish it" });
    Lulls::watch(&mut bot.game);
    Novelties::watch(&mut bot.game);
    Firsts::watch(&mut bot.game);
    Overheard::watch(&mut bot.game);
    if let Some(folder) = keeper::folder() {
        keeper::keep_the_story(&mut bot, folder);
    }
    while let Some(goal) = bot.story_goal() {
        if bot.get::<Progress>().done.len() == 1 {
            lessons.get_or_insert(bot.minutes());
        }
        assert!(bot.finish_stage(&goal), "seed {seed} is stuck at {:?}, after {} minutes", goal.stage(), bot.minutes());
        after_each_stage(&bot);
    }
    let (progress, minutes) = (bot.get::<Progress>().clone(), bot.minutes());
    let (upgrade, hull) = (bot.first_upgrade.unwrap(), bot.second_hull.unwrap());
    let (longest, quiet) = (bot.get::<Lulls>().longest(), bot.get::<Lulls>().minutes() / minutes);
    let (wait, since) = bot.get::<Firsts>().longest_wait(bot.get(), minutes);
    bot.trace(format_args!("{:?} {:?}", bot.get::<Firsts>(), bot.get::<Novelties>()));
    println!(
        "| {seed} | {:.0} | {upgrade:.0} | {hull:.0} | {minutes:.0} | {} | {} | {longest:.0} s | {:.0}% | {wait:.1}, from {since:.0} |",
        lessons.unwrap(),
        if sells { "sold" } else { "read" },
        bot.wrecks,
        100.0 * quiet
    );
    assert!(progress.flags.contains("chain_lit") && story().all(|(id, _)| progress.done.contains(id)), "{progress:?}");
    assert!(bot.is_done("the_letters") && progress.done.len() == story().count() + 1, "{progress:?}");
    assert_eq!(progress.flags.contains("ledger_sold"), sells);
    assert_eq!(bot.get::<Overheard>().untranslated(), [""; 0]);
    assert_eq!(bot.get::<Firsts>().crowded_lessons, BTreeSet::new());
    assert!(longest <= 30.0 && quiet < 0.25, "{}", bot.get::<Lulls>().during);
    assert!(wait < 11.0);
    assert!(upgrade < 17.0 && hull < 70.0 && (180.0..330.0).contains(&minutes));
    assert!(bot.get::<Novelties>().longest_wait(minutes) <= 30.0, "{:?}", bot.get::<Novelties>());
    bot
}

#[test]
fn the_bot_finishes_the_story_and_play_goes_on() {
    for seed in seeds(short_or_long(1, 5)) {
        let mut bot = play_the_story(seed, |_| {});
        bot.is_ambitious = false;
        bot.world().resource_mut::<farhaul_core::Firm>().hands.clear();
        // A wreck costs a rich courier more than several jobs pay, so each is judged alone.
        let pays = |_| {
            let credits = bot.credits();
            bot.work() && bot.credits() > credits
        };
        assert!((0..4).any(pays));
    }
}

#[test]
fn no_two_missions_have_the_same_shape() {
    let subject = |id: &farhaul_content::PlaceId| match () {
        _ if CONTENT.get(&id.cast::<farhaul_content::Station>()).is_some() => Mode::Station,
        _ if CONTENT.get(&id.cast::<farhaul_content::Planet>()).is_some() => Mode::Planet,
        _ => Mode::Space,
    };
    let mut shapes = BTreeSet::new();
    for (id, mission) in story() {
        let modes: Vec<_> =
            mission.stages.iter().map(|stage| stage.place.as_ref().map_or(Mode::Space, subject)).collect();
        let asks: Vec<_> =
            mission.stages.iter().map(|stage| std::mem::discriminant::<Condition>(&stage.until)).collect();
        assert!(shapes.insert(format!("{modes:?} {asks:?}")), "{id} repeats another");
        assert!(modes.iter().any(|mode| *mode != modes[0]), "{id} has one mode");
    }
    assert!(shapes.len() >= 12);
}

fn mine(bot: &mut Bot) {
    let here = bot.body().position;
    let belts = bot.get::<Chart>().places().filter(|place| place.subject() == Subject::Belt);
    let belt = belts.min_by_key(|place| place.gap(here) as i64).unwrap().clone();
    bot.travel(&belt);
    bot.mine(None, |bot| bot.get::<Hold>().room() == 0);
    bot.go_to_another_station();
    bot.sell_goods();
}

fn survey(bot: &mut Bot, seen: &mut BTreeSet<farhaul_content::PlaceId>) {
    let here = bot.body().position;
    let planets =
        bot.get::<Chart>().places().filter(|place| place.subject() == Subject::Planet && !seen.contains(&place.id));
    let planet = planets.min_by_key(|place| place.gap(here) as i64).unwrap().clone();
    seen.insert(planet.id.clone());
    if bot.travel(&planet) {
        let sites = bot.get::<farhaul_planet::Landed>().surface().sites.iter();
        let wanted = sites.filter(|site| ["survey", "relic", "beacon"].contains(&site.kind.as_str()));
        for mark in wanted.map(|site| Mark::Named(site.id.clone())).collect::<Vec<_>>() {
            bot.use_site(&mark);
        }
    }
}

/// Credits a minute from one kind of work, in the first ship with 2,000 credits and no story.
fn pay(seed: u64, mut work: impl FnMut(&mut Bot)) -> f32 {
    let core = scene("start").with_seed(seed).with_scene(|scene| (scene.missions, scene.credits) = (Vec::new(), 2000));
    let mut bot = Bot::new(Game::new(core), seed);
    let home = bot.place("harbor_ring");
    bot.travel(&home);
    let began = bot.minutes();
    while bot.minutes() - began < short_or_long(15.0, 30.0) {
        work(&mut bot);
    }
    (bot.credits() as f32 - 2000.0) / (bot.minutes() - began)
}

#[test]
fn every_kind_of_work_pays_within_a_factor_of_two() {
    let spread_for = |seed| {
        let mut seen = BTreeSet::new();
        let rates = [
            pay(seed, Bot::trade),
            pay(seed, |bot| _ = bot.work()),
            pay(seed, mine),
            pay(seed, |bot| survey(bot, &mut seen)),
        ];
        let spread = rates.into_iter().fold(0.0, f32::max) / rates.into_iter().fold(f32::MAX, f32::min);
        println!("| {seed} | {} | {spread:.2} |", rates.map(|rate| format!("{rate:.0}")).join(" | "));
        spread
    };
    let spreads: Vec<_> = (1..=short_or_long(1, 3)).map(spread_for).collect();
    assert!(spreads.iter().all(|spread| (1.0..=2.0).contains(spread)), "{spreads:?}");
}

#[test]
fn every_kind_of_contract_that_is_offered_can_be_done() {
    let kinds: BTreeSet<_> =
        CONTENT.all::<farhaul_content::Contract>().map(|(_, template)| template.name.clone()).collect();
    let (mut done, mut count) = (BTreeSet::new(), 0);
    for seed in 0..40 {
        if done == kinds && short_or_long(true, false) {
            break;
        }
        let core = scene("start")
            .with_seed(seed)
            .with_scene(|scene| (scene.missions, scene.ship) = (Vec::new(), Id::new("heron")));
        let mut bot = Bot::new(Game::listening_to(farhaul::headless(core, 60.0)), seed);
        let station = bot.place(["harbor_ring", "cinderhold", "tansy_bower"][seed as usize % 3]);
        bot.cause([farhaul_content::Effect::Standing(station.culture().unwrap().clone(), 20)]);
        bot.world().resource_mut::<Progress>().clean = 30;
        bot.world().resource_mut::<Progress>().done.extend(["hot_buns", "glass_and_patience"].map(Id::new));
        bot.travel(&station);
        let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else { panic!("no board") };
        let is_wanted = |posting: &&Posting| {
            posting.refusal.is_none() && (short_or_long(false, true) || !done.contains(&posting.kind))
        };
        let wanted: Vec<_> = postings.iter().enumerate().filter(|(_, posting)| is_wanted(posting)).take(5).collect();
        // The last first, as signing renumbers those after it. Several are then under way at once.
        for (index, posting) in wanted.into_iter().rev() {
            let before = bot.get::<Objective>().len();
            bot.order(Order::Sign(index));
            bot.hold(&[], 2);
            done.extend((bot.get::<Objective>().len() > before).then(|| posting.kind.clone()));
        }
        while let Some(goal) = bot.get::<Objective>().iter().find(|goal| goal.is_contract).cloned() {
            assert!(bot.work(), "seed {seed}: {}, {}", goal.mission.title, bot.lately());
            count += 1;
        }
    }
    println!("{count} contracts done");
    assert_eq!(done, kinds);
}
