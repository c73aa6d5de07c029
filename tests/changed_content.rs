//! A mod is added, updated or removed in the middle of a career.

use crate::bot::Bot;
use crate::support::modded::{content_of, content_with};
use crate::support::program::Scratch;
use crate::support::{Game, root};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Effect, Fittings, Id, Purpose};
use farhaul_core::{
    Armed, Body, Chart, Conversation, Hold, Mode, Objective, Order, Outfit, Progress, Refit, Setup, Standing,
};
use std::sync::Arc;

const SCENE: (&str, &str) =
    ("scenes/t.ron", r#"(ship: "courier", procedural: false, start: Space(), missions: ["m"])"#);
const EMPTY_SCENE: (&str, &str) = ("scenes/t.ron", r#"(ship: "courier", procedural: false, start: Space())"#);

/// A mission with a stage for each letter. Each pays as it begins, and ends when the flag of its name is set.
/// A stage `b>x` is `b` with the id `x`.
fn lettered(stages: &str) -> Arc<Content> {
    let stage = |stage: &str| {
        let (letter, id) = stage.split_once('>').unwrap_or((stage, stage));
        let pay = 10u32.pow(u32::from(letter.as_bytes()[0] - b'a'));
        format!(r#"(id: "{id}", text: "{letter}", begin: [Pay({pay})], until: Flag("{letter}"))"#)
    };
    let stages: Vec<_> = stages.split(' ').map(stage).collect();
    let mission =
        format!(r#"(title: "m", skip: [Set("a"), Set("b"), Set("c"), Set("d")], stages: [{}])"#, stages.join(", "));
    content_of(&[SCENE, ("missions/m.ron", &mission)])
}

fn with_renamed(renamed: &str, files: &[(&str, &str)]) -> Arc<Content> {
    content_of(&[&[("mod.ron", &*format!(r#"(name: "Test", id: "test", renamed: {{{renamed}}})"#))], files].concat())
}

#[test]
fn however_stages_change_none_pays_twice_and_the_mission_ends() {
    let mut game = Game::of(&lettered("a b c"), "t");
    game.cause([Effect::Set("a".into())]);
    assert_eq!((game.stage_of("m"), game.credits()), (Some("b"), 11));
    for (stages, at, credits) in [
        ("a b>x c", "x", 111),
        ("a>x b>y c>z", "y", 111),
        ("a d b>x c", "x", 111),
        ("a b>x d c", "x", 1111),
        ("d a b c", "b", 111),
        ("b a c", "b", 111),
        ("b c", "b", 111),
        ("a c", "c", 111),
    ] {
        let mut loaded = game.carried_to(&lettered(stages));
        assert_eq!(loaded.stage_of("m"), Some(at), "{stages}");
        let mut loaded = loaded.saved_and_loaded();
        loaded.cause(["b", "c", "d"].map(|flag| Effect::Set(flag.into())));
        loaded.hold(&[], 5);
        assert_eq!((loaded.get::<Progress>().done.len(), loaded.credits()), (1, credits), "{stages}");
    }
}

#[test]
fn a_mission_that_goes_takes_its_cargo_and_brings_it_back() {
    let mission =
        r#"(title: "m", stages: [(id: "a", text: "a", begin: [Pay(5), Give("parcel", 3)], until: Credits(99))])"#;
    let with = content_of(&[SCENE, ("missions/m.ron", mission)]);
    let mut without = Game::of(&with, "t").carried_to(&content_of(&[EMPTY_SCENE]));
    assert!(
        without.crates("parcel") == 0 && without.stage_of("m").is_none() && without.changes().contains("set aside")
    );
    without.hold(&[], 5);
    let back = without.saved_and_loaded().carried_to(&with);
    assert_eq!((back.crates("parcel"), back.credits(), back.stage_of("m")), (3, 5, Some("a")));
}

/// A stage is its id and the effects that it ends with, which it does when the flag of its name is set.
fn staged(file: &str, title: &str, stages: &[(&str, &str)], renamed: &str) -> Arc<Content> {
    let stage = |(id, effects): &(&str, &str)| {
        format!(r#"(id: "{id}", text: "{id}", until: Any([Flag("{id}"), Flag("all")]), effects: [{effects}]),"#)
    };
    let mission = format!(
        r#"(title: "{title}", reward: 1000, skip: [Set("all")], stages: [{}])"#,
        String::from_iter(stages.iter().map(stage))
    );
    let scene = SCENE.1.replace(r#""m""#, &format!("{file:?}"));
    with_renamed(renamed, &[(SCENE.0, &scene), (&format!("missions/{file}.ron"), &mission)])
}

/// The credits and crates that the player has once the mission is over.
fn finished(game: &mut Game) -> (u32, u32) {
    game.cause([Effect::Set("all".into())]);
    game.hold(&[], 10);
    assert!(game.get::<Objective>().is_empty());
    (game.credits(), game.get::<Hold>().used())
}

#[test]
fn what_a_mission_gives_follows_it_wherever_it_is_moved() {
    let (give, take) = (r#"Give("parcel", 2), Pay(10)"#, r#"Take("parcel", 2)"#);
    let mut game = Game::of(&staged("m", "m", &[("a", give), ("b", ""), ("c", take)], ""), "t");
    game.cause([Effect::Set("a".into())]);
    let cases: [(&[_], _); _] = [
        (&[("a", r#"Give("parcel", 3), Pay(10)"#), ("b", ""), ("c", r#"Take("parcel", 3)"#)], 3),
        (&[("a", r#"Give("parcel", 1), Pay(10)"#), ("b", ""), ("c", r#"Take("parcel", 1)"#)], 1),
        (&[("a", r#"Give("lens", 2), Pay(10)"#), ("b", ""), ("c", r#"Take("lens", 2)"#)], 2),
        (&[("a", give), ("d", r#"Give("parcel", 1)"#), ("b", ""), ("c", r#"Take("parcel", 3)"#)], 3),
        (&[("a", ""), ("b", give), ("c", take)], 0),
        (&[("a", give), ("c", take), ("b", "")], 0),
        (&[("w", ""), ("x", give), ("y", ""), ("z", take)], 0),
        (&[("c", "")], 0),
    ];
    for (stages, aboard) in cases {
        let mut loaded = game.carried_to(&staged("m", "m", stages, ""));
        assert!(loaded.changes().contains("“m” has changed") && loaded.get::<Hold>().used() == aboard, "{stages:?}");
        assert_eq!(finished(&mut loaded.saved_and_loaded()), (1010, 0), "{stages:?}");
    }
}

#[test]
fn a_mission_with_a_new_id_pays_once_though_renamed_is_forgotten_or_late() {
    let stages = [("a", r#"Give("parcel", 2)"#), ("b", r#"Take("parcel", 2)"#)];
    let mut game = Game::of(&staged("m", "Jam", &stages, ""), "t");
    game.cause([Effect::Set("a".into())]);
    let (same_title, other_title) = (staged("n", "Jam", &stages, ""), staged("n", "Honey", &stages, ""));
    let late = staged("n", "Honey", &stages, r#""missions/m": "n""#);

    let mut forgotten = game.carried_to(&other_title);
    assert!(forgotten.changes().contains("“Jam”, or a place"));
    assert_eq!(finished(&mut forgotten.carried_to(&late)), (1000, 0));
    assert_eq!(finished(&mut forgotten), (1000, 0));
    assert_eq!(finished(&mut forgotten.carried_to(&late)), (1000, 0));

    assert_eq!(game.carried_to(&same_title).stage_of("n"), Some("b"));
    finished(&mut game);
    assert_eq!(finished(&mut game.carried_to(&same_title)), (1000, 0));
}

#[test]
fn cargo_that_goes_with_its_mod_comes_back_with_it_whoever_gave_it() {
    let eggs = ("commodities/eggs.ron", r##"(name: "Hen's eggs", color: "#ffffff", sealed: true)"##);
    let mission = r#"(title: "m", stages: [(id: "a", text: "a", begin: [Give("eggs", 3)], until: Credits(99))])"#;
    let with = content_of(&[SCENE, eggs, ("missions/m.ron", mission)]);
    let mut game = Game::of(&with, "t");
    game.cause([Effect::Give(Id::new("eggs"), 2)]);
    let mut without = game.carried_to(&content_of(&[EMPTY_SCENE]));
    assert!(without.get::<Hold>().used() == 0 && without.changes().contains("“Hen's eggs” is gone"));
    assert_eq!(without.saved_and_loaded().carried_to(&with).saved_and_loaded().crates("eggs"), 5);
}

#[test]
fn a_sequel_that_is_added_to_a_finished_mission_begins() {
    let first = |effects| {
        format!(r#"(title: "m", skip: [], stages: [(id: "a", text: "a", until: Credits(1), effects: [{effects}])])"#)
    };
    let sequel = ("missions/next.ron", r#"(title: "Next", stages: [(id: "a", text: "a", until: Credits(99))])"#);
    let after = content_of(&[SCENE, ("missions/m.ron", &first(r#"Pay(7), Set("met"), Start("next")"#)), sequel]);
    for is_skipped in [false, true] {
        let mut game = Game::of(&content_of(&[SCENE, ("missions/m.ron", &first("Pay(7)"))]), "t");
        if is_skipped {
            game.abandon("m")
        } else {
            game.cause([Effect::Pay(1)])
        }
        let loaded = game.carried_to(&after);
        let joined = [
            loaded.stage_of("next").is_some(),
            loaded.changes().contains("“Next”"),
            !loaded.get::<Progress>().flags.is_empty(),
        ];
        assert_eq!((joined, loaded.credits()), ([!is_skipped; 3], game.credits()));
    }
}

#[test]
fn what_was_bought_and_has_gone_is_paid_back() {
    let goods = [
        ("ships/moth.ron", r#"(name: "Moth", outline: [(0, 90), (50, -40), (-50, -40)], sale: (price: 9000))"#),
        ("rovers/tick.ron", r#"(name: "Tick", model: "mule", sale: (price: 700))"#),
        ("upgrades/fin.ron", r#"(name: "Fin", slot: Engine, sale: (price: 50))"#),
        ("commodities/jam.ron", r##"(name: "Jam", color: "#ff0000", price: 1)"##),
        EMPTY_SCENE,
    ];
    let mut game = Game::of(&content_of(&goods), "t");
    Refit(Fittings::new(Id::new("moth"), Id::new("tick"))).apply(game.world());
    game.world().resource_mut::<Hold>().add(&Id::new("jam"), 2, 3);
    game.cause([Effect::Fit(Id::new("fin")), Effect::Give(Id::new("tea"), 1)]);
    for content in [content_of(&[EMPTY_SCENE]), content_with(&[])] {
        let mut loaded = game.carried_to(&content);
        assert_eq!(**loaded.get::<Outfit>(), Fittings::new(Id::new("courier"), Id::new("mule")));
        assert_eq!((loaded.credits(), loaded.get::<Hold>().used()), (9753, 1));
        assert!(
            loaded.changes().contains("“Moth” is gone. You have a Kestrel") && loaded.changes().contains("9,000 cr")
        );
        assert_eq!(loaded.saved_and_loaded().credits(), 9753);
    }
}

#[test]
fn every_stored_id_follows_renamed() {
    let files = |n: u32| {
        let places =
            format!(r#"[Station(id: "hut{n}", at: (0, 0)), Derelict(id: "hauler", tag: "wreck{n}", at: (0, 900))]"#);
        let stage = format!(
            r#"(id: "s{n}", text: "{n}", place: "wreck{n}", begin: [Pay(5), Give("eggs{n}", 2), Call("pim", "talk{n}")], until: Used, effects: [Take("eggs{n}", 2)])"#
        );
        [
            (
                format!("scenes/t{n}.ron"),
                format!(
                    r#"(ship: "moth{n}", procedural: false, start: Station(id: "hut{n}"), places: {places}, missions: ["m{n}"])"#
                ),
            ),
            (format!("ships/moth{n}.ron"), r#"(name: "Moth", outline: [(0, 90), (50, -40), (-50, -40)])"#.into()),
            (format!("stations/hut{n}.ron"), r#"(name: "Hut", size: (200, 200), entrance: (9, 9))"#.into()),
            (format!("commodities/eggs{n}.ron"), r##"(name: "Eggs", color: "#ffffff", sealed: true)"##.into()),
            (format!("missions/m{n}.ron"), format!(r#"(title: "m", skip: [], stages: [{stage}])"#)),
            (
                format!("dialogues/talk{n}.ron"),
                format!(r#"(openings: ["n{n}"], nodes: [(id: "n{n}", text: "Hello")])"#),
            ),
        ]
    };
    let content = |n, renamed: &str| with_renamed(renamed, &files(n).each_ref().map(|(path, text)| (&**path, &**text)));
    // The third version's entries lead on from the second's.
    let kinds = [
        "scenes/t",
        "ships/moth",
        "stations/hut",
        "commodities/eggs",
        "missions/m",
        "dialogues/talk",
        "scenes/t3#wreck",
        "missions/m1#s",
        "dialogues/talk3#n",
    ];
    let entry = |old: &str| {
        (1..3)
            .map(move |n| format!(r#""{old}{n}": "{}{}","#, old.rsplit(['/', '#']).next().unwrap(), n + 1))
            .collect::<String>()
    };
    let third = content(3, &kinds.map(entry).concat());
    assert_eq!(third.warnings(), []);
    let mut loaded = Game::of(&content(1, ""), "t1").carried_to(&third);
    assert_eq!((loaded.changes().as_str(), loaded.mode(), loaded.credits()), ("", Mode::Station, 5));
    assert!(
        loaded.stage_of("m3") == Some("s3") && loaded.crates("eggs3") == 2 && loaded.get::<Conversation>().0.is_some()
    );
    loaded.abandon("m");
    assert_eq!(loaded.get::<Hold>().used(), 0);
}

#[test]
fn two_commodities_that_become_one_are_added_up() {
    let jam = ("commodities/jam.ron", r##"(name: "Jam", color: "#ff0000", price: 1)"##);
    let mut game = Game::of(&content_of(&[jam]), "open_space");
    game.cause([Effect::Give(Id::new("jam"), 2), Effect::Give(Id::new("tea"), 3)]);
    assert_eq!(game.carried_to(&with_renamed(r#""commodities/jam": "tea""#, &[])).crates("tea"), 5);
}

#[test]
fn a_wreck_stays_spent_when_places_are_added_before_it() {
    let scene = |places| {
        format!(
            r#"(ship: "courier", procedural: false, start: Space(), places: [{places} Derelict(id: "hauler", at: (0, 260))])"#
        )
    };
    let mut game = Game::of(&content_of(&[("scenes/t.ron", &scene(""))]), "t");
    game.hold(&[], 2);
    game.tap(Action::Interact);
    let mut loaded =
        game.carried_to(&content_of(&[("scenes/t.ron", &scene(r#"Derelict(id: "hauler", at: (5000, 260)),"#))]));
    for (x, is_untouched) in [(0.0, false), (5000.0, true)] {
        loaded.ship::<Body>().position = farhaul_math::Position::from_units((x, 0.0).into());
        loaded.hold(&[], 2);
        assert_eq!(loaded.offer().unwrap().1, is_untouched);
    }
}

#[test]
fn a_site_stays_used_when_it_is_renamed_and_work_goes_on_when_others_are_added() {
    let content = |sites: &str, renamed| {
        let planet =
            format!(r#"(name: "Ball", radius: 60, gravity: 9, pad: (latitude: 0, longitude: 90), sites: [{sites}])"#);
        let scene = r#"(ship: "courier", procedural: false, start: Planet(id: "ball", latitude: 4), places: [Planet(id: "ball", at: (0, 0))])"#;
        with_renamed(renamed, &[("planets/ball.ron", &planet), ("scenes/t.ron", scene)])
    };
    let site = |id, longitude| format!(r#"(id: "{id}", site: "survey", at: (latitude: 0, longitude: {longitude})),"#);
    let (mut game, after) = (Game::of(&content(&site("old", 0), ""), "t"), site("other", 180) + &site("new", 0));
    let after = content(&after, r#""planets/ball#old": "new""#);
    game.tap(Action::Interact);
    for _ in 0..2 {
        let mut loaded = game.carried_to(&after);
        loaded.hold(&[], 130);
        assert_eq!((loaded.credits(), loaded.offer()), (450, None));
        game.hold(&[], 130);
    }
}

#[test]
fn a_contract_that_can_no_longer_be_done_is_cancelled_at_no_cost() {
    let contract = r#"(name: "Eggs", title: "Eggs", about: ["Eggs"], copies: 20, cargo: ["parcel"], pay: 10, legs: [(text: "Go", to: Station, cargo: Unload)])"#;
    let content = |others: &str| {
        let scene = format!(
            r#"(ship: "courier", procedural: false, start: Station(id: "harbor_ring"), places: [Station(id: "harbor_ring", at: (0, 0)), {others}])"#
        );
        let manifest = r#"(name: "Test", id: "test", remove: ["contracts/*"])"#;
        content_of(&[("mod.ron", manifest), ("contracts/eggs.ron", contract), ("scenes/t.ron", &scene)])
    };
    let mut bot = Bot::new(Game::of(&content(r#"Station(id: "halfpenny", at: (3000, 0))"#), "t"), 0);
    bot.enter_shop(Purpose::Contracts).unwrap();
    bot.order(Order::Sign(0));
    assert_eq!(bot.crates("parcel"), 1);
    let loaded = bot.carried_to(&content(""));
    assert!(loaded.get::<Objective>().is_empty() && loaded.changes().contains("“Eggs” can no longer be done"));
    assert_eq!((loaded.crates("parcel"), loaded.get::<Standing>().with(&Id::new("concord"))), (0, 0.0));
}

#[test]
fn a_new_kind_of_pirate_joins_a_career_under_way() {
    let eager = ("config/tuning.patch.ron", "(danger: (home_radius: 0, encounter_steps: (60, 60)))");
    let wilds = ("scenes/t.ron", r#"(ship: "courier", start: Space())"#);
    let mut game = Game::of(&content_of(&[eager, wilds]), "t");
    game.ship::<Body>().position += Vec2::X * 100.0;
    let meets = |game: &mut Game, is_it: fn(&Armed) -> bool| {
        game.until(6000, |game| {
            let (met, ships) = (game.all::<&Armed, ()>().into_iter().any(is_it), game.all::<Entity, With<Armed>>());
            ships.into_iter().for_each(|ship| _ = game.world().despawn(ship));
            met
        });
    };
    meets(&mut game, |_| true);
    let newcomer = ("fighters/newcomer.ron", r#"(name: "New", ship: "skiff", tactic: Chase, copies: 20)"#);
    meets(&mut game.carried_to(&content_of(&[eager, wilds, newcomer])), |armed| armed.fighter.as_str() == "newcomer");
}

/// A mod has one of everything that a save can name, and the generator uses them all. Then it goes.
#[test]
fn a_career_in_a_total_conversion_carries_on_without_it() {
    let copy = |kind: &str, id: &str| {
        (format!("{kind}/own.ron"), std::fs::read_to_string(root().join(format!("assets/{kind}/{id}.ron"))).unwrap())
    };
    let mut files = vec![copy("difficulties", "courier"), copy("scenes", "start")];
    for (kind, id) in [
        ("suns", "red"),
        ("belts", "iron_belt"),
        ("derelicts", "hauler"),
        ("planet_kinds", "moon"),
        ("cultures", "delver"),
    ] {
        files.extend([copy(kind, id), (format!("{kind}/own.patch.ron"), "(weight: 1000)".into())]);
    }
    files.push(("config/tuning.patch.ron".into(), r#"(defaults: (difficulty: "own"))"#.into()));
    let folder = Scratch::with_mod(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
    let mut bot = Bot::new(Game::of(&content_with(&[&folder.0]), "own"), 0);
    bot.cause([Effect::ChartNearby(36_000.0), Effect::Pay(1000)]);
    let far = bot
        .get::<Chart>()
        .places()
        .find(|place| place.generated && place.port() == Some(Mode::Planet))
        .unwrap()
        .clone();
    assert!(bot.travel(&far));
    let credits = bot.credits();

    let mut bot = Bot::new(bot.carried_to(&content_with(&[])), 0);
    for words in ["The scene “own” is gone", "The difficulty “own” is gone", "Gone from your map"] {
        assert!(bot.changes().contains(words), "{}", bot.changes());
    }
    assert_eq!((bot.credits(), bot.body().position), (credits, bot.get::<Setup>().home()));
    while let Some(goal) = bot.story_goal().filter(|_| bot.stage_of("seed_stock").is_some()) {
        assert!(bot.finish_stage(&goal));
    }
}
