//! Tells the player what an effect has done.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{Catalog, Notice, Tone};
use std::fmt::Display;

#[derive(SystemParam)]
pub(crate) struct Announcer<'w> {
    catalog: Res<'w, Catalog>,
    notices: MessageWriter<'w, Notice>,
}

impl Announcer<'_> {
    /// Sends a line from text/ as a notice.
    pub fn announce(&mut self, tone: Tone, key: &str, values: &[(&str, &dyn Display)]) {
        self.notices.write(Notice(tone, self.catalog.say(key, values)));
    }
}
