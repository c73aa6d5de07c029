//! The example campaign, played to each of its endings through a player's actions alone.

use crate::bot::Bot;
use crate::effects::variant_names;
use crate::support::modded::content_with;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::{Game, root};
use bevy::prelude::*;
use farhaul_content::{Action, Condition, Content, Duty, Effect, Id, Location, Purpose};
use farhaul_core::{Age, Catalog, Chart, CorePlugin, Mark, Mode, Order, Progress, Snapshot, Wares};
use farhaul_save::{Career, Recorder};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

fn folder() -> PathBuf {
    root().join("examples/mods/duty_free")
}

static CAMPAIGN: LazyLock<Arc<Content>> = LazyLock::new(|| content_with(&[&folder()]));

fn vetch() -> Mark {
    Mark::Guest(Id::new("vetch"))
}

#[track_caller]
fn go(bot: &mut Bot, id: &str) {
    let id = bot.get::<Progress>().place(&Id::new(id)).clone();
    let place = bot.get::<Chart>().find(&id).unwrap().clone();
    assert!(bot.travel(&place), "it did not reach {id}, with {:?}: {}", bot.offer(), bot.lately());
}

fn scoop_the_tea(bot: &mut Bot) {
    bot.leave();
    bot.fly_by_hand(250.0, |bot| bot.first_crate());
    assert_eq!((bot.crates("smoke_tea"), bot.stage_of("quiet_run")), (4, Some("run")));
}

/// The autopilot hurries past the cutter, so the first try fails.
fn make_the_quiet_run(bot: &mut Bot) {
    bot.hold(&[], 1);
    assert!(bot.greet(&vetch()));
    bot.say("It is not even");
    bot.say("Where does it go?");
    scoop_the_tea(bot);
    go(bot, "pump_house");
    assert!(bot.has_failed("quiet_run") && bot.was_told("Failed: A quiet run / You hurried past the Long Arm"));
    assert!(bot.was_told("which makes 1,400 cr") && bot.was_told("try again from the journal"));
    assert_eq!(bot.crates("smoke_tea"), 0);

    bot.order(Order::Retry(Id::new("quiet_run")));
    assert_eq!((bot.has_failed("quiet_run"), bot.stage_of("quiet_run")), (false, Some("scoop")));
    scoop_the_tea(bot);
    let (port, credits) = (bot.place("pump_house"), bot.credits());
    bot.fly_by_hand(200.0, |bot| {
        bot.offer().is_none_or(|(text, _)| text != "Dock at The Pump House").then_some(port.position)
    });
    bot.tap(Action::Interact);
    assert!(bot.visit(&Mark::Named("brewer".into())));
    assert!(bot.is_done("quiet_run") && bot.was_told("Bonus won"));
    assert_eq!(bot.credits(), credits + 500 + 150);
}

fn bring_in_the_wet_hen(bot: &mut Bot) {
    assert_eq!(bot.open_stages(), ["manifest", "dig", "in_the_dark"]);
    go(bot, "small_mercy");
    assert!((0..3).any(|_| bot.use_site(&Mark::Named("strongbox".into())) && bot.open_stages() == ["manifest"]));
    assert!(bot.was_told("Dig where it is night"));
    go(bot, "second_breakfast");
    bot.tap(Action::Interact);
    assert!(bot.was_told("This is a recording") && bot.get::<Chart>().find(&Id::new("undertow")).is_none());
    bot.hail("wet_hen");
    bot.say("What shooting?");
    bot.until(600, |game| game.stage_of("wet_hen") == Some("ambush"));
    bot.hold(&[], 5);
    bot.fight();
    go(bot, "undertow");
    bot.until(3600, |game| game.is_done("wet_hen"));
}

fn hear_the_choice(bot: &mut Bot) {
    bot.until(200, |game| game.stage_of("settling_up") == Some("choice"));
    assert!(bot.greet(&vetch()));
}

fn run_the_tea(bot: &mut Bot) {
    hear_the_choice(bot);
    bot.say("I will take it to");
    go(bot, "buyer");
    assert!(bot.enter_shop(Purpose::Market).is_some());
    assert_eq!(bot.stage_of("settling_up"), Some("repay"));
    go(bot, "undertow");
    let (credits, debt) = (bot.credits(), bot.counter("debt") as u32);
    assert!(bot.greet(&vetch()));
    bot.say("Take what there is");
    assert!(bot.is_done("settling_up") && bot.has_flag("undertow_free") && !bot.has_flag("undertow_seized"));
    assert_eq!((bot.counter("debt"), bot.credits()), (0, credits - debt + 1500));
}

fn inform(bot: &mut Bot) {
    hear_the_choice(bot);
    bot.say("I need some air");
    bot.hail("long_arm");
    bot.say("It is all yours");
    // Flat out while she is far ahead, and then slowly enough not to overshoot.
    for (top_speed, range) in [(3000.0, 1500.0..f32::MAX), (1000.0, 0.0..2500.0)].into_iter().cycle().take(8) {
        bot.fly_by_hand(top_speed, |bot| {
            let (here, hen) =
                (bot.body().position, bot.pilot("wet_hen").filter(|_| !bot.is_done("settling_up"))?.position);
            range.contains(&(hen - here).length()).then_some(hen)
        });
    }
    let ships = (bot.body(), bot.pilot("wet_hen"));
    assert!(bot.is_done("settling_up"), "{ships:?} {}", bot.lately());
    assert!(bot.has_flag("undertow_seized") && !bot.has_flag("undertow_free"));
    assert_eq!((bot.counter("debt"), bot.place("undertow").culture()), (0, Some(&Id::new("concord"))));
}

#[test]
fn the_loyal_ending_is_reached_and_its_recording_verifies() {
    let (scratch, mut app) = (Scratch::new(), App::new());
    app.add_plugins((MinimalPlugins, TransformPlugin, CorePlugin::new(CAMPAIGN.clone(), "duty_free").unwrap()))
        .add_plugins((farhaul::SimulationPlugins, Recorder::to_file(scratch.0.join("run.ron"))))
        .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Career::begin());
    let bot = &mut Bot::new(Game::listening_to(app), 1);
    make_the_quiet_run(bot);
    bring_in_the_wet_hen(bot);
    run_the_tea(bot);

    bot.hold(&[], 600);
    let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else {
        panic!("the cousin has not come")
    };
    assert!(postings.iter().any(|posting| posting.kind == "No questions"));
    Recorder::finish(bot.world()).unwrap();
    let output = farhaul("replay run.ron --verify --mod").arg(folder()).current_dir(&scratch.0).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
}

#[test]
fn the_informers_ending_is_reached_with_a_reload_every_few_seconds() {
    /// It is prime, so that reloads fall anywhere in the game's own rhythms.
    const PERIOD: u64 = 499;
    let bot = &mut Bot::new(Game::of(&CAMPAIGN, "duty_free"), 1);
    bot.0.add_systems(First, |world: &mut World, mut last: Local<u64>| {
        let age = **world.resource::<Age>();
        // A walk is not saved, and the bot would wait for one that a load has ended.
        let is_walking =
            world.query::<&farhaul_station::Walker>().iter(world).len() > 0 && !age.is_multiple_of(3 * PERIOD);
        if age.is_multiple_of(PERIOD) && std::mem::replace(&mut *last, age) != age && !is_walking {
            let (before, content) = (Snapshot::take(world), world.resource::<Catalog>().0.clone());
            before.restore(world, content).unwrap();
            let after = Snapshot::take(world);
            for section in
                ["story", "jobs", "events", "fleet", "pilots", "changing_places", "owners", "planets", "loose"]
            {
                assert_eq!(after.section(section).unwrap(), before.section(section).unwrap(), "at step {age}");
            }
        }
    });
    make_the_quiet_run(bot);
    bring_in_the_wet_hen(bot);
    inform(bot);
}

#[test]
fn the_last_scene_reaches_either_ending() {
    for ending in [run_the_tea, inform] {
        let bot = &mut Bot::new(Game::of(&CAMPAIGN, "duty_free_ending"), 1);
        assert_eq!((bot.mode(), bot.crates("smoke_tea"), bot.counter("debt")), (Mode::Station, 6, 1650));
        ending(bot);
    }
}

#[test]
fn losing_the_wet_hen_starts_her_mission_again_from_the_hail() {
    let bot = &mut Bot::new(Game::of(&CAMPAIGN, "duty_free"), 1);
    bot.apply(r#"Finish("quiet_run"), Set("hen_errands_done"), Start("wet_hen")"#);
    bot.hail("wet_hen");
    for _ in 0..3600 {
        let Some(ship) = bot.pilot("wet_hen").filter(|_| bot.counter("debt") == 0) else { break };
        bot.order(Order::Leave);
        bot.shoot_at(ship);
    }
    assert!(bot.was_told("Failed: The Wet Hen / The Wet Hen is lost.") && bot.was_told("It begins again"));
    bot.hold(&[], 60);
    assert_eq!((bot.counter("debt"), bot.stage_of("wet_hen")), (400, Some("hail")));
}

fn text_under(path: &Path) -> String {
    let inside = |entries: std::fs::ReadDir| entries.map(|entry| text_under(&entry.unwrap().path())).collect();
    path.read_dir().map_or_else(|_| std::fs::read_to_string(path).unwrap(), inside)
}

#[test]
fn it_has_every_condition_effect_duty_and_location_of_the_storys_rules() {
    let released = "Always Room HasGoods Damaged ShipWorth Available Cleared Did Clear Charge Repair Fit Chart ChartNearby Open Call";
    let of_the_haul = "Delivered Loaded Dropped Intact Rank";
    let of_stations = "HasSpoiled BuySpoiled Served LetDown Remember Remembers Forget Play";
    let of_the_frontier = "HasTow Hunted InCurrent InDark InStorm LampOn OnLane PilotTowed Pinged Slung Strayed Towing \
        Adrift Ambush Light Pod StandDown Storm Surrender Stranded Aside";
    let of_holdings = "Built BuiltOn Employs Grown Hauled Hired InVillage Lit Mayday Planned Reached Routes Ships Wanted \
        Build Grow Hitch Mishap Rescue Shine";
    let text = format!("{} {of_the_haul} {of_stations} {of_the_frontier} {of_holdings}", text_under(&folder()));
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).chain(released.split(' ')).collect();
    let all =
        [variant_names::<Condition>(), variant_names::<Effect>(), variant_names::<Duty>(), variant_names::<Location>()];
    let unused: Vec<_> = all.iter().flatten().filter(|name| !words.contains(&name.as_str())).collect();
    assert!(unused.is_empty(), "{unused:?}");
}
