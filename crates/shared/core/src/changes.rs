//! What became of a save whose content has changed since it was written.

use crate::catalog::Catalog;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, Id, Kind, PlaceId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Display;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Changes>().init_resource::<FormerNames>().on_reset(|world| {
        world.insert_resource(Changes::default());
        world.insert_resource(FormerNames::default());
    });
}

/// Ends the id of a place that has gone.
pub(crate) const GONE: &str = "#gone";

/// What had to change to fit this game's save to the content, in words for the player.
#[derive(Resource, Clone, Debug, Default)]
pub struct Changes {
    lines: Vec<String>,
    has_losses: bool,
}

impl Changes {
    /// Adds a line from text/ about something that costs the player nothing.
    pub fn note(world: &mut World, key: &str, values: &[(&str, &dyn Display)]) {
        // An id from a save may hold anything.
        let line = world.resource::<Catalog>().say(key, values).replace(char::is_control, " ");
        let lines = &mut world.resource_mut::<Self>().into_inner().lines;
        lines.extend((!lines.contains(&line)).then_some(line));
    }

    /// Adds one about something that they no longer have.
    pub fn note_loss(world: &mut World, key: &str, values: &[(&str, &dyn Display)]) {
        Self::note(world, key, values);
        world.resource_mut::<Self>().has_losses = true;
    }

    /// What the save called something that the player had, or else its id.
    pub fn former_name<T: Kind>(world: &World, id: &Id<T>) -> String {
        world.resource::<FormerNames>().0.get(&key(id)).cloned().unwrap_or_else(|| id.to_string())
    }

    /// A line for each change.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Whether the save has something that this game has not, and so should be kept.
    pub fn has_losses(&self) -> bool {
        self.has_losses
    }
}

/// What things were called, by `folder/id`, or for a place by its id alone.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct FormerNames(BTreeMap<String, String>);

impl Section for FormerNames {}

impl FormerNames {
    pub fn add<'a, T: Kind>(
        &mut self,
        content: &Content,
        ids: impl IntoIterator<Item = &'a Id<T>>,
        name: fn(&T) -> &String,
    ) {
        self.0.extend(ids.into_iter().filter_map(|id| Some((key(id), name(content.get(id)?).clone()))));
    }

    pub fn add_place(&mut self, id: &PlaceId, name: &str) {
        self.0.insert(id.to_string(), name.to_owned());
    }

    pub fn of_place(&self, id: &PlaceId) -> String {
        // A place that has gone may have been given a longer id.
        let bare = id.as_str().trim_end_matches(GONE);
        self.0.get(bare).map_or(bare, String::as_str).to_owned()
    }
}

fn key<T: Kind>(id: &Id<T>) -> String {
    format!("{}/{id}", T::FOLDER)
}
