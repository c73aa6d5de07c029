//! The mods in fixtures/faults, each of which once lost something or could not work.

use crate::support::modded::{content_of, content_with};
use crate::support::program::{errors, farhaul, reports};
use crate::support::{Game, root};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Effect, Id, Shop};
use farhaul_core::{
    Armed, Body, Changes, Contour, Conversation, Health, Hold, Hull, Order, Outfit, Rock, Service, Talk,
};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;

fn folder(name: &str) -> PathBuf {
    root().join("tests/fixtures/faults").join(name)
}

fn content(name: &str) -> Arc<Content> {
    content_with(&[&folder(name)])
}

fn play(name: &str) -> Game {
    Game::of(&content(name), "probe")
}

fn simulate(name: &str, flags: &str) -> Value {
    reports(&farhaul(&format!("simulate {flags} --mod")).arg(folder(name)).output().unwrap()).remove(0)
}

/// A mod's files as they are, but for one change.
fn edited(name: &str, file: &str, from: &str, to: &str, renamed: &str) -> Arc<Content> {
    let (scratch, source) = (crate::support::program::Scratch::new(), folder(name));
    for kind in source.read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir()) {
        for found in kind.path().read_dir().unwrap().flatten().map(|entry| entry.path()) {
            let path = found.strip_prefix(&source).unwrap().to_str().unwrap().replace('\\', "/");
            let text = std::fs::read_to_string(found).unwrap();
            scratch.write(&path, if path == file { text.replace(from, to) } else { text });
        }
    }
    scratch.write(
        "mod.ron",
        std::fs::read_to_string(source.join("mod.ron")).unwrap().replace(')', &format!(", renamed: {{{renamed}}})")),
    );
    content_with(&[&scratch.0])
}

#[test]
fn one_load_pays_one_order() {
    let end = simulate("one_load_pays_twice", "--scene probe --steps 60");
    assert_eq!([&end["credits"], &end["cargo"]], [&json!(100), &json!({})]);
    assert_eq!([&end["done"], &end["jobs"]], [&json!(["anvil", "gift"]), &json!({"bell": "bring"})]);
}

#[test]
fn one_load_pays_for_one_beginning_and_one_reply() {
    let swap = r#"(title: "Swap", stages: [(id: "a", text: "a", when: Carrying("iron", 4), begin: [Take("iron", 4), Pay(100)], until: Always)])"#;
    let order = r#"(title: "Order", reward: 100, stages: [(id: "a", text: "a", until: Carrying("iron", 4), effects: [Take("iron", 4)])])"#;
    let buyer = r#"(openings: ["a"], nodes: [(id: "a", text: "Iron?", replies: [(text: "Yes", when: Carrying("iron", 4), effects: [Take("iron", 4), Pay(100)])])])"#;
    let files =
        [("missions/a.ron", swap), ("missions/b.ron", swap), ("missions/c.ron", order), ("dialogues/buyer.ron", buyer)];
    let (mut game, iron) = (Game::of(&content_of(&files), "open_space"), Effect::Give(Id::new("iron"), 4));
    let credits = game.credits();
    game.cause([iron.clone(), Effect::Start(Id::new("a")), Effect::Start(Id::new("b"))]);
    assert_eq!(game.credits(), credits + 100);
    game.cause([iron, Effect::Call(Id::new("pim"), Id::new("buyer"))]);
    game.cause([Effect::Start(Id::new("c"))]);
    game.order(Order::Reply(0));
    assert_eq!((game.credits(), game.crates("iron")), (credits + 200, 0));
}

#[test]
fn dropped_crates_are_not_mined_ones() {
    let flags = "--scene probe --steps 900 --hold jettison=10..12 --hold turn-left=20..70 --hold thrust=200..230";
    let end = simulate("dropped_ore", flags);
    assert_eq!([&end["credits"], &end["cargo"]], [&json!(0), &json!({"iron": 4})]);
}

#[test]
fn a_skip_takes_back_only_what_was_lent() {
    let asks_for_it = edited("skip_takes_own_goods", "missions/loan.ron", "skip: []", r#"skip: [Take("iron", 8)]"#, "");
    for content in [content("skip_takes_own_goods"), asks_for_it] {
        let mut game = Game::of(&content, "probe");
        game.hold(&[], 5);
        assert!(game.crates("iron") == 12 && game.was_told("No room in the hold for 6"));
        game.abandon("Loan");
        assert_eq!(game.crates("iron"), 10);
    }
}

#[test]
fn a_full_purse_says_so_and_refuses_a_sale() {
    let mut game = play("full_purse");
    game.hold(&[], 60);
    assert!(game.credits() == u32::MAX && game.was_told("4,294,967,295 cr at most. 705 cr did not fit"));

    let mut game = Game::of(&content_with(&[]), "harbor_ring");
    game.cause([Effect::Pay(u32::MAX - 70), Effect::Give(Id::new("iron"), 5), Effect::Fit(Id::new("cargo_nets"))]);
    game.cause([Effect::Open(Shop::Market)]);
    game.order(Order::Sell(Id::new("iron"), 5));
    assert!(
        (game.credits(), game.crates("iron")) == (u32::MAX - 70, 5) && game.was_told("would not fit in your purse")
    );
    game.cause([Effect::Open(Shop::Outfitter)]);
    game.order(Order::Purchase(Service::Remove(farhaul_content::Slot::Hold)));
    assert_eq!((game.credits(), game.get::<Outfit>().upgrades.len()), (u32::MAX - 70, 1));
}

#[test]
fn salvage_is_there_after_loading() {
    let mut game = play("salvage_lost");
    game.hold(&[], 2);
    game.tap(Action::Interact);
    let mut loaded = game.saved_and_loaded();
    assert_eq!(loaded.adrift(), 5);
    loaded.hold(&[], 600);
    assert_eq!(loaded.get::<Hold>().used(), 5);
}

#[test]
fn no_rover_escapes_and_one_that_did_is_set_down() {
    let mut game = play("escaped_rover");
    let driving = [Action::Thrust, Action::Boost];
    game.hold(&driving, 300);
    game.hold(&[Action::Thrust, Action::Boost, Action::Jump], 5);
    for _ in 0..30 {
        game.hold(&driving, 200);
        assert!(game.rover().position.length() < 60.0);
        assert_eq!(game.saved_and_loaded().rover().position, game.rover().position);
    }
    game.until(600, |game| game.rover().grounded());

    let mut escaped = Game::from_save(&folder("escaped_rover.save.ron"), &content("escaped_rover"));
    assert!(escaped.rover().grounded() && escaped.rover().position.length() < 30.0);
}

#[test]
fn a_wreck_is_put_back_where_it_is_safe() {
    let mut game = play("start_in_a_sun");
    game.hold(&[], 1800);
    let whole = game.ship::<Hull>().hull;
    assert_eq!((game.credits(), game.ship::<Health>().hull), (900, whole));
}

#[test]
fn a_renamed_stage_pays_and_gives_once() {
    let mut game = play("renamed_stage");
    for renamed in ["", r#""missions/advance#first": "start""#] {
        let mut loaded = game.carried_to(&edited("renamed_stage", "missions/advance.ron", "first", "start", renamed));
        loaded.hold(&[], 5);
        assert_eq!((loaded.credits(), loaded.crates("parcel"), loaded.stage_of("advance")), (1000, 2, Some("start")));
        assert_eq!(loaded.changes().contains("“An advance” has changed"), renamed.is_empty());
    }
}

#[test]
fn renamed_ids_are_followed_or_made_good() {
    let load = |version: &str, renamed| {
        Game::from_save(
            &folder("renamed_ids/save.ron"),
            &edited(&format!("renamed_ids/{version}"), "", "", "", renamed),
        )
    };
    let game = load("v2_cargo", r#""commodities/eggs": "ova""#);
    assert_eq!((game.crates("ova"), game.changes().as_str()), (5, "The mod X has gone from 1.0.0 to 2.0.0."));
    let game = load("v2_cargo", "");
    assert!(game.get::<Hold>().used() == 0 && game.changes().contains("“eggs” is gone"));
    for (renamed, has_losses) in [(r#""ships/moth": "moth2""#, false), ("", true)] {
        let game = load("v2_ship", renamed);
        let ship = game.get::<Outfit>().ship.as_str();
        assert_eq!((ship, game.crates("eggs"), game.get::<Changes>().has_losses()), ("moth2", 5, has_losses));
    }
}

#[test]
fn a_conversation_that_calls_itself_is_cut_off() {
    let mut game = play("endless_call");
    game.hold(&[], 600);
    assert!(game.was_told("“nag” keeps calling itself") && game.get::<Messages<Talk>>().is_empty());
    game.order(Order::Leave);
    game.hold(&[], 5);
    assert!(game.get::<Conversation>().0.is_none());
}

#[test]
fn a_stages_foes_come_even_at_home() {
    for scene in ["t", "empty"] {
        let mut game = Game::of(&content("foes_never_come"), scene);
        game.until(3000, |game| game.all::<&Armed, ()>().iter().any(|foe| foe.hostile));
    }
}

#[test]
fn foes_appear_in_clear_space() {
    let mission =
        format!(r#"(title: "m", stages: [(id: "a", text: "a", foes: {:?}, until: Cleared)])"#, ["raider"; 12]);
    let names: Vec<_> = (0..20).map(|number| format!("m{number}")).collect();
    let scene = format!(r#"(ship: "courier", procedural: false, start: Space(), missions: {names:?})"#);
    let paths: Vec<_> = names.iter().map(|name| format!("missions/{name}.ron")).collect();
    let files: Vec<_> = paths.iter().map(|path| (&**path, &*mission)).chain([("scenes/probe.ron", &*scene)]).collect();
    for (content, count) in [(content("stacked_foes"), 6), (content_of(&files), 200)] {
        let mut game = Game::of(&content, "probe");
        game.hold(&[], 25);
        let foes = game.all::<(&Body, &Contour), With<Armed>>();
        assert_eq!(foes.len(), count);
        for (index, (body, contour)) in foes.iter().enumerate() {
            let gap = |(other, shape): &(&Body, &Contour)| (other.position - body.position).length() - shape.radius();
            assert!(foes[..index].iter().all(|other| gap(other) > contour.radius()));
        }
    }
}

#[test]
fn a_scenes_region_is_round_its_start_whatever_the_order_of_its_places() {
    let rocks = ["first", "second"].map(|scene| Game::of(&content("wrong_region"), scene).all::<&Rock, ()>().len());
    assert!(rocks[0] > 1000 && rocks[0] == rocks[1], "{rocks:?}");
}

#[test]
fn check_warns_at_the_line() {
    let cases: [(&str, &[&str]); 6] = [
        ("start_in_a_sun", &["probe.ron:1:55: the ship starts inside `Ember`"]),
        ("endless_call", &["nag.ron:1:72: this call leads straight back"]),
        ("restart_is_silent", &["b.ron:1:83: this does nothing: `a` has always begun"]),
        ("opening_never_used", &["cantina.patch.ron:1:17: the opening `mine` is never used"]),
        (
            "dialogue_typos",
            &[
                "d.ron:1:43: `{plyer}`",
                "d.ron:1:90: nothing sets the flag `nevr_set`",
                "m.ron:1:39: `{place}`",
                "`{n}`",
                "`{plaec}`",
            ],
        ),
        (
            "places_overlap",
            &[
                "start.patch.ron:1:36: `s` is on top of `harbor_ring`",
                "start.patch.ron:1:71: `p` is on top of `Tessel Reach`",
            ],
        ),
    ];
    for (name, wanted) in cases {
        let output = farhaul("check").arg(folder(name)).output().unwrap();
        let (said, count) = (errors(&output), errors(&output).matches("warning:").count());
        assert!(
            output.status.success() && count == wanted.len() && wanted.iter().all(|it| said.contains(it)),
            "{said}"
        );
    }
}

/// Only on Linux can a program be told that the system has no fonts.
#[cfg(target_os = "linux")]
#[test]
fn check_warns_of_japanese_only_if_no_font_has_it() {
    let scratch = crate::support::program::Scratch::new();
    scratch.write("fonts.conf", "<fontconfig/>");
    let mut check = farhaul("check");
    assert_eq!(errors(&check.arg(folder("missing_glyphs")).output().unwrap()), "");
    let said = errors(&check.env("FONTCONFIG_FILE", scratch.0.join("fonts.conf")).output().unwrap());
    assert!(
        said.contains("en.ron:1:15: no font has `貨`") && said.contains("errand.ron:1:43: no font has `こ`"),
        "{said}"
    );
}

#[test]
fn a_generated_station_can_be_patched() {
    let output = farhaul("check").arg(folder("patch_generated_station")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
}
