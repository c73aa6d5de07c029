//! Rules that belong to no one plugin's tests.

use crate::support::screens::with_views;
use crate::support::{CONTENT, Game, docked_at_home, scene};
use bevy::input::ButtonState;
use bevy::prelude::*;
use farhaul_content::{Action, Culture, Pacing};
use farhaul_core::{Avatar, Body, Health};
use farhaul_math::Position;
use farhaul_planet::Landed;
use farhaul_station::{Interior, InteriorCamera, Walker};
use std::collections::BTreeSet;

#[test]
fn the_probe_ship_flies_4525_units_in_600_steps_of_a_sixtieth() {
    let mut game = Game::new(scene("probe_void"));
    game.hold(&[Action::Thrust], 600);
    let body = *game.ship::<Body>();
    assert!(((body.position - Position::default()).length() - 4525.04).abs() < 0.5, "{body:?}");
    assert!((body.velocity.length() - 7.84).abs() < 0.001);
    assert!((game.get::<Time<Fixed>>().elapsed_secs() - 10.0).abs() < 1e-4);
}

#[test]
fn pacing_is_smooth_and_nothing_is_snapped_or_letterboxed_by_default() {
    let settings = &CONTENT.settings;
    assert_eq!((settings.pacing, settings.pixel_snap, settings.letterbox), (Pacing::Smooth, false, false));
}

#[test]
fn letters_and_arrows_walk_through_the_parked_ship_and_the_camera_follows() {
    for key in [KeyCode::KeyA, KeyCode::ArrowLeft] {
        let mut game = with_views(scene("harbor_ring"), 60.0);
        let at = |game: &mut Game| game.all::<&Walker, With<Avatar>>()[0].position;
        let (start, berth) = (at(&mut game), game.get::<Interior>().station().berth.unwrap());
        game.key(key, ButtonState::Pressed);
        game.frames(90);
        game.key(key, ButtonState::Released);
        game.frames(180);
        let end = at(&mut game);
        assert!(start.x > berth.x && end.x < berth.x && (end.y - berth.y).abs() < 20.0, "{start} to {end}");
        assert!(game.get::<InteriorCamera>().to_screen(end).length() < 60.0);
    }
}

#[test]
fn the_rover_drives_through_the_parked_ship() {
    let mut game = Game::new(scene("mossfall"));
    let pad = game.get::<Landed>().surface().pad;
    assert!(game.drive_toward(pad, 4.0, 1200, |game| game.rover().position.distance(pad) < 2.0));
}

#[test]
fn space_runs_on_while_the_player_walks_and_the_parked_ship_is_safe() {
    let mut game = Game::new(docked_at_home(0));
    let rock = game.add_rock(Vec2::new(0.0, -150.0), 40.0);
    game.world().get_mut::<Body>(rock).unwrap().velocity = Vec2::Y * 9.0;
    let before = (*game.ship::<Body>(), *game.ship::<Health>(), game.world().get::<Body>(rock).unwrap().position);
    game.hold(&[], 60);
    assert_eq!((*game.ship::<Body>(), *game.ship::<Health>()), (before.0, before.1));
    assert_ne!(game.world().get::<Body>(rock).unwrap().position, before.2);
}

#[test]
fn each_culture_has_its_own_colours_shapes_and_names() {
    let kinds = |part: fn(&Culture) -> String| {
        CONTENT.all::<Culture>().map(|(_, culture)| part(culture)).collect::<BTreeSet<_>>().len()
    };
    let cultures = CONTENT.all::<Culture>().count();
    assert_eq!(kinds(|culture| format!("{:?}", culture.livery)), cultures);
    assert_eq!(kinds(|culture| format!("{:?}", culture.room_shape)), cultures);
    assert_eq!(kinds(|culture| format!("{:?}", culture.people_names)), cultures);
}
