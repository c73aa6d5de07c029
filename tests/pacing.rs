//! Frames against steps: what is drawn, and what happens to short presses.

use crate::support::screens::with_views;
use crate::support::{Game, probe_among, scene};
use bevy::input::ButtonState;
use bevy::prelude::*;
use farhaul_content::{Action, Pacing};
use farhaul_core::{Body, Clock, Course, DisplayRate, Intent, Origin, Player, SimSet};
use farhaul_draw::SpaceCamera;

const RATES: [f64; 6] = [30.0, 50.0, 60.0, 75.0, 144.0, 240.0];

#[test]
fn a_steady_pan_moves_the_world_equally_every_frame_even_as_the_origin_shifts() {
    for (fps, out) in RATES.into_iter().flat_map(|fps| [(fps, 0.0), (fps, 1.2e15)]) {
        let mut game = with_views(probe_among(vec![], (out, out), 0.0, Vec2::new(7.3, 1.1)), fps);
        game.refit(|flight| flight.drag = 1.0);
        game.frames((fps * 6.0) as u32);
        let (landmark, origin) = (game.ship::<Body>().position + Vec2::X * 900.0, *game.get::<Origin>());
        let mut drawn = game.get::<SpaceCamera>().to_screen(landmark);
        let expected = Vec2::new(-7.3, -1.1) * 0.4 * 60.0 / fps as f32;
        for _ in 0..(fps * 4.0) as u32 {
            game.frames(1);
            let before = std::mem::replace(&mut drawn, game.get::<SpaceCamera>().to_screen(landmark));
            assert!(
                (drawn - before).distance(expected) < 0.005,
                "at {fps} fps it moved {}, not {expected}",
                drawn - before
            );
        }
        assert_ne!(*game.get::<Origin>(), origin);
    }
}

#[test]
fn a_short_press_is_neither_lost_nor_doubled() {
    #[derive(Resource, Default)]
    struct Presses(u32);
    let count = |mut intent: Single<&mut Intent, With<Player>>, mut presses: ResMut<Presses>| {
        presses.0 += u32::from(intent.take(Action::Recall))
    };
    for (fps, frames_held) in RATES.into_iter().chain([12.0]).flat_map(|fps| [0.0, 1.0, 9.0].map(|held| (fps, held))) {
        let mut game = with_views(scene("probe_void"), fps);
        game.0.init_resource::<Presses>().add_systems(FixedUpdate, count.in_set(SimSet::Driving));
        for _ in 0..10 {
            game.key(KeyCode::KeyR, ButtonState::Pressed);
            game.frames((frames_held) as u32);
            game.key(KeyCode::KeyR, ButtonState::Released);
            game.frames(7);
        }
        assert_eq!(game.get::<Presses>().0, 10, "at {fps} fps, held for {frames_held} frames");
    }
}

#[test]
fn steady_runs_one_step_a_frame_but_only_on_a_display_near_60_hz() {
    for (display, fps, steps) in [(60.0, 57.0, 570), (60.0, 63.0, 630), (144.0, 144.0, 600)] {
        let mut game = Game::start(farhaul::headless(
            scene("probe_void").with_settings(|settings| settings.pacing = Pacing::Steady),
            fps,
        ));
        game.world().insert_resource(DisplayRate(display));
        game.frames((fps * 10.0) as u32);
        assert!(game.steps().abs_diff(steps) <= 1, "{} steps at {fps} fps", game.steps());
        assert_eq!(game.get::<Clock>().blend() == 1.0, display == 60.0);
    }
}

#[test]
fn a_stall_is_cut_to_a_quarter_of_a_second() {
    let mut game = Game::start(farhaul::headless(scene("probe_void"), 0.1));
    game.frames(4);
    assert!((59..=60).contains(&game.steps()));
}

#[test]
fn the_map_pauses_the_game_and_sets_a_course() {
    let mut game =
        with_views(probe_among(vec![crate::support::station_at(0.0, 600.0)], (0.0, 0.0), 0.0, Vec2::ZERO), 60.0);
    let press = |game: &mut Game, key| {
        [ButtonState::Pressed, ButtonState::Released].into_iter().for_each(|state| game.key(key, state));
        game.frames(5);
    };
    press(&mut game, KeyCode::KeyM);
    let paused_at = game.steps();
    game.frames(30);
    assert!(game.steps() == paused_at && game.get::<Course>().target.is_none());
    press(&mut game, KeyCode::KeyE);
    assert!(game.steps() > paused_at && game.get::<Course>().target.is_some());
}
