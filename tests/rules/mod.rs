//! The rules that missions and events are written in.

mod constancy;
mod events;
mod missions;
mod pilots;
mod shops;
mod world;

use crate::support::Game;
use crate::support::modded::content_of;

/// A scene with nothing generated, with these fields.
fn scene(fields: &str) -> String {
    let start = if fields.contains("start:") { "" } else { "start: Space()," };
    let procedural = if fields.contains("procedural:") { "" } else { "procedural: false," };
    format!(r#"(ship: "courier", {start} {procedural} {fields})"#)
}

/// A game in that scene, with these files.
fn play(fields: &str, files: &[(&str, &str)]) -> Game {
    Game::of(&content_of(&[&[("scenes/test.ron", &*scene(fields))], files].concat()), "test")
}

/// A game with the mission `m` under way.
fn on_mission(fields: &str) -> Game {
    play(r#"missions: ["m"]"#, &[("missions/m.ron", &format!(r#"(title: "M", {fields})"#))])
}

/// Whether a condition is true now.
fn holds(game: &mut Game, condition: &str) -> bool {
    let ask = |bevy::prelude::In(condition), facts: farhaul_core::Facts| facts.hold(&condition);
    game.world().run_system_cached_with(ask, farhaul_content::parse_ron("", condition).unwrap()).unwrap()
}
