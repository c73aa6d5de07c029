//! What is built survives saves, replays, and changes of mods.

use super::builder_in;
use crate::bot::Bot;
use crate::support::modded::content_with;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::{Game, root};
use farhaul_content::{Condition, Id};
use farhaul_core::{CorePlugin, Firm, Holdings, Objective};
use farhaul_planet::Landed;
use farhaul_save::{Career, Recorder};

fn build_and_grow(bot: &mut Bot) {
    bot.put_up("bridge", Some("greenhouse"));
    bot.put_up("lamp", None);
    bot.place_plan(&bot.planet(), &Id::new("ramp"), None);
    bot.grow(&bot.planet(), "camp", &[]);
}

fn all_of_it(game: &Game) -> String {
    let surface = game.get::<Landed>().surface();
    let ground = (
        surface.crossings().len(),
        surface.sites.len(),
        Vec::from_iter(surface.village_buildings().map(|it| it.position)),
    );
    ron::to_string(&(game.get::<Holdings>(), ground)).unwrap()
}

#[test]
fn what_is_built_survives_a_save_and_a_replay() {
    let (scratch, mut app) = (Scratch::new(), bevy::app::App::new());
    app.add_plugins((
        bevy::MinimalPlugins,
        bevy::transform::TransformPlugin,
        CorePlugin::base_game("builder").unwrap(),
    ))
    .add_plugins((farhaul::SimulationPlugins, Recorder::to_file(scratch.0.join("run.ron"))))
    .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1))
    .insert_resource(Career::begin());
    let mut bot = Bot::new(Game::listening_to(app), 1);
    build_and_grow(&mut bot);
    assert_eq!(all_of_it(&bot.saved_and_loaded()), all_of_it(&bot));
    Recorder::finish(bot.world()).unwrap();
    let output = farhaul("replay run.ron --verify").current_dir(&scratch.0).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
}

#[test]
fn a_hash_sees_each_change_and_a_lazy_save_none_after_it() {
    let mut bot = super::builder();
    let (planet, before, snapshot) = (bot.planet(), bot.hash(), bot.snapshot());
    let later = farhaul_core::Snapshot::take_lazily(bot.world());
    for is_known in [true, false] {
        bot.world().resource_mut::<Holdings>().entry(&planet).settlements[0].is_known = is_known;
        assert_eq!(bot.hash() != before, is_known);
    }
    bot.world().resource_mut::<Holdings>().entry(&planet).settlements.clear();
    assert_eq!(later(), snapshot);
}

#[test]
fn format_3_opens_with_what_was_built_and_grown() {
    let output =
        farhaul("simulate --load tests/fixtures/format_3/holdings.ron --steps 1").current_dir(root()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
    let state: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(state["built"], serde_json::json!({"lamp": 1, "ramp": 1}));
    assert_eq!(state["villages"]["mossfall/camp"], "hamlet");
}

#[test]
fn a_company_survives_a_save() {
    let mut bot = super::company::employer();
    bot.think(70.0);
    let mut loaded = bot.saved_and_loaded();
    let firm = |game: &Game| ron::to_string(game.get::<Firm>()).unwrap();
    assert_eq!(firm(&loaded), firm(&bot));
    loaded.until(60 * 60 * 20, |game| game.get::<Firm>().hauls == 1);
}

#[test]
fn taking_a_mod_away_refunds_its_structure_and_its_stage_and_keeps_the_rest() {
    let mut bot = builder_in(&content_with(&[&root().join("examples/mods/cider_country")]));
    build_and_grow(&mut bot);
    let planet = bot.planet();
    bot.apply(r#"Give("greens", 6)"#);
    bot.put_up("scarecrow", Some("camp"));
    bot.grow(&planet, "camp", &["orchard"]);
    assert!(
        bot.quotes().iter().any(|quote| quote.commodity.as_str() == "apples" && quote.most > 0),
        "{}",
        bot.lately()
    );

    let plain = Bot::new(bot.carried_to(&content_with(&[])), 1);
    let kinds = Vec::from_iter(plain.structures().into_iter().map(|it| it.kind.to_string()));
    assert_eq!(kinds, ["bridge", "lamp", "ramp"]);
    assert_eq!(plain.settlement(&planet, "camp").unwrap().reached(), ["camp", "hamlet"].map(Id::new));
    // The scarecrow's plan and its crate of scrap, and the orchard's price.
    assert_eq!(plain.credits(), bot.credits() + 40 + 70 + 2000);
    assert!(plain.changes().contains("Scarecrow") && plain.changes().contains("Orchard"), "{}", plain.changes());
}

#[test]
fn a_released_save_can_grow_a_village_and_build() {
    let save = root().join("tests/fixtures/format_1/story").read_dir().unwrap().map(|it| it.unwrap().path());
    let save = save
        .filter(|path| path.extension().is_some_and(|it| it == "ron") && path.to_str().unwrap().contains("17_"))
        .min();
    let mut bot = Bot::new(Game::from_save(&save.unwrap(), &content_with(&[])), 1);
    bot.think(1.0);
    let goals = bot.get::<Objective>().iter().filter(|goal| !matches!(goal.stage().until, Condition::Done(_)));
    let titles = Vec::from_iter(goals.map(|goal| goal.mission.title.as_str()));
    assert_eq!(titles, ["The long way round", "The same tent"], "the missions that it missed wait their turn");
    let planet = bot.charted(&Id::new("mossfall"));
    let is_grown = |bot: &Bot| bot.settlement(&planet, "camp").is_some_and(|it| it.reached().len() > 1);
    assert!((0..4).any(|_| (bot.grow(&planet, "camp", &[]), is_grown(&bot)).1));
    assert!(
        (0..4)
            .any(|_| (bot.build(&planet, &Id::new("lamp"), None), bot.holding(&planet).count(&Id::new("lamp")) == 1).1)
    );
}
