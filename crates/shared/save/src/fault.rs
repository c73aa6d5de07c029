//! What can go wrong with a file.

use std::path::{Path, PathBuf};

/// Why a save or a recording cannot be used. The file is left as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It cannot be read, or makes no sense. The text names the place and the cause.
    #[error("{0}")]
    Damaged(String),
    /// A later release wrote it, in this version of the format.
    #[error("{path}: a newer version of Farhaul wrote this, in format {format}; update the game to open it")]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its format's version.
        format: u32,
    },
    /// It was played with mods that are not loaded.
    #[error("{path}: this was played with mods that are missing: {}; install them, or name them with --mod", mods.join(", "))]
    MissingMods {
        /// The file.
        path: PathBuf,
        /// Their names and versions.
        mods: Vec<String>,
    },
}

impl LoadError {
    pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{}: {cause}", path.display()))
    }
}

impl From<farhaul_content::Diagnostic> for LoadError {
    fn from(found: farhaul_content::Diagnostic) -> Self {
        Self::Damaged(format!("{}:{}:{}: {}", found.path, found.line, found.column, found.message))
    }
}

/// A file could not be written. Whatever was there before is still whole.
#[derive(Debug, thiserror::Error)]
#[error("{path} cannot be written: {cause}")]
pub struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) cause: std::io::Error,
}
