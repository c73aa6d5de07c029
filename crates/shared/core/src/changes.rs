//! What became of a save whose content has changed since it was written.

use crate::{Catalog, StateApp};
use bevy::prelude::*;
use std::fmt::Display;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Changes>().on_reset(|world| world.insert_resource(Changes::default()));
}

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

    /// A line for each change.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Whether the save has something that this game has not, and so should be kept.
    pub fn has_losses(&self) -> bool {
        self.has_losses
    }
}
