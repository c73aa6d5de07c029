//! The mods that a save or a recording was played with.

use bevy::prelude::*;
use farhaul_content::{Content, ModState};
use farhaul_core::{Catalog, Changes};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayedMod {
    id: String,
    name: String,
    version: String,
}

impl PlayedMod {
    pub fn all(content: &Content) -> Vec<Self> {
        let loaded = content.mods().iter().filter(|info| info.state == ModState::Loaded);
        loaded
            .map(|info| Self { id: info.id.clone(), name: info.name.clone(), version: info.version.clone() })
            .collect()
    }

    /// The names and versions of those that are not loaded.
    pub fn missing(played: &[Self], content: &Content) -> Vec<String> {
        let loaded = Self::all(content);
        let missing = played.iter().filter(|played| loaded.iter().all(|loaded| loaded.id != played.id));
        missing.map(|played| format!("{} {}", played.name, played.version).replace(char::is_control, " ")).collect()
    }

    /// Tells the player of each mod that is new, or at another version.
    pub fn note_changes(played: &[Self], world: &mut World) {
        for now in Self::all(world.resource::<Catalog>()) {
            let before = played.iter().find(|played| played.id == now.id).map(|played| played.version.as_str());
            let key = if before.is_some() { "change.mod_updated" } else { "change.mod_added" };
            if before != Some(&now.version) {
                Changes::note(
                    world,
                    key,
                    &[("name", &now.name), ("old", &before.unwrap_or("")), ("new", &now.version)],
                );
            }
        }
    }
}
