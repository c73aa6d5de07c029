//! The two pages of a landing.

use crate::support::screens::{Hands, Keyboard, with_views};
use crate::support::{Game, scene};
use farhaul_content::{Id, Start};
use farhaul_core::Order;
use farhaul_planet::Landed;

#[test]
fn the_player_chooses_a_pad_and_then_a_load() {
    let above = scene("first_haul").with_scene(|scene| {
        scene.start = Start::Space { at: (0.0, -900.0).into(), heading: 0.0, velocity: bevy::math::Vec2::ZERO };
        scene.cargo = std::mem::take(&mut scene.loaded);
    });
    let game: &mut Game = &mut with_views(above, 60.0);
    game.frames(30);
    game.order(Order::FlyTo(Id::new("mossfall")));
    game.until(1200, |game| game.page().is_some());
    assert_eq!(game.page_title(), "Where to land");
    game.frames(30);
    Keyboard.choose(game, "The water meadow", 0);
    game.until(600, |game| game.page().is_some_and(|page| page.title == "The load"));
    let near_pad = game.get::<Landed>().surface().pads()[1].1;
    assert!(game.rover().position.distance(near_pad) < 8.0 && game.load() == (12, 0));
    game.frames(30);
    Keyboard.choose(game, "Drive with this", 0);
    game.frames(60);
    assert!(game.page().is_none() && game.load() == (12, 0));
}
