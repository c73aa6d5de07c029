//! Games with mods, and saves carried from one to another.

use super::Game;
use super::program::Scratch;
use bevy::prelude::*;
use farhaul_content::{Content, Effect, Id, Sources, parse_ron};
use farhaul_core::{
    Banner, Body, Catalog, Changes, CorePlugin, Hold, Notice, Objective, Order, Progress, Radio, Summoned,
};
use farhaul_math::Position;
use farhaul_save::SaveFile;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// Its clones share what has been checked, which spares each test the base game's planets.
pub fn shared_sources() -> Sources {
    static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::default);
    SOURCES.clone()
}

/// The base game with these mods on top.
pub fn content_with(mods: &[&Path]) -> Arc<Content> {
    Arc::new(shared_sources().with_mods(mods.iter().map(|folder| folder.into()).collect()).load().unwrap())
}

/// The base game with a mod of these files, whose id is always the same.
pub fn content_of(files: &[(&str, &str)]) -> Arc<Content> {
    content_with(&[&Scratch::with_mod(&[&[("mod.ron", r#"(name: "Test", id: "test")"#)], files].concat()).0])
}

/// Every notice, banner and line of radio so far.
#[derive(Resource, Default)]
struct Told(Vec<String>);

impl Game {
    pub fn of(content: &Arc<Content>, scene: &str) -> Self {
        Self::listening_to(farhaul::headless(CorePlugin::new(content.clone(), scene).unwrap(), 60.0))
    }

    pub fn listening_to(mut app: App) -> Self {
        let listen = |mut notices: MessageReader<Notice>,
                      mut banners: MessageReader<Banner>,
                      mut radio: MessageReader<Radio>,
                      mut told: ResMut<Told>| {
            told.0.extend(notices.read().map(|notice| notice.1.clone()));
            told.0.extend(banners.read().map(|Banner(heading, line)| format!("{heading} / {line}")));
            told.0.extend(radio.read().map(|line| line.text.clone()));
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

    /// Whether the player has read these words. The game must have come from [`Self::of`].
    pub fn was_told(&self, words: &str) -> bool {
        self.get::<Told>().0.iter().any(|notice| notice.contains(words))
    }

    /// The last things that the player has read, for a test that has gone wrong.
    pub fn lately(&self) -> String {
        let told = &self.get::<Told>().0;
        format!("{:?} in {:?}, after {:#?}", self.open_stages(), self.mode(), &told[told.len().saturating_sub(8)..])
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

    pub fn counter(&self, name: &str) -> i64 {
        self.get::<Progress>().counter(name)
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.get::<Progress>().flags.contains(name)
    }

    pub fn is_done(&self, mission: &str) -> bool {
        self.get::<Progress>().done.contains(&Id::new(mission))
    }

    pub fn has_failed(&self, mission: &str) -> bool {
        self.get::<Progress>().failed.contains_key(&Id::new(mission))
    }

    /// The ids of every open stage, as the card lists them.
    pub fn open_stages(&self) -> Vec<&str> {
        self.get::<Objective>().iter().map(|goal| goal.stage().id.as_str()).collect()
    }

    /// Causes effects that are written as in a file, in one step.
    #[track_caller]
    pub fn apply(&mut self, effects: &str) {
        let effects: Vec<Effect> = parse_ron("", &format!("[{effects}]")).unwrap();
        self.world().write_message(farhaul_core::ApplyEffects(effects));
        self.hold(&[], 1);
    }

    /// Saves and loads in memory, as a live reload does.
    pub fn reload(&mut self) {
        let content = self.get::<Catalog>().0.clone();
        self.snapshot().restore(self.world(), content).unwrap();
        assert_eq!(self.changes(), "");
    }

    pub fn pilot(&mut self, id: &str) -> Option<Body> {
        self.all::<(&Summoned, &Body), ()>().into_iter().find(|(pilot, _)| pilot.as_str() == id).map(|(_, body)| *body)
    }

    /// Where the oldest crate adrift is.
    pub fn first_crate(&mut self) -> Option<Position> {
        #[derive(serde::Deserialize)]
        struct Loose {
            at: Position,
        }
        let (crates,): (Vec<Loose>,) = parse_ron("", self.snapshot().section("loose").unwrap()).unwrap();
        crates.first().map(|loose| loose.at)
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
