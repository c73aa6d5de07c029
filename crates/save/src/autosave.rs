//! Saves without being asked: on docking, landing and quitting, and every few minutes.

use crate::file::since_1970;
use crate::{DataFolder, SaveFile, Slot, WriteError};
use bevy::prelude::*;
use farhaul_core::{Age, Began, Catalog, Mode, Notice, Tone, Whereabouts};
use serde::{Deserialize, Serialize};

/// Tells one play-through from another. It exists while a game is being played, and not behind the title screen.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Career(pub(crate) u64);

impl Career {
    /// One that has no saves yet.
    pub fn begin() -> Self {
        Self(since_1970().as_millis() as u64)
    }
}

/// Autosaves into this folder while there is a [`Career`]. It needs `CorePlugin`.
pub struct AutosavePlugin(pub DataFolder);

impl Plugin for AutosavePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0.clone()).add_systems(Last, autosave.run_if(is_due).after(bevy::window::ExitSystems));
    }
}

/// Saves the game in the [`DataFolder`].
pub fn save_to(world: &mut World, slot: &Slot) -> Result<(), WriteError> {
    SaveFile::take(world).write(&world.resource::<DataFolder>().file_of(slot))
}

fn is_due(
    (whereabouts, age, catalog): (Res<Whereabouts>, Res<Age>, Res<Catalog>),
    (mut begun, mut exits): (MessageReader<Began>, MessageReader<AppExit>),
    (mut last_mode, mut last_saved): (Local<Mode>, Local<u64>),
) -> bool {
    if begun.read().count() > 0 {
        (*last_mode, *last_saved) = (whereabouts.mode(), **age);
    }
    let has_arrived =
        std::mem::replace(&mut *last_mode, whereabouts.mode()) == Mode::Space && *last_mode != Mode::Space;
    let is_time = age.saturating_sub(*last_saved) >= catalog.tuning.career.autosave_steps.into();
    let is_due = has_arrived || is_time || exits.read().count() > 0;
    if is_due {
        *last_saved = **age;
    }
    is_due
}

fn autosave(world: &mut World) {
    let Some(&career) = world.get_resource() else { return };
    if let Err(cause) = save_to(world, &Slot::Auto(career)) {
        error!("{cause}");
        let words = world.resource::<Catalog>().say("notice.not_saved", &[("cause", &cause.cause)]);
        world.write_message(Notice(Tone::Danger, words));
    }
}
