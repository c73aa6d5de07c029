//! The menus, by keyboard, and the files behind them.

use crate::support::program::Scratch;
use crate::support::screens::{Hands, Keyboard, at_title};
use crate::support::{Game, root};
use bevy::prelude::*;
use farhaul_content::{Action, Id};
use farhaul_core::{Catalog, Device, Intent, Keymap, Mode, Options, Progress, Wallet};
use farhaul_save::{DataFolder, SaveFile};
use std::fs;

fn playing(scratch: &Scratch) -> Game {
    let mut game = at_title(&scratch.0);
    Keyboard.choose(&mut game, "New game", 0);
    Keyboard.choose(&mut game, "Begin", 0);
    game
}

fn saves(scratch: &Scratch) -> Vec<std::path::PathBuf> {
    DataFolder::at(&scratch.0).saves()
}

#[test]
fn the_game_autosaves_on_docking_now_and_then_and_on_quitting_and_continues() {
    let scratch = Scratch::new();
    let mut first = playing(&scratch);
    let game = &mut first;
    let saved = || SaveFile::read(&saves(&scratch)[0]).unwrap().summary;
    assert!(saves(&scratch).is_empty());
    game.fly_to("harbor_ring");
    assert_eq!(saved().place.as_deref(), Some("Harbor Ring"));
    game.world().resource_mut::<Wallet>().credits = 1;
    game.0.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(15));
    game.hold(&[], game.get::<Catalog>().tuning.career.autosave_steps.into());
    assert_eq!(saved().credits, 1);
    game.world().resource_mut::<Wallet>().credits = 2;
    game.world().write_message(AppExit::Success);
    game.frames(1);
    drop(first);

    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "Continue", 0);
    assert_eq!((game.mode(), game.credits(), game.page()), (Mode::Station, 2, None));
    game.press(KeyCode::Escape);
    Keyboard.choose(game, "Save and leave", 0);
    Keyboard.choose(game, "New game", 0);
    Keyboard.choose(game, "Begin", 0);
    game.press(KeyCode::F5);
    game.fly_to("mossfall");
    assert_eq!(saves(&scratch).len(), 3, "a new career must not overwrite the old one");
}

#[test]
fn pausing_and_losing_the_focus_stop_the_clock() {
    let scratch = Scratch::new();
    let game = &mut playing(&scratch);
    let runs = |game: &mut Game| {
        let before = game.steps();
        game.frames(5);
        game.steps() > before
    };
    for key in [KeyCode::Escape, KeyCode::KeyJ] {
        game.press(key);
        assert!(!runs(game) && game.page().is_some());
        game.press(KeyCode::Escape);
        assert!(runs(game) && game.page().is_none());
    }
    game.frames(60);
    for focused in [true, false] {
        game.world().write_message(bevy::window::WindowFocused { window: Entity::PLACEHOLDER, focused });
        game.frames(2);
        assert_eq!(runs(game), focused);
    }
}

#[test]
fn deleting_and_skipping_ask_first_and_start_on_no() {
    let scratch = Scratch::new();
    let game = &mut playing(&scratch);
    game.press(KeyCode::F5);
    game.press(KeyCode::KeyJ);
    Keyboard.choose(game, "Seed stock", 1);
    Keyboard.confirm(game);
    assert!(game.get::<Progress>().done.is_empty());
    Keyboard.confirm(game);
    Keyboard.choose(game, "Cancel", 1);
    assert_eq!(game.get::<Progress>().done, [Id::new("seed_stock")]);
    for _ in 0..4 {
        game.press(KeyCode::Tab);
        assert_eq!(game.page_title(), "Journal");
    }
    game.press(KeyCode::Escape);

    game.press(KeyCode::Escape);
    Keyboard.choose(game, "Load", 0);
    Keyboard.choose(game, "Quick save", 1);
    Keyboard.confirm(game);
    assert_eq!(saves(&scratch).len(), 1);
    Keyboard.confirm(game);
    Keyboard.choose(game, "Cancel", 1);
    assert!(saves(&scratch).is_empty());
}

#[test]
fn a_damaged_save_offers_its_backup_and_a_failed_write_is_shown() {
    let scratch = Scratch::new();
    let game = &mut playing(&scratch);
    game.world().resource_mut::<Wallet>().credits = 5;
    (0..2).for_each(|_| game.press(KeyCode::F5));
    let path = saves(&scratch).remove(0);
    fs::write(&path, "(form").unwrap();
    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "Continue", 0);
    assert!(game.page().unwrap().intro.contains("good backup"));
    Keyboard.choose(game, "Cancel", 1);
    assert_eq!((game.credits(), fs::read_to_string(&path).unwrap().as_str()), (5, "(form"));

    assert_eq!(saves(&scratch).len(), 1);
    fs::remove_dir_all(scratch.0.join("saves")).unwrap();
    scratch.write("saves", "a file in the way");
    game.press(KeyCode::F5);
    game.wait_for(|game| game.page_title() == "The game was not saved");
}

#[test]
fn settings_and_bindings_apply_at_once_and_are_kept() {
    let scratch = Scratch::new();
    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "Settings", 0);
    Keyboard.choose(game, "Letterbox", 0);
    assert!(game.get::<farhaul_draw::Screen>().letterbox);
    (0..3).for_each(|_| game.press(KeyCode::Tab));
    Keyboard.choose(game, "Ship: fire", 0);
    game.press(KeyCode::KeyF);
    assert!(format!("{:?}", game.page()).contains("shares a binding with: Autopilot"));
    assert_eq!(
        fs::read_to_string(scratch.0.join("settings.ron")).unwrap(),
        "(\n    format: 1,\n    letterbox: true,\n)\n"
    );

    let game = &mut at_title(&scratch.0);
    assert!(game.get::<Options>().letterbox && game.get::<Keymap>().label(&[Action::Fire]) == "F");
    Keyboard.choose(game, "Settings", 0);
    (0..3).for_each(|_| game.press(KeyCode::Tab));
    Keyboard.choose(game, "Reset all", 0);
    Keyboard.choose(game, "Cancel", 1);
    assert_eq!(at_title(&scratch.0).get::<Keymap>().label(&[Action::Fire]), "Space");
}

#[test]
fn one_bad_setting_costs_only_itself_and_a_damaged_file_is_set_aside() {
    let scratch = Scratch::new();
    scratch.write("settings.ron", "(volume: 7, letterbox: true)");
    let game = at_title(&scratch.0);
    assert!(game.get::<Options>().letterbox && game.get::<Options>().volume < 1.0);
    assert!(game.page().unwrap().intro.contains("settings.ron:1:10"));

    scratch.write("settings.ron", "(volume: ");
    let game = &mut at_title(&scratch.0);
    assert!(game.page().unwrap().intro.contains("settings.ron.damaged1"));
    assert_eq!(fs::read_to_string(scratch.0.join("settings.ron.damaged1")).unwrap(), "(volume: ");
    Keyboard.confirm(game);
    assert_eq!(game.page_title(), "Farhaul");
}

#[test]
fn a_data_folder_that_cannot_be_made_is_reported_and_the_game_still_plays() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    let folder = scratch.0.join("file/data");
    assert!(DataFolder::at(&folder).prepare().unwrap_err().to_string().contains("cannot be written"));
    let game = &mut at_title(&folder);
    assert!(game.get::<Catalog>().mods().is_empty());
    Keyboard.choose(game, "New game", 0);
    Keyboard.choose(game, "Begin", 0);
    game.fly_to("mossfall");
    game.wait_for(|game| game.all::<&Text, ()>().iter().any(|text| text.starts_with("Could not save")));
}

#[test]
fn format_1_settings_and_keys_open_whole() {
    let scratch = Scratch::new();
    for file in ["settings.ron", "keys.ron"] {
        scratch.write(file, fs::read(root().join("tests/fixtures/format_1").join(file)).unwrap());
    }
    let game = at_title(&scratch.0);
    let (options, keymap) = (game.get::<Options>(), game.get::<Keymap>());
    assert_eq!((game.page_title().as_str(), options.ui_scale, options.frame_limit), ("Farhaul", Some(1.5), Some(60)));
    assert_eq!(
        (keymap.label(&[Action::Fire]).as_str(), keymap.labels(Action::Fire, Device::Gamepad)),
        ("Ctrl", vec!["B"])
    );
}

#[test]
fn a_mod_is_switched_off_and_on_from_the_title_and_can_translate_it() {
    let scratch = Scratch::new();
    scratch.write("mods/el/mod.ron", "(name: \"Ελληνικά\")");
    scratch.write("mods/el/text/en.ron", "{\"menu.mods\": \"Πρόσθετα\"}");
    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "Πρόσθετα", 0);
    for title in ["Mods", "Πρόσθετα"] {
        Keyboard.choose(game, "Ελληνικά", 0);
        game.wait_for(|game| game.page_title() == title);
    }
}

#[test]
fn keys_go_by_position_whatever_they_type() {
    let scratch = Scratch::new();
    let game = &mut playing(&scratch);
    for (typed, label) in [("ц", "W"), ("z", "Z")] {
        let (logical_key, state) =
            (bevy::input::keyboard::Key::Character(typed.into()), bevy::input::ButtonState::Pressed);
        let (key_code, window) = (KeyCode::KeyW, Entity::PLACEHOLDER);
        game.world().write_message(bevy::input::keyboard::KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        game.frames(3);
        assert!(game.ship::<Intent>().holds(Action::Thrust) && game.get::<Keymap>().label(&[Action::Thrust]) == label);
        game.press(KeyCode::KeyW);
    }
}
