//! Every effect has a handler, and each has happened before the next begins.

use crate::support::program::Scratch;
use crate::support::{Game, scene};
use bevy::log::tracing::subscriber::with_default;
use bevy::log::tracing_subscriber::fmt;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use farhaul_career::CareerPlugin;
use farhaul_combat::CombatPlugin;
use farhaul_content::{Effect, Id, Shop, parse_ron};
use farhaul_core::{Chart, EffectApp, EffectHandlers, Health, Hull, Wallet};
use std::collections::BTreeSet;
use std::fs::{self, File};

const RULES: [&str; 27] = [
    "Mishap",
    "Rescue",
    "Shine(1)",
    r#"Build("lamp", 0, 0, 0)"#,
    r#"Grow("p", "hamlet")"#,
    r#"Hitch("pod")"#,
    "Light",
    "StandDown",
    "Surrender",
    r#"Adrift("pod", Ahead(1))"#,
    r#"Unload("pod")"#,
    r#"Pod("iron", 1)"#,
    r#"Ambush("raider", 1, Aside(1, 1))"#,
    r#"Storm("ion", Ahead(1))"#,
    r#"Count("n", 1)"#,
    r#"Reset("n")"#,
    r#"Repay("n")"#,
    r#"Goto("m", "a")"#,
    r#"Fail("m")"#,
    r#"Finish("m")"#,
    r#"Summon("p", Ahead(1), Wait)"#,
    r#"Assign("p", Wait)"#,
    r#"Crates("iron", 1, Ahead(1))"#,
    r#"Stock("s", "iron", 1)"#,
    r#"Owner("s", "concord")"#,
    r#"Wreck(id: "hauler", tag: "w", at: Ahead(1))"#,
    r#"Site(planet: "p", id: "s", site: "cache")"#,
];

fn one_of_each() -> Vec<Effect> {
    vec![
        Effect::Set("flag".into()),
        Effect::Clear("flag".into()),
        Effect::Pay(1),
        Effect::Charge(1),
        Effect::Give(Id::new("iron"), 1),
        Effect::Take(Id::new("iron"), 1),
        Effect::Repair,
        Effect::Fit(Id::new("cargo_nets")),
        Effect::Standing(Id::new("concord"), 1),
        Effect::Chart(Id::new("harbor_ring")),
        Effect::ChartNearby(1.0),
        Effect::Start(Id::new("somebody_blinked")),
        Effect::Open(Shop::Market),
        Effect::Radio(Id::new("pim"), "Hello".into()),
        Effect::Call(Id::new("pim"), Id::new("cantina")),
        Effect::Remember("a".into()),
        Effect::Forget("a".into()),
        Effect::BuySpoiled(0.5),
        Effect::Play(Id::new("new_ship")),
        Effect::Banner("Heading".into(), "Line".into()),
    ]
    .into_iter()
    .chain(RULES.map(|text| parse_ron("", text).unwrap()))
    .collect()
}

/// No `match` outside its crate can be made to cover `Effect`, but serde lists the variants when it refuses a name.
pub fn variant_names<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> BTreeSet<String> {
    let refusal = serde_json::from_str::<T>(r#""?""#).unwrap_err().to_string();
    refusal.split_once("expected one of").unwrap().1.split('`').skip(1).step_by(2).map(String::from).collect()
}

/// A game of `CorePlugin` and only the plugins that `add` adds.
fn game_with(add: impl FnOnce(&mut App) -> &mut App) -> Game {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, scene("start"))).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add(&mut app);
    Game::start(app)
}

#[test]
fn every_effect_has_a_handler() {
    let name = |effect: &Effect| format!("{effect:?}").split(|c: char| !c.is_alphanumeric()).next().unwrap().to_owned();
    assert_eq!(
        one_of_each().iter().map(name).collect::<BTreeSet<_>>(),
        variant_names::<Effect>(),
        "add it to `one_of_each`"
    );
    let game = Game::new(scene("start"));
    for effect in one_of_each() {
        assert!(game.get::<EffectHandlers>().handles(&effect), "nothing handles {effect:?}");
    }
}

#[test]
fn an_effect_with_no_handler_is_logged() {
    let (mut game, scratch) = (game_with(|app| app), Scratch::new());
    let log = scratch.0.join("log");
    with_default(fmt().with_writer(File::create(&log).unwrap()).finish(), || {
        EffectHandlers::apply(game.world(), &Effect::ChartNearby(1.0));
        EffectHandlers::apply(game.world(), &Effect::Pay(7));
    });
    let log = fs::read_to_string(log).unwrap();
    assert!(log.lines().count() == 1 && log.contains("no plugin handles the effect Pay(7)"), "{log}");
}

#[test]
fn each_effect_sees_what_the_one_before_it_did() {
    let mut game = Game::new(scene("open_space"));
    let (nets, credits) = (Effect::Fit(Id::new("cargo_nets")), game.credits());
    // The second pair of nets refunds the first, which is there to be charged.
    game.cause([nets.clone(), Effect::Give(Id::new("iron"), 99), nets, Effect::Charge(credits + 2000)]);
    assert_eq!((game.crates("iron"), game.credits()), (16, 500));
}

#[test]
fn a_later_handler_takes_the_place_of_an_earlier_one() {
    let mut game = Game::new(scene("open_space"));
    game.0.add_effect_handler(
        |effect| if let Effect::Pay(credits) = effect { Some(*credits) } else { None },
        |In(credits): In<u32>, mut wallet: ResMut<Wallet>| wallet.credits += 2 * credits,
    );
    let before = game.credits();
    game.cause([Effect::Pay(5)]);
    assert_eq!(game.credits(), before + 10);
}

#[test]
fn a_program_with_only_the_career_plugin_repairs_and_charts() {
    let mut game = game_with(|app| app.add_plugins(CareerPlugin));
    let charted = game.get::<Chart>().places().count();
    game.ship::<Health>().hull = 1.0;
    game.cause([Effect::Repair, Effect::ChartNearby(36_000.0)]);
    let whole = game.ship::<Hull>().hull;
    assert_eq!(game.ship::<Health>().hull, whole);
    assert!(game.get::<Chart>().places().count() > charted);
}

#[test]
fn a_program_without_the_career_plugin_keeps_its_effects_to_itself() {
    let mut game = game_with(|app| app.add_plugins(CombatPlugin));
    game.ship::<Health>().hull = 1.0;
    game.cause([Effect::Repair]);
    assert_eq!(game.ship::<Health>().hull, 1.0);
}
