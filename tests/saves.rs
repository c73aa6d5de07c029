//! Saves: whole when loaded, and never lost.

use crate::bot::Bot;
use crate::soak::mash;
use crate::support::program::{Scratch, errors, farhaul, reports};
use crate::support::{Game, probe_mod, root, scene, short_or_long};
use farhaul_content::{Id, Purpose};
use farhaul_core::{
    Avatar, Body, Chart, Counter, Course, Drive, Health, Hold, Logbook, Mode, Objective, Outfit, Player, Progress,
    Setup, Standing, Wallet, Whereabouts,
};
use farhaul_math::Rand;
use farhaul_save::{LoadError, SaveFile};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// What a player could see of a game, gathered without the code that saves it.
fn seen(game: &mut Game) -> String {
    let ship = format!("{:?}", game.all::<(&Body, &Drive, &Health), bevy::prelude::With<Player>>());
    let walker = format!(
        "{:?}",
        game.all::<&farhaul_station::Walker, bevy::prelude::With<Avatar>>().first().map(|it| it.position)
    );
    let rover = format!(
        "{:?}",
        game.all::<&farhaul_planet::Rover, ()>().first().map(|it| (it.position, it.velocity, it.forward()))
    );
    let owned = (game.get::<Wallet>(), game.get::<Hold>(), game.get::<Outfit>(), game.get::<Standing>());
    let known = (game.get::<Progress>(), game.get::<Objective>(), game.get::<Chart>(), game.get::<Logbook>());
    format!("{ship} {walker} {rover} {owned:#?} {known:#?} {:#?}", (game.get::<Whereabouts>(), game.get::<Course>()))
}

fn load(path: &Path) -> Result<Game, LoadError> {
    let mut game = Game::new(scene("probe_void"));
    SaveFile::open(path, game.world())?.resume(game.world()).unwrap();
    Ok(game)
}

#[test]
fn save_then_load_restores_the_game_in_every_mode() {
    let (scratch, mut modes) = (Scratch::new(), BTreeSet::new());
    let path = scratch.0.join("game.ron");
    for seed in 0..short_or_long(1, 10) {
        let (mut bot, mut rand) = (Bot::new(Game::new(scene("start").with_seed(seed)), seed), Rand::chacha(seed));
        bot.is_ambitious = true;
        for _ in 0..short_or_long(22, 60) {
            let goal = bot.story_goal().unwrap();
            bot.finish_stage(&goal);
            if bot.mode() == Mode::Station && bot.get::<Objective>().len() < 3 && rand.chance(0.3) {
                bot.sign_contract();
            }
            let steps = rand.below(120) as u32;
            mash(&mut bot, &mut rand, steps);
            SaveFile::take(bot.world()).write(&path).unwrap();
            let mut loaded = load(&path).unwrap();
            assert_eq!(seen(&mut loaded), seen(&mut bot));
            for section in
                ["jobs", "markets", "boards", "planets", "salvaged", "story", "driving", "chart", "talking", "loose"]
            {
                assert_eq!(loaded.snapshot().section(section).unwrap(), bot.snapshot().section(section).unwrap());
            }
            // Prices drift with every step, and the counter is filled in before the step is counted.
            let [before, after] = [&mut bot.game, &mut loaded].map(|game| {
                game.hold(&[], 1);
                format!("{:#?}", game.get::<Counter>())
            });
            assert_eq!(before, after);
            modes.insert(format!("{:?}", loaded.mode()));
            bot.game = loaded;
        }
    }
    assert_eq!(modes.len(), 3);
}

#[test]
fn a_generated_place_is_stored_and_outlives_its_generator() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("start").with_seed(3)));
    game.cause([farhaul_content::Effect::ChartNearby(36_000.0)]);
    let place = game
        .get::<Chart>()
        .places()
        .find(|place| place.generated && place.port() == Some(Mode::Station))
        .unwrap()
        .clone();
    let path = scratch.0.join("game.ron");
    SaveFile::take(game.world()).write(&path).unwrap();
    // Another seed stands for another generator.
    scratch.write("game.ron", fs::read_to_string(&path).unwrap().replace("seed: 3,", "seed: 4,"));
    let mut bot = Bot::new(load(&path).unwrap(), 0);
    assert_eq!(bot.get::<Setup>().seed, 4);
    assert!(bot.travel(&place) && bot.enter_shop(Purpose::Market).is_some());
    assert!(**bot.get::<Whereabouts>().place().unwrap() == *place);
}

#[test]
fn three_backups_rotate_and_the_newest_good_one_is_offered() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("harbor_ring")));
    let path = scratch.0.join("game.ron");
    for credits in 1..=5 {
        game.world().resource_mut::<Wallet>().credits = credits;
        SaveFile::take(game.world()).write(&path).unwrap();
    }
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 4);
    for (damaged, offered) in
        [("game.ron", Some(4)), ("game.ron.bak1", Some(3)), ("game.ron.bak2", Some(2)), ("game.ron.bak3", None)]
    {
        scratch.write(damaged, "(format: 1, career:");
        assert!(matches!(load(&path), Err(LoadError::Damaged(cause)) if cause.contains("game.ron:1:")));
        assert_eq!(SaveFile::good_backup(&path, game.world()).map(|(_, save)| save.summary.credits), offered);
    }
}

#[test]
fn the_program_says_why_a_save_cannot_be_loaded_and_leaves_it_alone() {
    let scratch = Scratch::new();
    let run = |arguments: &str| farhaul(arguments).current_dir(&scratch.0).output().unwrap();
    for _ in 0..2 {
        reports(
            &farhaul("simulate --steps 9 --save a.ron --mod")
                .arg(probe_mod())
                .current_dir(&scratch.0)
                .output()
                .unwrap(),
        );
        reports(&run("simulate --steps 9 --save b.ron"));
    }
    let good = fs::read_to_string(scratch.0.join("b.ron")).unwrap();
    let cases = [
        (fs::read_to_string(scratch.0.join("a.ron")).unwrap(), "mods that are missing: Probe"),
        (good.replace("format: 3,", "format: 4, novelty: 1,"), "newer version"),
        (good[..good.len() / 2].into(), "b.ron.bak1"),
        (good.replace("credits:350", "credits:-1"), "\"wallet\""),
        (good.replace("spin:0.0", "spin:NaN"), "NaN"),
        (String::new(), "b.ron:1:1"),
    ];
    for (text, words) in cases {
        scratch.write("b.ron", &text);
        let output = run("simulate --load b.ron --save b.ron");
        assert!(output.status.code() == Some(1) && errors(&output).contains(words), "{words}: {}", errors(&output));
        assert_eq!(fs::read_to_string(scratch.0.join("b.ron")).unwrap(), text);
    }
}

#[test]
fn a_backup_that_cannot_be_rotated_does_not_stop_the_save() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("harbor_ring")));
    let path = scratch.0.join("game.ron");
    scratch.write("game.ron.bak1/in the way", "");
    for credits in 1..=4 {
        game.world().resource_mut::<Wallet>().credits = credits;
        SaveFile::take(game.world()).write(&path).unwrap();
    }
    let credits = ["", ".bak2", ".bak3"].map(|end| load(&scratch.0.join(format!("game.ron{end}"))).unwrap().credits());
    assert_eq!(credits, [4, 3, 2]);
}

#[test]
fn a_failed_write_is_an_error_and_leaves_what_was_there() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("harbor_ring")));
    scratch.write("game.ron/in the way", "kept");
    let error = SaveFile::take(game.world()).write(&scratch.0.join("game.ron")).unwrap_err();
    assert!(
        error.to_string().contains("game.ron cannot be written") && scratch.0.join("game.ron/in the way").is_file()
    );
}

#[test]
fn a_save_loads_however_an_editor_has_saved_it() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("mossfall")));
    let path = scratch.0.join("Проба 1.RON");
    SaveFile::take(game.world()).write(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let edited = format!(
        "\u{feff}Save{}// mine",
        text.replace("    ", "\t").replace('\n', "\r\n").replace("spin:0.0", "spin: 0,")
    );
    for bytes in [edited.clone().into_bytes(), edited.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(seen(&mut load(&path).unwrap()), seen(&mut game));
    }
}

#[test]
fn mutants_of_saves_are_refused_or_play() {
    let (scratch, mut game) = (Scratch::new(), Game::new(scene("probe_void")));
    let (path, mut played) = (scratch.0.join("game.ron"), 0);
    let latest = root().join("tests/fixtures/format_2/story/07_short_measure_fight.ron");
    let texts =
        [fixture("space"), fixture("station"), fixture("planet"), latest].map(|it| fs::read_to_string(it).unwrap());
    for seed in 0..short_or_long(600, 20_000) {
        let rand = &mut Rand::chacha(seed);
        fs::write(&path, crate::mutants::mutate::mutate(&texts[seed as usize % texts.len()], rand)).unwrap();
        if let Ok(save) = SaveFile::open(&path, game.world()) {
            println!("seed {seed}");
            save.resume(game.world()).unwrap();
            mash(&mut game, rand, 30);
            played += 1;
        }
    }
    assert!(played > 50);
}

fn fixture(mode: &str) -> std::path::PathBuf {
    root().join(format!("tests/fixtures/format_1/saves/{mode}.ron"))
}

#[test]
fn format_1_saves_open_whole_and_can_be_played_on() {
    for (name, mode) in [("space", Mode::Space), ("station", Mode::Station), ("planet", Mode::Planet)] {
        let (summary, mut bot) =
            (SaveFile::read(&fixture(name)).unwrap().summary, Bot::new(load(&fixture(name)).unwrap(), 0));
        assert_eq!((bot.mode(), bot.credits()), (mode, summary.credits));
        assert_eq!(Some(&bot.get::<Objective>()[0].mission.title), summary.job.as_ref());
        assert!(
            bot.get::<Progress>().done.contains(&Id::new("seed_stock")) && !bot.get::<Outfit>().upgrades.is_empty()
        );
        let goal = bot.story_goal().unwrap();
        assert!(bot.finish_stage(&goal));
    }
}

/// The test runs itself as the process to kill, which does nothing but save.
#[test]
fn killing_the_process_while_it_saves_always_leaves_a_save_that_loads() {
    const CHILD: &str = "FARHAUL_TEST_SAVE_TO";
    if let Some(path) = std::env::var_os(CHILD) {
        let save = SaveFile::read(&fixture("station")).unwrap();
        loop {
            save.write(path.as_ref()).unwrap();
            eprint!(".");
        }
    }
    let (scratch, mut game, mut rand) = (Scratch::new(), Game::new(scene("probe_void")), Rand::chacha(1));
    let path = scratch.0.join("game.ron");
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["saves::killing", "--nocapture"]).env(CHILD, &path).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(rand.below(10_000) as u64));
        assert!(child.try_wait().unwrap().is_none(), "it stopped saving by itself");
        child.kill().and_then(|()| child.wait()).unwrap();
        SaveFile::open(&path, game.world()).unwrap();
    }
}
