//! Playing in another language.

use super::made_up::{MADE_UP, Overheard, has_english};
use crate::bot::Bot;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::screens::{Hands, Keyboard, at_title, with_views};
use crate::support::{CONTENT, Game, docked_at_home, root, scene};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use farhaul_content::{Id, Language, Mission};
use farhaul_core::{Objective, Options, Progress};
use farhaul_draw::Translated;
use std::fs;

fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

#[test]
fn the_language_starts_from_the_systems_changes_at_once_and_is_kept() {
    let scratch = Scratch::new();
    let game = &mut at_title(&scratch.0);
    game.world().resource_mut::<Options>().system_languages = ["fy", "de-AT", "en"].map(language).into();
    game.frames(2);
    Keyboard.choose(game, "Optionen", 0);
    Keyboard.choose(game, "Sprache", 0);
    assert_eq!(
        (game.page_title().as_str(), game.page().unwrap().rows[0].value.as_deref()),
        ("Settings", Some("English"))
    );
    Keyboard.choose(game, "Language", 0);
    assert!(fs::read_to_string(scratch.0.join("settings.ron")).unwrap().contains(r#""de""#));
    assert_eq!(at_title(&scratch.0).page().unwrap().rows[0].cells[0].0, "Neues Spiel");
}

#[test]
fn looking_away_pauses_a_translated_game() {
    let scratch = Scratch::new();
    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "New game", 0);
    Keyboard.choose(game, "Begin", 0);
    game.world().resource_mut::<Options>().language = Some("de".into());
    game.frames(300);
    game.world().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    game.frames(10);
    assert_eq!(game.page_title(), game.get::<Translated>().text("menu.paused"));
}

#[test]
fn a_game_is_the_same_in_every_language() {
    let played = |language: Option<&str>| {
        let mut bot = Bot::new(with_views(docked_at_home(500), 60.0), 1);
        bot.world().resource_mut::<Options>().language = language.map(String::from);
        assert!(bot.sign_contract());
        (bot.get::<Translated>().language().to_string(), bot.hash(), bot.get::<Objective>()[0].mission.clone())
    };
    let (english, german) = (played(None), played(Some("de")));
    assert_eq!((&*english.0, &*german.0), ("en", "de"));
    assert_eq!((english.1, english.2), (german.1, german.2));
}

#[test]
fn a_contract_in_a_released_save_is_shown_in_the_players_language() {
    let mut contracts = 0;
    let mut folders = vec![root().join("tests/fixtures")];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let has_contract = |text: String| text.contains("Contract(") && !text.contains("checkpoints");
            if path.is_dir() {
                folders.push(path);
            } else if fs::read_to_string(&path).is_ok_and(has_contract) && contracts < 6 {
                let mut game = Game::from_save(&path, &CONTENT);
                game.hold(&[], 2);
                for goal in game.get::<Objective>().iter().filter(|goal| goal.is_contract) {
                    for text in [&goal.mission.title, &goal.stage().text] {
                        assert!(!has_english(&MADE_UP.retold(text)), "{}: {}", path.display(), MADE_UP.retold(text));
                    }
                    contracts += 1;
                }
            }
        }
    }
    assert!(contracts > 0);
}

#[test]
fn the_shipped_languages_have_the_whole_interface_and_the_lessons() {
    let mut bot = Bot::new(Game::new(scene("start")), 1);
    Overheard::watch(&mut bot.game);
    while !bot.get::<Progress>().done.contains(&Id::new("seed_stock")) {
        let goal = bot.story_goal().unwrap();
        assert!(bot.finish_stage(&goal));
    }
    assert_eq!(bot.get::<Overheard>().untranslated(), [""; 0]);

    for tag in ["de", "ja"] {
        let (scratch, content) = (Scratch::new(), CONTENT.in_language(&language(tag)));
        assert!(farhaul(&format!("translate {tag}")).arg(&scratch.0).status().unwrap().success());
        let interface = fs::read_to_string(scratch.0.join(format!("languages/{tag}/interface.ron"))).unwrap();
        assert_eq!(Vec::from_iter(interface.lines().filter(|line| line.ends_with("// NEW"))), [""; 0], "{tag}");
        // As a mod's, its lines get the checks that the base game's are spared.
        let checked = farhaul("check").arg(&scratch.0).output().unwrap();
        let faults = errors(&checked);
        assert!(
            checked.status.success() && faults.matches("warning:").count() == faults.matches("no font has").count(),
            "{faults}"
        );
        for lesson in ["seed_stock", "odd_jobs"].map(|id| content.get(&Id::<Mission>::new(id)).unwrap()) {
            for text in lesson.stages.iter().map(|stage| &stage.text).chain([&lesson.title, &lesson.about]) {
                assert_ne!(content.shown(text), **text, "{tag}");
            }
        }
    }
    assert_eq!(farhaul_core::credits_text(&CONTENT.in_language(&language("de")), 12_500), "12.500 Cr");
}
