//! What the tests share: a headless game, a player who uses only actions, and the program itself.

pub mod driver;
pub mod maps;
pub mod memory;
pub mod modded;
pub mod program;
pub mod screens;

use bevy::ecs::query::{QueryData, QueryFilter, ReadOnlyQueryData};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Flight, Id, Placement, Scene, Start};
use farhaul_core::{
    ApplyEffects, Clock, Controls, CorePlugin, Hull, Landmark, Mode, Order, Place, Player, Prompt, Snapshot, Wallet,
    Whereabouts, state_hash,
};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The smallest mod, which is also the fixture for format 1.
pub fn probe_mod() -> PathBuf {
    root().join("tests/fixtures/format_1/probe")
}

/// A size for CI, or the full one that the docs' figures come from if `FARHAUL_LONG` is set.
pub fn short_or_long<T>(short: T, long: T) -> T {
    if std::env::var_os("FARHAUL_LONG").is_some() { long } else { short }
}

/// The first few, or else those that `FARHAUL_SEEDS` lists.
pub fn seeds(few: u64) -> Vec<u64> {
    let listed = |list: String| list.split_whitespace().map(|seed| seed.parse().unwrap()).collect();
    std::env::var("FARHAUL_SEEDS").map_or_else(|_| (1..=few).collect(), listed)
}

pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&[probe_mod()]).unwrap()));

pub fn scene(name: &str) -> CorePlugin {
    CorePlugin::new(CONTENT.clone(), name).unwrap()
}

/// The new game's world with no story, on foot in the home station.
pub fn docked_at_home(credits: u32) -> CorePlugin {
    let start = Start::Station { id: Id::new("harbor_ring") };
    scene("start").with_scene(|scene| (scene.start, scene.missions, scene.credits) = (start, Vec::new(), credits))
}

/// The probe ship in otherwise empty space.
pub fn probe_among(places: Vec<Placement>, at: (f64, f64), heading: f32, velocity: Vec2) -> CorePlugin {
    scene("probe_void").with_scene(|scene: &mut Scene| {
        (scene.places, scene.start) = (places, Start::Space { at: at.into(), heading, velocity })
    })
}

pub fn station_at(x: f64, y: f64) -> Placement {
    Placement::Station { id: Id::new("cross"), at: (x, y).into() }
}

pub struct Game(pub App);

impl Game {
    pub fn new(core: CorePlugin) -> Self {
        let mut app = farhaul::headless(core, 60.0);
        // Only drawing needs it, and it wakes a thread that all the tests share.
        app.configure_sets(PostUpdate, TransformSystems::Propagate.run_if(|| false));
        Self::start(app)
    }

    pub fn start(mut app: App) -> Self {
        app.update();
        Self(app)
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn steps(&self) -> u64 {
        self.get::<Clock>().steps()
    }

    pub fn mode(&self) -> Mode {
        self.get::<Whereabouts>().mode()
    }

    pub fn hash(&mut self) -> String {
        state_hash(self.world())
    }

    pub fn all<D, F: QueryFilter>(&mut self) -> Vec<<D::ReadOnly as QueryData>::Item<'_, 'static>>
    where
        D: ReadOnlyQueryData + bevy::ecs::query::ReleaseStateQueryData,
    {
        let mut query = self.world().query_filtered::<D, F>();
        query.iter(self.0.world()).map(D::release_state).collect()
    }

    /// A component of the player's ship.
    pub fn ship<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        self.world().query_filtered::<&mut C, With<Player>>().single_mut(self.0.world_mut()).unwrap()
    }

    pub fn refit(&mut self, change: impl FnOnce(&mut Flight)) {
        change(&mut Arc::make_mut(&mut self.ship::<Hull>().0).flight);
    }

    pub fn place(&mut self, id: &str) -> Arc<Place> {
        self.all::<&Landmark, ()>().into_iter().find(|place| place.id.as_str() == id).unwrap().0.clone()
    }

    /// Holds these actions, and no others, for some steps.
    pub fn hold(&mut self, actions: &[Action], steps: u64) {
        self.world().resource_mut::<Controls>().hold(actions.iter().copied().collect());
        let end = self.steps() + steps;
        while self.steps() < end {
            self.0.update();
        }
    }

    pub fn tap(&mut self, action: Action) {
        self.hold(&[action], 1);
        self.hold(&[], 2);
    }

    pub fn order(&mut self, order: Order) {
        self.world().write_message(order);
        self.hold(&[], 1);
    }

    /// Runs a step at a time with no actions, and fails if `done` is not true in time.
    #[track_caller]
    pub fn until(&mut self, most_steps: u64, mut done: impl FnMut(&mut Self) -> bool) {
        let finished = (0..most_steps).any(|_| {
            self.hold(&[], 1);
            done(self)
        });
        assert!(finished, "it had not happened after {most_steps} steps");
    }

    /// Sets a course, engages the autopilot, and waits to dock or land.
    #[track_caller]
    pub fn fly_to(&mut self, id: &str) {
        let place = self.place(id);
        self.order(Order::SetCourse(place.id.clone()));
        self.tap(Action::Autopilot);
        self.until(6000, |game| {
            let is_there = game.get::<Whereabouts>().place() == Some(&place);
            // It passes by whatever the autopilot hands over for.
            game.world().resource_mut::<farhaul_core::Course>().autopilot |= !is_there;
            is_there
        });
    }

    /// The save that this game would write, without the time of day.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(self.world())
    }

    pub fn credits(&self) -> u32 {
        self.get::<Wallet>().credits
    }

    /// Changes the game as content's effects do.
    pub fn cause(&mut self, effects: impl Into<Vec<farhaul_content::Effect>>) {
        self.world().write_message(ApplyEffects(effects.into()));
        self.hold(&[], 2);
    }

    pub fn offer(&self) -> Option<(&str, bool)> {
        self.get::<Prompt>().0.as_ref().map(|offer| (offer.text.as_str(), offer.ready))
    }
}
