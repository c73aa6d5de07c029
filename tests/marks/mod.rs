//! What the player builds, grows and runs.

mod company;
mod fortune;
mod keeping;
mod screens;
mod structures;
mod villages;

use crate::bot::Bot;
use crate::support::{CONTENT, Game};
use farhaul_content::{Content, Id};
use farhaul_core::{Built, CorePlugin, Holdings, Place, Whereabouts};
use std::sync::Arc;

/// On Mossfall, with credits and a hold of materials.
fn builder_in(content: &Arc<Content>) -> Bot {
    let mut bot = Bot::new(Game::of(content, "builder"), 1);
    bot.hold(&[], 3);
    bot
}

fn builder() -> Bot {
    builder_in(&CONTENT)
}

/// The new game's world after the story, in the home station.
fn veteran(seed: u64, credits: u32) -> Bot {
    let core: CorePlugin =
        crate::support::docked_at_home(credits).with_seed(seed).with_scene(|it| it.ship = Id::new("heron"));
    let mut bot = Bot::new(Game::listening_to(farhaul::headless(core, 60.0)), seed);
    let story = crate::story::story().map(|(id, _)| id.clone()).chain([Id::new("the_letters")]);
    bot.world().resource_mut::<farhaul_core::Progress>().done.extend(story);
    bot.hold(&[], 3);
    bot
}

impl Game {
    fn planet(&self) -> Arc<Place> {
        self.get::<Whereabouts>().place().unwrap().clone()
    }

    fn structures(&self) -> Vec<Built> {
        self.get::<Holdings>().structures().cloned().collect()
    }
}

impl Bot {
    /// From what is in the hold, near a site or the ship.
    #[track_caller]
    fn put_up(&mut self, kind: &str, by: Option<&str>) -> Built {
        let before = self.structures().len();
        self.build(&self.planet(), &Id::new(kind), by);
        let built = self.structures().get(before).cloned().filter(Built::is_finished);
        built.unwrap_or_else(|| panic!("no {kind}: {}", self.lately()))
    }
}
