//! Messages of a plugin's own that change the game from outside the step, and so belong in a recording.

use crate::catalog::Catalog;
use crate::snapshot::Unplayable;
use crate::state::{Section, read_section};
use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use farhaul_content::Content;
use serde::{Deserialize, Serialize};

/// Declares messages for recordings to keep, as they keep [`Order`](crate::Order)s.
pub trait RecordApp {
    /// Adds a message that is recorded under this name. Its plugin must read it in every step.
    fn recorded_message<M: Message + Section>(&mut self, name: &'static str) -> &mut Self;
}

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    take: fn(&mut World) -> Vec<String>,
    check: fn(&str, &Content) -> Result<(), String>,
    replace: fn(&mut World, &[&str]),
}

#[derive(Resource, Clone, Default)]
struct Kinds(Vec<Kind>);

#[derive(Resource)]
struct Taken<M: Message>(MessageCursor<M>);

impl RecordApp for App {
    fn recorded_message<M: Message + Section>(&mut self, name: &'static str) -> &mut Self {
        let take = |world: &mut World| {
            world.resource_scope(|world, mut taken: Mut<Taken<M>>| {
                taken.0.read(world.resource()).filter_map(|message| ron::to_string(message).ok()).collect()
            })
        };
        let check = |text: &str, content: &Content| read_section::<M>(text, content).map(drop);
        let replace = |world: &mut World, texts: &[&str]| {
            let content = world.resource::<Catalog>().clone();
            let mut messages = world.resource_mut::<Messages<M>>();
            messages.clear();
            messages.write_batch(texts.iter().filter_map(|text| read_section(text, &content).ok()));
        };
        self.world_mut().get_resource_or_init::<Kinds>().0.push(Kind { name, take, check, replace });
        self.add_message::<M>().insert_resource(Taken::<M>(default()))
    }
}

/// One such message, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request(String, String);

fn kinds(world: &World) -> Vec<Kind> {
    world.get_resource::<Kinds>().cloned().unwrap_or_default().0
}

impl Request {
    /// Those that have been sent since this was last called.
    pub fn take(world: &mut World) -> Vec<Self> {
        let kinds = kinds(world);
        let sent = |kind: Kind| (kind.take)(world).into_iter().map(move |text| Self(kind.name.into(), text));
        kinds.into_iter().flat_map(sent).collect()
    }

    /// Whether this app could act on it.
    pub fn check(&self, world: &World) -> Result<(), Unplayable> {
        let kind = kinds(world).into_iter().find(|kind| kind.name == self.0);
        let kind = kind.ok_or_else(|| format!("this game has no request {:?}", self.0));
        let checked = kind.and_then(|kind| (kind.check)(&self.1, world.resource::<Catalog>()));
        checked.map_err(|cause| Unplayable { section: None, cause })
    }

    /// Sends these, in place of any that are waiting.
    pub fn replace(world: &mut World, requests: &[Self]) {
        for kind in kinds(world) {
            let own = requests.iter().filter(|request| request.0 == kind.name);
            (kind.replace)(world, &own.map(|request| request.1.as_str()).collect::<Vec<_>>());
        }
    }
}
