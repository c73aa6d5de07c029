//! Games with mods, and saves carried from one to another.

use super::Game;
use super::program::Scratch;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Sources};
use farhaul_core::{Catalog, Changes, CorePlugin, Hold, Notice, Objective, Order, Progress};
use farhaul_save::SaveFile;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// The base game with these mods on top.
pub fn content_with(mods: &[&Path]) -> Arc<Content> {
    // Its clones share what has been checked, which spares each test the base game's planets.
    static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::default);
    Arc::new(SOURCES.clone().with_mods(mods.iter().map(|folder| folder.into()).collect()).load().unwrap())
}

/// The base game with a mod of these files, whose id is always the same.
pub fn content_of(files: &[(&str, &str)]) -> Arc<Content> {
    content_with(&[&Scratch::with_mod(&[&[("mod.ron", r#"(name: "Test", id: "test")"#)], files].concat()).0])
}

/// Every notice so far.
#[derive(Resource, Default)]
struct Told(Vec<String>);

impl Game {
    pub fn of(content: &Arc<Content>, scene: &str) -> Self {
        let mut app = farhaul::headless(CorePlugin::new(content.clone(), scene).unwrap(), 60.0);
        let listen = |mut notices: MessageReader<Notice>, mut told: ResMut<Told>| {
            told.0.extend(notices.read().map(|notice| notice.1.clone()));
        };
        app.init_resource::<Told>().add_systems(Last, listen);
        Self::start(app)
    }

    pub fn from_save(path: &Path, content: &Arc<Content>) -> Self {
        let mut game = Self::of(content, "open_space");
        SaveFile::read(path).unwrap().resume(game.world()).unwrap();
        game
    }

    /// This game, through a file, in another run of the program that has this content.
    pub fn carried_to(&mut self, content: &Arc<Content>) -> Self {
        let scratch = Scratch::new();
        SaveFile::take(self.world()).write(&scratch.0.join("save.ron")).unwrap();
        Self::from_save(&scratch.0.join("save.ron"), content)
    }

    pub fn saved_and_loaded(&mut self) -> Self {
        let loaded = self.carried_to(&self.get::<Catalog>().0.clone());
        assert_eq!(loaded.changes(), "");
        loaded
    }

    /// Whether a notice has held these words. The game must have come from [`Self::of`].
    pub fn was_told(&self, words: &str) -> bool {
        self.get::<Told>().0.iter().any(|notice| notice.contains(words))
    }

    pub fn changes(&self) -> String {
        self.get::<Changes>().lines().join("\n")
    }

    pub fn crates(&self, commodity: &str) -> u32 {
        self.get::<Hold>().count(&Id::new(commodity))
    }

    pub fn stage_of(&self, mission: &str) -> Option<&str> {
        self.get::<Progress>().stages.get(&Id::new(mission)).map(String::as_str)
    }

    /// Skips or drops the job with this title.
    #[track_caller]
    pub fn abandon(&mut self, title: &str) {
        let job = self.get::<Objective>().iter().find(|goal| goal.mission.title == title).unwrap().job;
        self.order(Order::Abandon(job));
    }

    /// The crates adrift in space.
    pub fn adrift(&mut self) -> u32 {
        let loose = self.snapshot().section("loose").unwrap().to_owned();
        loose.split("crates:").skip(1).map(|rest| rest.split(',').next().unwrap().parse::<u32>().unwrap()).sum()
    }
}
