//! Space between the suns: lanes and the dark, weather, towing, what is met there, and fights.

mod dark;
mod encounters;
mod fights;
mod figures;
mod lanes;
mod lessons;
mod places;
mod screens;
mod towing;
mod weather;

pub use figures::Lulls;

use crate::bot::Bot;
use crate::support::Game;
use crate::support::modded::content_of;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Scene, Start};
use farhaul_core::{Body, CorePlugin, Health, PreviousPose};
use farhaul_math::Position;
use std::sync::{Arc, LazyLock};

/// In the dark, 20 km from home and far from any lane or current.
const NOWHERE: (f64, f64) = (-18_000.0, 18_000.0);

/// The new game's world with no story, and with the ship at a point.
fn flying_at(at: (f64, f64), heading: f32) -> CorePlugin {
    let start = Start::Space { at: at.into(), heading, velocity: Vec2::ZERO };
    // As a mod, so that the story does not join in when a save is loaded.
    static STORYLESS: LazyLock<Arc<Content>> =
        LazyLock::new(|| content_of(&[("scenes/start.patch.ron", "(missions: Replace([]))")]));
    CorePlugin::new(STORYLESS.clone(), "start").unwrap().with_scene(|scene| scene.start = start)
}

/// The same with the ship moved there afterwards, as home is wherever a scene starts.
fn bot_at(at: (f64, f64), heading: f32, change: impl FnOnce(&mut Scene)) -> Bot {
    let mut bot = listening(flying_at((0.0, 0.0), 0.0).with_scene(change));
    bot.put_at(Position::from_units(at.into()), heading);
    bot
}

fn listening(core: CorePlugin) -> Bot {
    Bot::new(Game::listening_to(farhaul::headless(core, 60.0)), 0)
}

/// Has the story's beacons lit.
fn lit(scene: &mut Scene) {
    let missions = [
        "somebody_blinked",
        "glass_and_patience",
        "union_rates",
        "the_maunder_cup",
        "the_ninth_vigil",
        "the_ledger",
        "lastlight",
    ];
    (scene.done, scene.flags) = (missions.map(Id::new).into(), vec!["chain_lit".into()]);
}

impl Game {
    fn put_at(&mut self, position: Position, heading: f32) {
        let body = Body { position, heading, ..default() };
        (*self.ship::<Body>(), *self.ship::<PreviousPose>()) = (body, PreviousPose::of(&body));
        self.hold(&[], 2);
    }

    /// Hull and shield together.
    fn health(&mut self) -> f32 {
        let health = *self.ship::<Health>();
        health.hull + health.shield
    }

    fn is_hunted(&mut self) -> bool {
        self.all::<&farhaul_core::Armed, ()>().iter().any(|armed| armed.hostile)
    }
}
