//! What the screen shows of all this.

use super::{flying_at, lit};
use crate::support::screens::app_with_views;
use crate::support::{Game, scene};
use bevy::input::ButtonState;
use bevy::prelude::*;
use farhaul_content::{Id, Way};
use farhaul_core::{Armed, Body, Order, Routing};
use farhaul_draw::SpaceCamera;

#[test]
fn the_map_offers_both_ways_with_their_times_and_dangers() {
    let mut game = Game::start(app_with_views(flying_at((0.0, 0.0), 0.0).with_scene(lit), 60.0));
    game.apply(r#"Chart("ninth_vigil")"#);
    game.order(Order::SetCourse(Id::new("ninth_vigil")));
    game.frames(60);
    game.press(KeyCode::KeyM);
    for words in ["● 0:59 by the lanes", "Toll", "straight through the dark", "% dark"] {
        let shown = game.shown_words().join("\n");
        assert!(shown.contains(words), "{words} in {shown}");
    }
    game.press(KeyCode::Tab);
    game.frames(20);
    game.press(KeyCode::KeyM);
    game.frames(5);
    assert_eq!(game.get::<Routing>().way, Way::Dark);
}

#[test]
fn a_key_that_was_flying_the_ship_does_not_pan_the_map_until_it_is_pressed_again() {
    let mut game = Game::start(app_with_views(flying_at((0.0, 0.0), 0.0), 60.0));
    let shows_home = |game: &mut Game| {
        game.key(KeyCode::KeyW, ButtonState::Pressed);
        game.frames(120);
        game.key(KeyCode::KeyW, ButtonState::Released);
        game.frames(2);
        game.all::<&Text2d, ()>().iter().any(|text| text.0 == "Harbor Ring")
    };
    game.frames(60);
    game.key(KeyCode::KeyW, ButtonState::Pressed);
    game.frames(2);
    game.press(KeyCode::KeyM);
    assert!(shows_home(&mut game));
    assert!(!shows_home(&mut game));
}

#[test]
fn the_camera_frames_a_fight() {
    let mut game = Game::start(app_with_views(scene("curfew"), 60.0));
    game.until(1500, |game| {
        let here = game.ship::<Body>().position;
        game.all::<&Body, With<Armed>>().first().is_some_and(|foe| (foe.position - here).length() < 1000.0)
    });
    game.frames(150);
    let (foe, here) = (game.all::<&Body, With<Armed>>()[0].position, game.ship::<Body>().position);
    let camera = game.get::<SpaceCamera>();
    assert!(camera.sees(foe, -250.0).is_some() && camera.sees(here, -100.0).is_some());
    assert!((camera.centre - here).dot(foe - here) > 0.0);
}
