//! What a list of mods shows.

use crate::diagnostic::Diagnostic;
use crate::manifest::Versions;
use crate::media::MediaFile;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A mod that was found, whether or not it loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModInfo {
    /// What other mods, and the list of those that are switched off, call it.
    pub id: String,
    /// Shown to players. It is the id if mod.ron could not be read.
    pub name: String,
    /// Its own version.
    pub version: String,
    /// What it adds.
    pub description: String,
    /// Its folder, or its zip.
    pub folder: PathBuf,
    /// Whether it is in the folder of installed mods, rather than named on its own.
    pub installed: bool,
    /// What became of it.
    pub state: ModState,
    /// The ids of the other mods that it cannot work without, and the versions of each that will do.
    pub needs: BTreeMap<String, Versions>,
    /// The file of its cover, a PNG or a JPEG, not yet decoded.
    pub cover: Option<MediaFile>,
    /// What loaded but probably does not do what its author meant, apart from its overlaps.
    pub warnings: Vec<Diagnostic>,
    /// What it changes that other mods change too.
    pub overlaps: Vec<Overlap>,
}

/// Something that two mods both change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The other mod's name.
    pub other: String,
    /// The thing, field or text.
    pub what: String,
    /// Whether this mod's change is the one in the game.
    pub wins: bool,
}

/// What became of a mod.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ModState {
    /// It is part of the content.
    Loaded,
    /// The player switched it off.
    SwitchedOff,
    /// It was left out for these reasons.
    Skipped(Vec<Diagnostic>),
}
