//! The format of a save.

use crate::career::Career;
use crate::fault::{LoadError, WriteError};
use crate::played_mod::PlayedMod;
use crate::wall_clock::since_1970;
use crate::{background, disk};
use bevy::prelude::*;
use farhaul_content::read_text;
use farhaul_core::{Age, Catalog, Changes, Objective, STEPS_PER_SECOND, Snapshot, Unplayable, Wallet, Whereabouts};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Each format only adds sections and fields, each with a default, so the earlier ones are read as they stand.
const FORMAT: u32 = 3;
/// A save with a full chart is about a fiftieth of this.
const MOST_BYTES: u64 = 64 << 20;

/// A saved game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SaveFile {
    format: u32,
    /// Whose autosave it shares.
    pub career: Career,
    /// What a list of saves shows.
    pub summary: Summary,
    mods: Vec<PlayedMod>,
    /// The game itself.
    pub game: Snapshot,
}

/// What a list of saves shows. Loading does not read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// Seconds since 1970 when it was written.
    pub written: u64,
    /// Milliseconds into that second.
    millis: u32,
    /// Seconds of play.
    pub played: u64,
    /// The name of the place that the player was at, unless flying.
    pub place: Option<String>,
    /// The title of the job being followed.
    pub job: Option<String>,
    /// The player's money.
    pub credits: u32,
}

impl Summary {
    /// Seconds since it was written.
    pub fn age(&self) -> u64 {
        since_1970().as_secs().saturating_sub(self.written)
    }

    /// Sorts saves by when they say that they were written, as copying or syncing a folder changes files' own times.
    /// One that is too damaged to say goes by its backups. Only summaries are parsed, as there may be hundreds.
    pub(crate) fn order_of(path: &Path) -> Option<(u64, u32, u64)> {
        let read = |path: PathBuf| {
            let text = read_text(&path, MOST_BYTES).ok()?;
            let summary = text.split_once("summary")?.1.trim_start().strip_prefix(':')?;
            let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
            Self::deserialize(&mut ron::Deserializer::from_str_with_options(summary, &options).ok()?).ok()
        };
        let summary = [path.to_owned()].into_iter().chain(disk::backups(path)).find_map(read)?;
        Some((summary.written, summary.millis, summary.played))
    }
}

impl SaveFile {
    /// The game as it is now.
    pub fn take(world: &mut World) -> Self {
        Self::take_lazily(world)()
    }

    /// As [`Snapshot::take_lazily`].
    pub(crate) fn take_lazily(world: &mut World) -> impl FnOnce() -> Self + Send + use<> {
        let now = since_1970();
        let summary = Summary {
            written: now.as_secs(),
            millis: now.subsec_millis(),
            played: **world.resource::<Age>() / STEPS_PER_SECOND as u64,
            place: world.resource::<Whereabouts>().place().map(|place| place.name.clone()),
            job: world.resource::<Objective>().first().map(|goal| goal.mission.title.clone()),
            credits: world.resource::<Wallet>().credits,
        };
        let career = world.get_resource().copied().unwrap_or_else(Career::begin);
        let (mods, game) = (PlayedMod::all(world.resource::<Catalog>()), Snapshot::take_lazily(world));
        move || Self { format: FORMAT, career, summary, mods, game: game() }
    }

    /// Replaces a file, and keeps its last three versions beside it.
    pub fn write(&self, path: &Path) -> Result<(), WriteError> {
        background::wait();
        self.write_now(path)
    }

    pub(crate) fn write_now(&self, path: &Path) -> Result<(), WriteError> {
        disk::write_with_backups(path, &disk::to_lines(self, 3))
    }

    /// Reads a file, without asking whether it can be played.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        disk::read(path, FORMAT, MOST_BYTES)
    }

    /// Reads a file that this app can play.
    pub fn open(path: &Path, world: &World) -> Result<Self, LoadError> {
        let save = Self::read(path)?;
        save.check(path, world).map(|()| save)
    }

    /// Whether this app can play it. The error calls it `path`.
    pub fn check(&self, path: &Path, world: &World) -> Result<(), LoadError> {
        let content = world.resource::<Catalog>();
        let mods = PlayedMod::missing(&self.mods, content);
        if !mods.is_empty() {
            return Err(LoadError::MissingMods { path: path.into(), mods });
        }
        self.game.check(world, content).map_err(|cause| LoadError::damaged(path, cause))
    }

    /// The newest of a file's backups that this app can play.
    pub fn good_backup(path: &Path, world: &World) -> Option<(PathBuf, Self)> {
        disk::backups(path).into_iter().find_map(|backup| Self::open(&backup, world).ok().map(|save| (backup, save)))
    }

    /// Replaces the game with this one, and carries on its career. On an error nothing has changed.
    ///
    /// If the content lacks something that the save has, the game goes on as a new career, so that the save's own
    /// autosave is there when that comes back. [`Changes`] says what is different.
    pub fn resume(&self, world: &mut World) -> Result<(), Unplayable> {
        let content = world.resource::<Catalog>().0.clone();
        self.game.restore(world, content.clone())?;
        PlayedMod::note_changes(&self.mods, world);
        let is_whole = !world.resource::<Changes>().has_losses() && PlayedMod::missing(&self.mods, &content).is_empty();
        world.insert_resource(if is_whole && self.career != Career::TRIAL { self.career } else { Career::begin() });
        Ok(())
    }

    /// Removes a file and its backups.
    pub fn delete(path: &Path) -> Result<(), WriteError> {
        background::wait();
        let files = [path.into()].into_iter().chain(disk::backups(path)).filter(|file: &PathBuf| file.exists());
        files.into_iter().try_for_each(std::fs::remove_file).map_err(disk::failure(path))
    }
}
