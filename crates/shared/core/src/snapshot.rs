//! A game as plain data, and how a game begins from one.
//!
//! A new game, a loaded one and one whose content was reloaded all begin the same way. Every simulated
//! entity is despawned, every declared resource is reset, the scene is set out, each section of the
//! [`Snapshot`] is put back, and [`GameStart`] runs.

use crate::catalog::Catalog;
use crate::changes::Changes;
use crate::saved_ship::Displaced;
use crate::scene::set_out;
use crate::schedule::{GameStart, SyncCopies};
use crate::setup::Setup;
use crate::sim_id::SimId;
use crate::state::{Declared, Put, Registry, read_section};
use crate::untagged_places::UntaggedPlaces;
use bevy::prelude::*;
use farhaul_content::{Content, Difficulty, Effect, Id, Kind, Scene};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Began>();
}

/// A game has begun, so views should forget the last one.
#[derive(Message)]
pub struct Began;

/// What this game began from, which with the inputs since is a replay.
#[derive(Resource, Deref)]
pub struct BeganFrom(pub(crate) Snapshot);

/// A game as plain data: how it began, and every plugin's section. With no sections it is a new game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    scene: Id<Scene>,
    seed: u64,
    difficulty: Id<Difficulty>,
    #[serde(default)]
    sections: BTreeMap<String, Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    effects: Vec<Effect>,
}

/// Why a snapshot cannot be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unplayable {
    /// The section at fault, if it is one.
    pub section: Option<String>,
    /// The cause.
    pub cause: String,
}

impl std::fmt::Display for Unplayable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.section {
            Some(section) => write!(formatter, "in the section {section:?}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Unplayable {}

impl Snapshot {
    /// A game that has yet to take a step.
    pub fn new_game(scene: Id<Scene>, seed: u64, difficulty: Id<Difficulty>) -> Self {
        Self { scene, seed, difficulty, sections: BTreeMap::new(), effects: Vec::new() }
    }

    /// The same game, in which these happen as soon as it has begun.
    pub fn with_effects(self, effects: Vec<Effect>) -> Self {
        Self { effects, ..self }
    }

    /// What happens as soon as it has begun.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// What plays behind the title screen.
    pub fn behind_title(content: &Content) -> Self {
        let defaults = &content.tuning.defaults;
        Self::new_game(defaults.title_scene.clone(), 0, defaults.difficulty.clone())
    }

    /// The game as it is now.
    pub fn take(world: &mut World) -> Self {
        Self::take_lazily(world)()
    }

    /// The same, with most of the work left for a call that any thread can make later.
    pub fn take_lazily(world: &mut World) -> impl FnOnce() -> Self + Send + use<> {
        world.trigger(SyncCopies);
        let setup = world.resource::<Setup>();
        let mut snapshot = Self::new_game(setup.scene_id.clone(), setup.seed, setup.difficulty.clone());
        let sections = world.resource::<Registry>().sections.clone();
        let taken: Vec<_> = sections.iter().map(|section| (section.name, (section.take)(world))).collect();
        move || {
            for (name, write) in taken {
                let text = write().ok().and_then(|text| RawValue::from_boxed_ron(text.into()).ok());
                snapshot.sections.insert(name.into(), text.expect("sections are plain data, which RON can hold"));
            }
            snapshot
        }
    }

    /// The text of one section.
    pub fn section(&self, name: &str) -> Option<&str> {
        self.sections.get(name).map(|text| text.get_ron().trim())
    }

    /// Whether [`Self::restore`] would succeed.
    pub fn check(&self, world: &World, content: &Content) -> Result<(), Unplayable> {
        self.read(world, content).map(drop)
    }

    /// Replaces the game with this one, played with this content. On an error nothing has changed.
    ///
    /// What the content no longer has is made good where it can be, and told in [`Changes`].
    pub fn restore(&self, world: &mut World, content: Arc<Content>) -> Result<(), Unplayable> {
        self.restore_with_scene(world, content, |_| {})
    }

    /// The same, with the scene changed first. No save or recording keeps the change, though they keep what came of it
    /// once a snapshot has been taken and restored.
    pub fn restore_with_scene(
        &self,
        world: &mut World,
        content: Arc<Content>,
        change: impl FnOnce(&mut Arc<Scene>),
    ) -> Result<(), Unplayable> {
        let (mut setup, sections) = self.read(world, &content)?;
        change(&mut setup.scene);
        world.insert_resource(Catalog(content));
        world.insert_resource(BeganFrom(self.clone()));
        begin(world, setup, sections);
        Ok(())
    }

    fn read(&self, world: &World, content: &Content) -> Result<(Setup, Vec<Put>), Unplayable> {
        let (setup, stand_ins) = self.setup(content).map_err(|cause| Unplayable { section: None, cause })?;
        let declared = &world.resource::<Registry>().sections;
        if let Some(name) = self.sections.keys().find(|name| declared.iter().all(|known| known.name != *name)) {
            return Err(Unplayable { section: Some(name.clone()), cause: "this game has no such section".into() });
        }
        let read = |section: &Arc<Declared>| {
            let put = (section.read)(self.section(section.name)?, content);
            Some(put.map_err(|cause| Unplayable { section: Some(section.name.into()), cause }))
        };
        let untagged =
            self.section(UntaggedPlaces::SECTION).and_then(|text| read_section::<UntaggedPlaces>(text, content).ok());
        let moved = untagged.map(|untagged| untagged.moves(&setup.scene, content)).unwrap_or_default();
        let read_all = || declared.iter().filter_map(read).collect::<Result<Vec<_>, _>>();
        let sections = content.following_renames(&setup.scene_id, &moved, read_all)?;
        Ok((setup, stand_ins.into_iter().chain(sections).collect()))
    }

    /// A game under way carries on in the usual scene, or at the usual difficulty, if its own has gone.
    fn setup(&self, content: &Content) -> Result<(Setup, Vec<Put>), String> {
        fn present<T: Kind>(id: &Id<T>, content: &Content) -> Result<Id<T>, String> {
            content.find(content.new_name::<T>(id.as_str()).unwrap_or(id.as_str()))
        }
        let (usual, mut puts) = (&content.tuning.defaults, Vec::<Put>::new());
        let mut stand_in = |cause: String, put: Put| (!self.sections.is_empty()).then(|| puts.push(put)).ok_or(cause);
        let (old_scene, old_difficulty) = (self.scene.clone(), self.difficulty.clone());
        let scene = present(&self.scene, content).or_else(|cause| {
            let displace = move |world: &mut World| {
                world.insert_resource(Displaced);
                Changes::note_loss(world, "change.scene", &[("id", &old_scene)]);
            };
            stand_in(cause, Box::new(displace)).map(|()| usual.scene.clone())
        })?;
        let difficulty = present(&self.difficulty, content).or_else(|cause| {
            let tell =
                move |world: &mut World| Changes::note_loss(world, "change.difficulty", &[("id", &old_difficulty)]);
            stand_in(cause, Box::new(tell)).map(|()| usual.difficulty.clone())
        })?;
        Ok((Setup { seed: self.seed, difficulty, ..Setup::new(content, scene.as_str())? }, puts))
    }
}

pub(crate) fn begin(world: &mut World, setup: Setup, sections: Vec<Put>) {
    for entity in world.query_filtered::<Entity, With<SimId>>().iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    world.insert_resource(setup);
    world.resource::<Registry>().resets.clone().into_iter().for_each(|reset| reset(world));
    set_out(world);
    world.trigger(SyncCopies);
    for put in sections {
        put(world);
        world.trigger(SyncCopies);
    }
    world.remove_resource::<Displaced>();
    world.run_schedule(GameStart);
    world.trigger(SyncCopies);
    world.write_message(Began);
}
