//! The player's data folder.

use crate::fault::WriteError;
use crate::file::Summary;
use crate::slot::Slot;
use crate::{background, disk};
use bevy::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

/// Where saves, settings, installed mods and logs are kept.
#[derive(Resource, Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// In this folder, which need not exist yet.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// Where the platform keeps such things, or beside the working folder for a user with no home.
    pub fn usual() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Farhaul");
        Self(folders.map_or_else(|| "farhaul-data".into(), |folders| folders.data_dir().into()))
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The folder of installed mods.
    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// The folder of crash logs.
    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    /// The file of a slot, which is always directly inside saves/.
    pub fn file_of(&self, slot: &Slot) -> PathBuf {
        self.0.join("saves").join(slot.file_name())
    }

    /// Every save, newest first.
    pub fn saves(&self) -> Vec<PathBuf> {
        background::wait();
        let entries = self.0.join("saves").read_dir().into_iter().flatten().flatten();
        let is_save = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        };
        let mut saves: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_save).collect();
        saves.sort_by_cached_key(|path| std::cmp::Reverse((Summary::order_of(path), path.clone())));
        saves
    }

    /// Makes the folders that a player will look for, and finds out whether saving will work.
    pub fn prepare(&self) -> Result<(), WriteError> {
        let probe = self.0.join("saves").join(format!(".probe-{}", std::process::id()));
        let tried = disk::write(&probe, "").map_err(|error| error.cause);
        tried
            .and_then(|()| fs::remove_file(&probe))
            .and_then(|()| fs::create_dir_all(self.mods()))
            .map_err(disk::failure(&self.0))
    }
}
