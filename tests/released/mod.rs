//! The two promises: what was written against a release still compiles, and what it saved still plays.

mod facts;
pub mod keeper;

/// Programs as they were at 0.1.0. They are compiled and never run or edited.
#[allow(dead_code, unused_imports, clippy::all, reason = "they are kept as they were released")]
#[rustfmt::skip]
mod programs {
    mod every_item;
    mod physics;
    mod planet;
    mod station;
    mod streaming;
}

use crate::bot::Bot;
use crate::support::modded::content_with;
use crate::support::{Game, root, short_or_long};
use facts::facts;
use farhaul_content::Contract;
use farhaul_core::{Objective, Progress};
use farhaul_planet::Landed;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The contracts and missions that the first release did not have.
const LATER: [&str; 17] = [
    "do_not_ask",
    "tow",
    "export",
    "the_same_tent",
    "the_short_way",
    "somewhere_to_put_things",
    "back_pay",
    "many_hands",
    "neighbours",
    "a_light_of_your_own",
    "over_the_hill",
    "honest_work",
    "house_call",
    "the_third_leg",
    "the_school_bell",
    "the_dry_year",
    "housewarming",
];

/// The titles of the released missions that have gained stages since.
const REWORKED: [&str; 8] = [
    "A ton of slugs",
    "Curfew",
    "Hot buns",
    "Lastlight",
    "Nineteen names",
    "Odd jobs",
    "Seed stock to Mossfall",
    "Severance",
];

fn saves(format: u32) -> Vec<PathBuf> {
    let folder = root().join(format!("tests/fixtures/format_{format}/story"));
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut saves: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
    saves.sort();
    saves
}

fn name(save: &Path) -> &str {
    save.file_stem().unwrap().to_str().unwrap()
}

#[test]
fn every_released_save_loads_whole() {
    let content = content_with(&[]);
    for save in [1, 2].map(saves).concat() {
        let mut written: Value = serde_json::from_slice(&std::fs::read(save.with_extension("json")).unwrap()).unwrap();
        let mut game = Game::from_save(&save, &content);
        // The story's planets have been shaped since, so a rover is set down on firm ground near where it was.
        if let Ok(was) = serde_json::from_value::<bevy::math::Vec3>(written["rover"].clone()) {
            let now = game.rover().position;
            assert!(now.distance(was) < 20.0 && game.get::<Landed>().surface().can_reach(now), "{}", name(&save));
            written["rover"] = serde_json::json!(now.round());
        }
        // That mission has since gained a parcel, which a save from further on in it is handed.
        if game.crates("supper") == 1 && name(&save).contains("_curfew_") {
            written["cargo"]["supper"] = 1.into();
        }
        let reworked = |title| format!("The mission “{title}” has changed, and goes on from where you were.");
        let changes = REWORKED.iter().fold(game.changes(), |text, title| text.replace(&reworked(title), ""));
        // Missions have since been put behind it. They join after its own, and the first says one thing on the radio.
        let later =
            LATER.iter().filter_map(|id| content.get(&farhaul_content::Id::<farhaul_content::Mission>::new(*id)));
        let announcements = later.map(|mission| format!("There is a new mission: “{}”.", mission.title));
        let (told, changes) = announcements.fold((0, changes), |(told, text), line| {
            (told + usize::from(text.contains(&line)), text.replace(&line, ""))
        });
        let now = facts(&mut game);
        if told > 0 {
            let goals = written["goals"].as_array_mut().unwrap();
            let joined = &now["goals"].as_array().unwrap()[goals.len()..];
            assert_eq!(joined.len(), told, "{}", name(&save));
            goals.extend_from_slice(joined);
            // One of them charts a place. A full log drops its oldest line.
            for key in ["logbook", "charted"] {
                let was = written[key].as_u64().unwrap();
                written[key] = now[key].as_u64().unwrap().clamp(was, was + 1).into();
            }
        }
        assert_eq!((now, changes.trim()), (written.clone(), ""), "{}", name(&save));
        assert_eq!(facts(&mut game.saved_and_loaded()), written, "{}, saved again", name(&save));
    }
}

#[test]
fn the_first_release_has_a_save_for_every_mission_contract_and_situation() {
    let (content, saves) = (content_with(&[]), saves(1));
    let is_later = |id: &str| LATER.contains(&id);
    let missions = crate::story::story().filter(|(id, _)| !is_later(id.as_str())).map(|(id, _)| format!("_{id}_"));
    let contracts = content.all::<Contract>().filter(|(id, template)| template.rank == 0 && !is_later(id.as_str()));
    let contracts = contracts.map(|(id, _)| format!("contract_{id}"));
    let situations = ["space", "station", "planet", "race", "fight", "talk"].map(|situation| format!("_{situation}"));
    for part in missions.chain(contracts).chain(situations) {
        assert!(saves.iter().any(|save| name(save).contains(&part)), "none has {part}");
    }
}

/// `FARHAUL_LONG` plays on from every save, and `FARHAUL_SAVES` from those whose names match one of its words.
#[test]
fn the_bot_finishes_the_story_from_a_released_save() {
    let wanted = std::env::var("FARHAUL_SAVES").unwrap_or(short_or_long("17_", "_").into());
    let (content, mut saves) = (content_with(&[]), saves(1));
    saves.retain(|save| wanted.split_whitespace().any(|part| name(save).contains(part)));
    assert!(!saves.is_empty());
    for save in saves {
        let mut bot = Bot::new(Game::from_save(&save, &content), 1);
        bot.is_ambitious = true;
        while bot.get::<Objective>().iter().any(|goal| goal.is_contract) {
            assert!(bot.work(), "{}: its contract could not be done", name(&save));
        }
        // The short run leaves the missions that the save had missed.
        let is_over = |bot: &Bot| short_or_long(bot.get::<Progress>().flags.contains("chain_lit"), false);
        while let Some(goal) = bot.story_goal().filter(|_| !is_over(&bot)) {
            assert!(bot.finish_stage(&goal), "{} is stuck at {:?}", name(&save), goal.stage());
        }
        assert!(bot.get::<Progress>().flags.contains("chain_lit"), "{}", name(&save));
        println!("{} ends at {:.0} minutes", name(&save), bot.minutes());
    }
}
