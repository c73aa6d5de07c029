//! Where content comes from, and what is remembered between loads.

use super::fingerprint::KnownFiles;
use super::folder::{ASSETS, CONFIG, Folder, Listing, Role};
use super::memo::Memo;
use super::package::Package;
use super::{installed, triage};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostics;
use crate::schema::Schema;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Loads the base game, then the installed mods, then the mods named one by one.
///
/// Keep one, or clones of it, to load again after an edit: it remembers what need not be parsed or checked again.
#[derive(Clone)]
pub struct Loader {
    schema: &'static Schema,
    base: Base,
    mods: Vec<PathBuf>,
    installed: Option<PathBuf>,
    switched_off: Vec<String>,
    memo: Arc<Mutex<Memo>>,
    known_files: Arc<Mutex<KnownFiles>>,
}

#[derive(Clone, Debug)]
enum Base {
    Embedded,
    Folder(PathBuf),
    FolderOrEmbedded(PathBuf),
}

impl Loader {
    /// A loader of the schema's embedded base game, with no mods.
    pub fn new(schema: &'static Schema) -> Self {
        Self {
            schema,
            base: Base::Embedded,
            mods: Vec::new(),
            installed: None,
            switched_off: Vec::new(),
            memo: Arc::default(),
            known_files: Arc::default(),
        }
    }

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
    pub fn with_base(self, folder: PathBuf) -> Self {
        Self { base: Base::Folder(folder), ..self }
    }

    /// As [`Self::with_base`], but with the embedded base game whenever the folder lacks assets/ or config/.
    pub fn with_base_if_present(self, folder: PathBuf) -> Self {
        Self { base: Base::FolderOrEmbedded(folder), ..self }
    }

    /// Reads, combines and checks everything.
    pub fn load(&self) -> Result<Catalog, Diagnostics> {
        let read = |(index, listing)| Package::read(index, listing, &self.switched_off);
        triage::load(self.schema, self.listings().into_iter().enumerate().map(read).collect(), &mut lock(&self.memo))
    }

    /// A number that changes when any file that could be loaded is edited, added, deleted or renamed over.
    ///
    /// The first call reads every file, and later ones only those that are newly changed.
    pub fn fingerprint(&self) -> u64 {
        lock(&self.known_files).fingerprint(&self.listings())
    }

    fn listings(&self) -> Vec<Listing> {
        let schema = self.schema;
        let root = match &self.base {
            Base::Embedded => None,
            Base::Folder(root) => Some(root),
            Base::FolderOrEmbedded(root) => (root.join(ASSETS).is_dir() && root.join(CONFIG).is_dir()).then_some(root),
        };
        let folder =
            |name, embedded| root.map_or(Folder::Embedded(name, embedded), |root| Folder::Disk(root.join(name)));
        let base =
            Listing::base(schema, folder(ASSETS, schema.embedded_assets), folder(CONFIG, schema.embedded_config));
        let installed = self.installed.iter().flat_map(|folder| installed::listings(schema, folder));
        let named = self.mods.iter().map(|folder| Listing::of_mod(schema, folder, Role::Named));
        [base].into_iter().chain(installed).chain(named).collect()
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Loader")
            .field("base", &self.base)
            .field("mods", &self.mods)
            .field("installed", &self.installed)
            .field("switched_off", &self.switched_off)
            .finish_non_exhaustive()
    }
}

/// Both caches are sound after any single change, so one that a panic left behind is still good.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
