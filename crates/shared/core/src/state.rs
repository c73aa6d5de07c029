//! How plugins declare their state, so that it is reset, hashed and saved.

use crate::digest::{DigestApp, digest_when_changed};
use crate::sim_id::SimIds;
use bevy::prelude::*;
use farhaul_content::Content;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<SimIds>();
}

/// Far beyond any number that play produces, and small enough to square.
const LARGEST_NUMBER: f64 = 1e9;

/// One plugin's part of a save: plain data, with ids and never an `Entity`.
pub trait Section: Serialize + DeserializeOwned + 'static {
    /// Fits what was read to the content as it is now, or says why it cannot be played.
    fn fit(&mut self, _content: &Content) -> Result<(), String> {
        Ok(())
    }
}

/// Puts back a section that has been read and checked.
pub(crate) type Put = Box<dyn FnOnce(&mut World)>;

/// Gives the text of a section that has been taken, on any thread.
type Write = Box<dyn FnOnce() -> ron::Result<String> + Send>;

pub(crate) struct Declared {
    pub name: &'static str,
    pub take: Box<dyn Fn(&mut World) -> Write + Send + Sync>,
    pub read: Box<dyn Fn(&str, &Content) -> Result<Put, String> + Send + Sync>,
}

fn declare<S: Section>(
    app: &mut App,
    name: &'static str,
    take: impl Fn(&mut World) -> Write + Send + Sync + 'static,
    put: fn(&mut World, S),
) {
    let read = move |text: &str, content: &Content| -> Result<Put, String> {
        let section = read_section(text, content)?;
        Ok(Box::new(move |world| put(world, section)))
    };
    let declared = Arc::new(Declared { name, take: Box::new(take), read: Box::new(read) });
    app.world_mut().get_resource_or_init::<Registry>().sections.push(declared);
}

/// A saved resource that grows too large to spell out within a frame. A save only copies it, and a hash reads it only
/// when it has changed.
pub(crate) fn large_resource<R: Resource + Default + Debug + Clone + Section>(
    app: &mut App,
    name: &'static str,
    put: fn(&mut World, R),
) {
    app.init_resource::<R>().on_reset(|world| world.insert_resource(R::default()));
    digest_when_changed::<R>(app);
    let take = |world: &mut World| -> Write {
        let copy = world.resource::<R>().clone();
        Box::new(move || ron::to_string(&copy))
    };
    declare(app, name, take, put);
}

#[derive(Resource, Clone, Default)]
pub(crate) struct Registry {
    pub resets: Vec<fn(&mut World)>,
    pub sections: Vec<Arc<Declared>>,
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
        // A section need not be `Send`, so it is spelled out at once.
        let take = move |world: &mut World| -> Write {
            let text = ron::to_string(&take(world));
            Box::new(|| text)
        };
        declare(self, name, take, put);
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
