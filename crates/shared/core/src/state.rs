//! A game's state: how plugins declare theirs, and how a game is begun, saved and begun again.
//!
//! A new game, a loaded one and one whose content was reloaded all begin the same way. Every simulated
//! entity is despawned, every declared resource is reset, the scene is set out, each section of the
//! [`Snapshot`] is put back, and [`GameStart`] runs.

use crate::layout::{self, Layout};
use crate::saved_ship::Displaced;
use crate::{Catalog, Changes, DigestApp, Setup, SimId};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use farhaul_content::{Content, Difficulty, Effect, Id, Kind, Scene};
use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

/// Far beyond any number that play produces, and small enough to square.
const LARGEST_NUMBER: f64 = 1e9;

/// Runs each time a game begins, in the order of [`SimSet`](crate::SimSet). Use it instead of `Startup`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameStart;

/// A game has begun, so views should forget the last one.
#[derive(Message)]
pub struct Began;

/// What this game began from, which with the inputs since is a replay.
#[derive(Resource, Deref)]
pub struct BeganFrom(pub(crate) Snapshot);

/// One plugin's part of a save: plain data, with ids and never an `Entity`.
pub trait Section: Serialize + DeserializeOwned + 'static {
    /// Fits what was read to the content as it is now, or says why it cannot be played.
    fn fit(&mut self, _content: &Content) -> Result<(), String> {
        Ok(())
    }
}

type Put = Box<dyn FnOnce(&mut World)>;

struct Declared {
    name: &'static str,
    write: Box<dyn Fn(&mut World) -> ron::Result<String> + Send + Sync>,
    read: Box<dyn Fn(&str, &Content) -> Result<Put, String> + Send + Sync>,
}

#[derive(Resource, Clone, Default)]
struct Registry {
    resets: Vec<fn(&mut World)>,
    sections: Vec<Arc<Declared>>,
}

/// Declares a plugin's state.
pub trait StateApp {
    /// A resource that each game starts afresh, and that is part of the state's hash.
    fn sim_resource<R: Resource + Default + Debug>(&mut self) -> &mut Self;
    /// The same, and saved whole under this name.
    fn saved_resource<R: Resource + Default + Debug + Clone + Section>(&mut self, name: &'static str) -> &mut Self;
    /// A message that must not outlive its game.
    fn sim_message<M: Message>(&mut self) -> &mut Self;
    /// A section of saves. Sections are put back in the order that they were declared.
    fn save_section<S: Section>(
        &mut self,
        name: &'static str,
        take: fn(&mut World) -> S,
        put: fn(&mut World, S),
    ) -> &mut Self;
    /// Anything else that must be undone between games.
    fn on_reset(&mut self, reset: fn(&mut World)) -> &mut Self;
}

impl StateApp for App {
    fn sim_resource<R: Resource + Default + Debug>(&mut self) -> &mut Self {
        self.init_resource::<R>().digest_resource::<R>().on_reset(|world| world.insert_resource(R::default()))
    }

    fn saved_resource<R: Resource + Default + Debug + Clone + Section>(&mut self, name: &'static str) -> &mut Self {
        self.sim_resource::<R>().save_section(name, |world| world.resource::<R>().clone(), World::insert_resource)
    }

    fn sim_message<M: Message>(&mut self) -> &mut Self {
        self.add_message::<M>().on_reset(|world| world.resource_mut::<Messages<M>>().clear())
    }

    fn save_section<S: Section>(
        &mut self,
        name: &'static str,
        take: fn(&mut World) -> S,
        put: fn(&mut World, S),
    ) -> &mut Self {
        let read = move |text: &str, content: &Content| -> Result<Put, String> {
            let section = read_section(text, content)?;
            Ok(Box::new(move |world| put(world, section)))
        };
        let write = Box::new(move |world: &mut World| ron::to_string(&take(world)));
        let declared = Arc::new(Declared { name, write, read: Box::new(read) });
        self.world_mut().get_resource_or_init::<Registry>().sections.push(declared);
        self
    }

    fn on_reset(&mut self, reset: fn(&mut World)) -> &mut Self {
        self.world_mut().get_resource_or_init::<Registry>().resets.push(reset);
        self
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

pub(crate) fn read_section<S: Section>(text: &str, content: &Content) -> Result<S, String> {
    let mut section: S = options().from_str(text).map_err(|error| error.code.to_string())?;
    check_numbers(&options().from_str(text).map_err(|error| error.code.to_string())?)?;
    section.fit(content).map(|()| section)
}

fn check_numbers(value: &ron::Value) -> Result<(), String> {
    use ron::value::{Number, Value};
    match value {
        Value::Number(number @ (Number::F32(_) | Number::F64(_))) => match number.into_f64() {
            number if number.abs() <= LARGEST_NUMBER => Ok(()),
            number => Err(format!("{number:e} is not a number that the game could have written")),
        },
        Value::Map(map) => map.values().try_for_each(check_numbers),
        Value::Seq(items) => items.iter().try_for_each(check_numbers),
        Value::Option(Some(inner)) => check_numbers(inner),
        _ => Ok(()),
    }
}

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
        let setup = world.resource::<Setup>();
        let mut snapshot = Self::new_game(setup.scene_id.clone(), setup.seed, setup.difficulty.clone());
        for section in world.resource::<Registry>().sections.clone() {
            let text = (section.write)(world).ok().and_then(|text| RawValue::from_boxed_ron(text.into()).ok());
            snapshot.sections.insert(section.name.into(), text.expect("sections are plain data, which RON can hold"));
        }
        snapshot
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
        let (setup, sections) = self.read(world, &content)?;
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
        let layout = self.section(layout::SECTION).and_then(|text| read_section::<Layout>(text, content).ok());
        let moved = layout.map(|layout| layout.moves(&setup.scene, content)).unwrap_or_default();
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
    crate::scene::set_out(world);
    sections.into_iter().for_each(|put| put(world));
    world.remove_resource::<Displaced>();
    world.run_schedule(GameStart);
    world.write_message(Began);
}

/// Saves an `Arc` as its contents, for `#[serde(with = "farhaul_core::shared")]`.
pub mod shared {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::sync::Arc;

    /// Writes the contents.
    pub fn serialize<T: Serialize, S: Serializer>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(value, serializer)
    }

    /// Reads the contents.
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<T>, D::Error> {
        T::deserialize(deserializer).map(Arc::new)
    }
}
