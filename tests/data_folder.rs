//! The player's folder, as copies of the game, sync tools and mod managers treat it.

use crate::support::Game;
use crate::support::program::{Scratch, farhaul, reports};
use crate::support::screens::{Hands, Keyboard, at_title};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use farhaul_content::{Effect, Id};
use farhaul_core::{Outfit, Refit, Wallet};
use farhaul_save::{Career, DataFolder, SaveFile};
use std::fs;
use std::time::{Duration, SystemTime};

fn playing(scratch: &Scratch, credits: u32) -> Game {
    let mut game = at_title(&scratch.0);
    Keyboard.choose(&mut game, "New game", 0);
    Keyboard.choose(&mut game, "Begin", 0);
    game.world().insert_resource(Wallet { credits });
    game
}

fn continued(scratch: &Scratch) -> Game {
    let mut game = at_title(&scratch.0);
    Keyboard.choose(&mut game, "Continue", 0);
    game
}

fn quit(mut game: Game) {
    game.world().write_message(AppExit::Success);
    game.frames(1);
}

/// The money in each save, newest first.
fn saved_credits(scratch: &Scratch) -> Vec<u32> {
    DataFolder::at(&scratch.0).saves().iter().map(|path| SaveFile::read(path).unwrap().summary.credits).collect()
}

#[test]
fn two_running_copies_never_share_an_autosave() {
    let scratch = Scratch::new();
    quit(playing(&scratch, 1));
    let (mut first, mut second) = (continued(&scratch), continued(&scratch));
    first.world().insert_resource(Wallet { credits: 2 });
    second.world().insert_resource(Wallet { credits: 3 });
    quit(second);
    quit(first);
    assert_eq!(saved_credits(&scratch), [2, 3]);
    quit(continued(&scratch));
    assert_eq!(saved_credits(&scratch), [2, 3], "one that is alone keeps to its own");
}

#[test]
fn continue_goes_by_what_saves_say_and_not_by_their_files_times() {
    let scratch = Scratch::new();
    (1..=3).for_each(|credits| quit(playing(&scratch, credits)));
    for (hours, path) in (0..).zip(DataFolder::at(&scratch.0).saves()) {
        let copied = SystemTime::now() + Duration::from_secs(3600 * hours);
        fs::File::options().write(true).open(path).unwrap().set_modified(copied).unwrap();
    }
    assert_eq!(continued(&scratch).credits(), 3);
}

#[test]
fn trials_of_scenes_share_one_autosave_until_the_player_keeps_one() {
    let scratch = Scratch::new();
    let trial = |credits| {
        let mut game = playing(&scratch, credits);
        game.world().insert_resource(Career::TRIAL);
        game
    };
    quit(playing(&scratch, 1));
    (2..=4).for_each(|credits| quit(trial(credits)));
    assert_eq!((saved_credits(&scratch), continued(&scratch).credits()), (vec![4, 1], 1));

    let mut kept = trial(5);
    kept.press(KeyCode::F5);
    quit(kept);
    quit(trial(6));
    assert_eq!(saved_credits(&scratch), [6, 5, 5, 1]);
}

#[test]
fn what_comes_before_logging_off_or_a_forced_quit_saves_the_game() {
    let scratch = Scratch::new();
    let mut game = playing(&scratch, 1);
    game.world().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    game.frames(1);
    assert_eq!(saved_credits(&scratch), [1]);
    drop(game);

    let mut game = continued(&scratch);
    game.world().insert_resource(Wallet { credits: 2 });
    game.press(KeyCode::SuperLeft);
    game.world().clear_all();
    assert_eq!(saved_credits(&scratch), [2]);
}

#[test]
fn a_save_whose_ship_has_gone_is_offered_with_the_first_ship_and_is_kept() {
    let scratch = Scratch::new();
    scratch.write("mods/wings/mod.ron", r#"(name: "Wings", version: "1")"#);
    scratch.write("mods/wings/upgrades/fin.ron", r#"(name: "Fin", slot: Engine, sale: (price: 50))"#);
    scratch.write(
        "mods/wings/ships/moth.ron",
        r#"(name: "Moth", outline: [(0, 9), (5, 0), (-5, 0)], sale: (price: 900))"#,
    );
    let mut game = playing(&scratch, 1);
    Refit(farhaul_content::Fittings::new(Id::new("moth"), Id::new("mule"))).apply(game.world());
    game.cause([Effect::Fit(Id::new("fin"))]);
    quit(game);
    fs::remove_file(scratch.0.join("mods/wings/ships/moth.ron")).unwrap();

    let mut game = continued(&scratch);
    assert!(game.page().unwrap().intro.contains("You have a Kestrel instead.\n• You are paid 900 cr"));
    Keyboard.choose(&mut game, "Cancel", 0);
    assert!(game.page_title() == "Farhaul" && !game.world().contains_resource::<Career>());
    Keyboard.choose(&mut game, "Continue", 0);
    Keyboard.choose(&mut game, "Cancel", 1);
    assert_eq!((game.page(), game.get::<Outfit>().upgrades.len()), (None, 1));
    quit(game);
    assert_eq!(saved_credits(&scratch), [901, 1]);
}

#[test]
fn simulate_loads_the_mods_of_a_data_folder_and_writes_nothing_there() {
    let scratch = Scratch::new();
    scratch.write("mods/rich/mod.ron", r#"(name: "Rich")"#);
    scratch.write("mods/rich/scenes/start.patch.ron", "(credits: 77)");
    assert_eq!(reports(&farhaul("simulate --steps 0 --data-dir").arg(&scratch.0).output().unwrap())[0]["credits"], 77);
    assert_eq!(scratch.0.read_dir().unwrap().count(), 1);
}

#[test]
fn a_long_list_of_changes_is_shown_a_page_at_a_time() {
    let scratch = Scratch::new();
    quit(playing(&scratch, 1));
    for number in 1..=9 {
        scratch.write(&format!("mods/m{number}/mod.ron"), format!(r#"(name: "M{number}")"#));
    }
    let mut game = continued(&scratch);
    assert!(game.page().unwrap().intro.ends_with("M7 is new."));
    Keyboard.choose(&mut game, "Show 2 more", 0);
    assert_eq!(game.page().unwrap().intro, "• The mod M8 is new.\n• The mod M9 is new.");
    Keyboard.choose(&mut game, "Play on", 0);
    assert_eq!(game.page(), None);
}
