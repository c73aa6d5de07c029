//! Recordings.

use crate::bot::Bot;
use crate::soak::mash;
use crate::support::program::{Scratch, errors, farhaul, reports};
use crate::support::screens::app_with_views;
use crate::support::{Game, root};
use farhaul_core::{CorePlugin, Snapshot};
use farhaul_math::Rand;
use farhaul_save::{Career, Recorder};
use std::fs;
use std::process::Output;

fn verify(scratch: &Scratch, flags: &str) -> Output {
    farhaul(&format!("replay run.ron --verify {flags}")).current_dir(&scratch.0).output().unwrap()
}

fn recorded() -> Scratch {
    let scratch = Scratch::with_mod(&[("ships/courier.patch.ron", "(flight: (max_thrust: 0.2))")]);
    let script = "simulate --seed 5 --steps 250 --hold thrust=130..200 --record run.ron";
    reports(&farhaul(script).current_dir(&scratch.0).output().unwrap());
    scratch
}

#[test]
fn a_career_with_loads_in_it_verifies_in_another_process() {
    let (scratch, mut rand) = (Scratch::new(), Rand::chacha(1));
    let mut app = bevy::app::App::new();
    app.add_plugins((bevy::MinimalPlugins, bevy::transform::TransformPlugin, CorePlugin::base_game("start").unwrap()))
        .add_plugins((farhaul::SimulationPlugins, Recorder::to_file(scratch.0.join("run.ron"))))
        .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Career::begin());
    let mut bot = Bot::new(Game::start(app), 1);
    for stage in 0..24 {
        let goal = bot.story_goal().unwrap();
        bot.finish_stage(&goal);
        mash(&mut bot, &mut rand, 60);
        if stage % 8 == 7 {
            let content = bot.get::<farhaul_core::Catalog>().0.clone();
            bot.snapshot().restore(bot.world(), content).unwrap();
        }
    }
    Recorder::finish(bot.world()).unwrap();
    let output = verify(&scratch, "");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
    assert!(String::from_utf8_lossy(&output.stdout).contains(&format!("over {} steps", bot.steps())));
}

/// The window has views, and has played the title scene first. Neither may show in the hash.
#[test]
fn a_game_begun_after_another_with_views_verifies() {
    let (scratch, mut rand) = (Scratch::new(), Rand::chacha(2));
    let mut app = app_with_views(CorePlugin::base_game("title").unwrap(), 23.0);
    app.add_plugins(Recorder::to_file(scratch.0.join("run.ron")));
    let mut game = Game::start(app);
    game.frames(400);
    let content = game.get::<farhaul_core::Catalog>().0.clone();
    Snapshot::new_game(content.tuning.defaults.scene.clone(), 8, content.tuning.defaults.difficulty.clone())
        .restore(game.world(), content)
        .unwrap();
    game.world().insert_resource(Career::begin());
    game.order(farhaul_core::Order::FlyTo(farhaul_content::Id::new("tessel_belt")));
    game.frames(500);
    for _ in 0..150 {
        use bevy::prelude::KeyCode::*;
        let key = *rand.choice(&[KeyW, KeyW, KeyA, KeyD, Space, KeyJ, Escape]).unwrap();
        game.key(
            key,
            if rand.chance(0.6) { bevy::input::ButtonState::Pressed } else { bevy::input::ButtonState::Released },
        );
        game.frames(10);
    }
    Recorder::finish(game.world()).unwrap();
    let output = verify(&scratch, "");
    assert!(output.status.success(), "{}", errors(&output));
}

#[test]
fn verify_names_the_first_checkpoint_that_differs() {
    let scratch = recorded();
    assert_eq!(String::from_utf8_lossy(&verify(&scratch, "").stdout), "ok: 5 checkpoints match over 250 steps\n");
    scratch.write("run.ron", fs::read_to_string(scratch.0.join("run.ron")).unwrap().replace("Thrust", "TurnLeft"));
    let output = verify(&scratch, "");
    assert!(
        output.status.code() == Some(1) && errors(&output).contains("checkpoint 3, after step 180"),
        "{}",
        errors(&output)
    );
}

#[test]
fn another_build_or_other_content_opens_with_a_warning() {
    let scratch = recorded();
    let output = verify(&scratch, "--mod .");
    assert!(
        errors(&output).contains("may differ, as it was made with other content")
            && errors(&output).contains("differs at")
    );
    scratch.write(
        "run.ron",
        fs::read_to_string(scratch.0.join("run.ron")).unwrap().replace("build: \"", "build: \"0.0.1 "),
    );
    let output = verify(&scratch, "");
    assert!(output.status.success() && errors(&output).contains("may differ, as it was made by the build"));
}

#[test]
fn a_damaged_recording_gets_a_clear_error() {
    let scratch = recorded();
    let good = fs::read_to_string(scratch.0.join("run.ron")).unwrap();
    let cases = [
        (good[..good.len() / 2].to_owned(), "run.ron:"),
        (good.replace("steps: 250", "steps: 18446744073709551615"), "a hash for each second"),
        (good.replace("format: 3", "format: 7"), "newer version"),
        (good.replace("scene: \"start\"", "scene: \"stort\""), "did you mean `start`"),
        (good.replace("orders: []", "orders: [(0, WalkTo((NaN, 0)))]"), "not a number"),
    ];
    for (text, words) in cases {
        scratch.write("run.ron", text);
        let output = verify(&scratch, "");
        assert!(output.status.code() == Some(1) && errors(&output).contains(words), "{words}: {}", errors(&output));
    }
}

/// Its hashes belong to the build that made it, so only that it opens and plays is promised.
#[test]
fn a_recording_in_each_format_plays_to_its_end() {
    for format in [1, 2] {
        let path = root().join(format!("tests/fixtures/format_{format}/recording.ron"));
        let recording = farhaul_save::Recording::read(&path).unwrap();
        let (steps, mut app) = (recording.steps(), farhaul::headless(CorePlugin::base_game("start").unwrap(), 60.0));
        farhaul_save::Playback::install(&mut app, recording).unwrap();
        let mut game = Game::start(app);
        game.frames(steps as u32 + 10);
        assert_eq!(
            (game.get::<farhaul_save::Playback>().progress(), game.mode()),
            ((steps, steps), farhaul_core::Mode::Station)
        );
    }
}

#[test]
fn crowds_new_ground_and_scripted_effects_are_recorded() {
    let scratch = Scratch::new();
    for scene in ["harbor_ring", "mossfall"] {
        let mut app = app_with_views(CorePlugin::base_game(scene).unwrap(), 23.0);
        app.add_plugins(Recorder::to_file(scratch.0.join("run.ron"))).insert_resource(Career::begin());
        let mut game = Game::start(app);
        game.frames(10);
        let kiln = crate::support::CONTENT.get::<farhaul_content::Planet>(&farhaul_content::Id::new("kiln")).unwrap();
        game.world().write_message(farhaul_planet::Reshape((**kiln).clone()));
        game.world().write_message(farhaul_station::SpawnCrowd(5));
        game.frames(50);
        Recorder::finish(game.world()).unwrap();
        assert!(verify(&scratch, "").status.success(), "{scene}");
    }
    reports(
        &farhaul("simulate --steps 99 --do Pay(1) --do 50:Pay(2) --record run.ron")
            .current_dir(&scratch.0)
            .output()
            .unwrap(),
    );
    assert!(verify(&scratch, "").status.success());
}

#[test]
fn what_a_crash_would_write_has_the_step_that_crashed() {
    let (scratch, recorder) = (Scratch::new(), Recorder::default());
    let mut app = app_with_views(CorePlugin::base_game("start").unwrap(), 60.0);
    let fail = |age: bevy::prelude::Res<farhaul_core::Age>| assert!(**age < 130, "a crash on purpose");
    app.add_plugins(recorder.clone()).insert_resource(Career::begin()).add_systems(bevy::app::FixedPostUpdate, fail);
    let mut game = Game::start(app);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| game.frames(200))).is_err());
    recorder.write_copy(&scratch.0.join("run.ron")).unwrap();
    assert_eq!(String::from_utf8_lossy(&verify(&scratch, "").stdout), "ok: 2 checkpoints match over 130 steps\n");
}
