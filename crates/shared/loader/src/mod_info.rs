//! What a list of mods shows.

use crate::diagnostic::Diagnostic;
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
    /// Where it is.
    pub folder: PathBuf,
    /// Whether it is in the folder of installed mods, rather than named on its own.
    pub installed: bool,
    /// What became of it.
    pub state: ModState,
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
