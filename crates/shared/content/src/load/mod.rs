//! From folders to [`Content`].
//!
//! `folder` lists a mod's files and `package` reads them. `order` sorts the mods, and `assembly` lays
//! them over one another and checks the result. `triage` repeats that without any installed mod that is broken.

mod assembly;
mod fingerprint;
mod folder;
mod installed;
mod layers;
pub(crate) mod memo;
mod order;
mod package;
mod parallel;
mod renames;
mod text;
mod triage;

pub(crate) use assembly::Assembly;
pub(crate) use folder::{ASSETS, CONFIG};

use crate::{Content, Diagnostic, Diagnostics};
use fingerprint::KnownFiles;
use folder::{Folder, Listing, Role};
use memo::Memo;
use package::Package;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Where content comes from: the base game, then the installed mods, then the mods named one by one.
///
/// Keep one, or clones of it, to load again after an edit: it remembers what need not be parsed or checked again.
///
/// ```
/// let sources = farhaul_content::Sources::default().with_installed("no/such/folder".into());
/// assert!(sources.load()?.mods().is_empty());
/// # Ok::<(), farhaul_content::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sources {
    base: Base,
    mods: Vec<PathBuf>,
    installed: Option<PathBuf>,
    switched_off: Vec<String>,
    memo: Arc<Mutex<Memo>>,
    known_files: Arc<Mutex<KnownFiles>>,
}

#[derive(Clone, Debug, Default)]
enum Base {
    /// In a development build, the checkout that built it while that exists, so that edits need no rebuild.
    #[default]
    CheckoutOrEmbedded,
    Embedded,
    Folder(PathBuf),
}

/// A mod that was found, whether or not it loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModInfo {
    /// What other mods, and [`Sources::without`], call it.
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

impl Sources {
    /// With these mods' folders, of which the later wins. An error in one fails the load.
    pub fn with_mods(self, mods: Vec<PathBuf>) -> Self {
        Self { mods, ..self }
    }

    /// With every mod in a folder, which need not exist. A broken one is skipped.
    pub fn with_installed(self, mods_folder: PathBuf) -> Self {
        Self { installed: Some(mods_folder), ..self }
    }

    /// Without the installed mods that have these ids.
    pub fn without(self, ids: Vec<String>) -> Self {
        Self { switched_off: ids, ..self }
    }

    /// With the base game read from the assets/ and config/ in this folder.
    ///
    /// Otherwise it is the copy inside the program, except that a development build reads the checkout that built it.
    pub fn with_base(self, folder: PathBuf) -> Self {
        Self { base: Base::Folder(folder), ..self }
    }

    /// Reads, combines and checks everything.
    pub fn load(&self) -> Result<Content, Diagnostics> {
        let read = |(index, listing)| Package::read(index, listing, &self.switched_off);
        triage::load(self.listings().into_iter().enumerate().map(read).collect(), &mut lock(&self.memo))
    }

    /// A number that changes when any file that could be loaded is edited, added, deleted or renamed over.
    ///
    /// The first call reads every file, and later ones only those that are newly changed.
    pub fn fingerprint(&self) -> u64 {
        lock(&self.known_files).fingerprint(&self.listings())
    }

    fn listings(&self) -> Vec<Listing> {
        let checkout = option_env!("FARHAUL_CHECKOUT").map(Path::new);
        let root = match &self.base {
            Base::CheckoutOrEmbedded => {
                checkout.filter(|root| root.join("assets").is_dir() && root.join("config").is_dir())
            }
            Base::Embedded => None,
            Base::Folder(root) => Some(root.as_path()),
        };
        let base = match root {
            Some(root) => Listing::base(Folder::Disk(root.join("assets")), Folder::Disk(root.join("config"))),
            None => Listing::base(Folder::EMBEDDED_ASSETS, Folder::EMBEDDED_CONFIG),
        };
        let installed = self.installed.iter().flat_map(|folder| installed::listings(folder));
        let named = self.mods.iter().map(|folder| Listing::of_mod(folder, Role::Named));
        [base].into_iter().chain(installed).chain(named).collect()
    }
}

/// Both caches are sound after any single change, so one that a panic left behind is still good.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Content {
    /// Loads the base game and then each mod's folder. It is short for [`Sources::with_mods`].
    pub fn load(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        Sources::default().with_mods(mods.to_vec()).load()
    }

    /// As [`Self::load`], always on the copy of the base game inside the program.
    pub fn load_embedded(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        Sources { base: Base::Embedded, ..Sources::default() }.with_mods(mods.to_vec()).load()
    }
}
