//! Where content comes from, and what is remembered between loads.

use super::drafts::Drafts;
use super::fingerprint::KnownFiles;
use super::folder::{ASSETS, CONFIG, LANGUAGES, Lister, Listing, Role, Use};
use super::memo::Memo;
use super::package::Package;
use super::stored::Folder;
use super::{installed, triage};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostics;
use crate::schema::Schema;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Loads the base game, then the installed mods, then the mods named one by one.
///
/// Keep one, or clones of it, to load again after an edit: it remembers what need not be parsed or checked again.
#[derive(Clone)]
pub struct Loader {
    pub(super) schema: &'static Schema,
    base: Base,
    mods: Vec<PathBuf>,
    pub(super) installed: Option<PathBuf>,
    switched_off: Vec<String>,
    /// The ids of installed mods, as the player has ordered them.
    order: Vec<String>,
    /// An installed mod that is passed over.
    left_out: Option<PathBuf>,
    drafts: Drafts,
    memo: Arc<Mutex<Memo>>,
    known_files: Arc<Mutex<KnownFiles>>,
}

/// A file that would be loaded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContentFile {
    /// The folder of its kind. It is empty for mod.ron.
    pub folder: &'static str,
    /// The id of the thing in it.
    pub id: String,
    /// Whether it changes that thing, rather than being it.
    pub is_patch: bool,
    /// Where it is.
    pub path: PathBuf,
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
            order: Vec::new(),
            left_out: None,
            drafts: Drafts::default(),
            memo: Arc::default(),
            known_files: Arc::default(),
        }
    }

    /// With these mods' folders or zips, of which the later wins. An error in one fails the load.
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

    /// With the installed mods that have these ids loaded in this order, and before any others.
    ///
    /// What a mod.ron asks for with `needs`, `after` or `before` still holds.
    pub fn in_order(self, ids: Vec<String>) -> Self {
        Self { order: ids, ..self }
    }

    /// With one mod named, unless it is already, and no longer among the installed ones.
    pub fn naming(mut self, folder: &Path) -> Self {
        match self.mods.iter_mut().find(|named| is_same_folder(named, folder)) {
            Some(named) => *named = folder.into(),
            None => self.mods.push(folder.into()),
        }
        Self { left_out: Some(folder.into()), ..self }
    }

    /// With only what one mod is laid over: without it, or any that is named after it.
    pub fn under(mut self, folder: &Path) -> Self {
        self.mods = self.mods.into_iter().take_while(|named| !is_same_folder(named, folder)).collect();
        Self { left_out: Some(folder.into()), ..self }
    }

    /// With this text in place of some files of the base game or the named mods.
    pub fn with_drafts(self, drafts: Drafts) -> Self {
        Self { drafts, ..self }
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
        let packages = self.listings(Listing::of_mod).into_iter().enumerate().map(read).collect();
        triage::load(self.schema, packages, &self.order, &mut lock(&self.memo))
    }

    /// A number that changes when any file that could be loaded is edited, added, deleted or renamed over.
    ///
    /// The first call reads every file, and later ones only those that are newly changed.
    pub fn fingerprint(&self) -> u64 {
        lock(&self.known_files).fingerprint(&self.listings(Listing::to_watch))
    }

    /// The folder that holds the base game's assets/ and config/, unless they are inside the program.
    pub fn base_folder(&self) -> Option<&Path> {
        match &self.base {
            Base::Embedded => None,
            Base::Folder(root) => Some(root),
            Base::FolderOrEmbedded(root) => (root.join(ASSETS).is_dir() && root.join(CONFIG).is_dir()).then_some(root),
        }
    }

    /// The RON files of the mod in a folder or, with none, of the base game. Translations are not among them.
    pub fn files_of(&self, folder: Option<&Path>) -> Vec<ContentFile> {
        let files = folder
            .map_or_else(|| self.base_listing(), |folder| self.named_listing(folder, Listing::of_mod))
            .files
            .into_iter();
        let is_content = |folder| folder != LANGUAGES && self.schema.plain_folder(folder).is_none();
        let ron = files.filter(|file| file.used_as == Use::Text && is_content(file.folder));
        ron.map(|it| ContentFile { folder: it.folder, id: it.id, is_patch: it.is_patch, path: it.path }).collect()
    }

    /// The pictures, sounds and the like of the mod in a folder, each with the id of the thing that it belongs to.
    pub fn media_of(&self, folder: &Path) -> Vec<ContentFile> {
        let files = self.named_listing(folder, Listing::of_mod).files.into_iter();
        let media = files.filter(|file| file.used_as == Use::Media);
        media.map(|it| ContentFile { folder: it.folder, id: it.id, is_patch: false, path: it.path }).collect()
    }

    fn listings(&self, list: Lister) -> Vec<Listing> {
        let installed = self.installed.iter().flat_map(|folder| installed::listings(self.schema, folder, list));
        let installed = installed.filter(|it| self.left_out.as_ref().is_none_or(|out| !is_same_folder(out, &it.root)));
        let named = self.mods.iter().map(|folder| self.named_listing(folder, list));
        [self.base_listing()].into_iter().chain(installed).chain(named).collect()
    }

    pub(super) fn named_listing(&self, folder: &Path, list: Lister) -> Listing {
        list(self.schema, folder, Role::Named, self.drafts.clone())
    }

    fn base_listing(&self) -> Listing {
        let (schema, root) = (self.schema, self.base_folder());
        let folder =
            |name, embedded| root.map_or(Folder::Embedded(name, embedded), |root| Folder::Disk(root.join(name)));
        let (assets, config) = (folder(ASSETS, schema.embedded_assets), folder(CONFIG, schema.embedded_config));
        Listing::base(schema, assets, config, self.drafts.clone())
    }
}

fn is_same_folder(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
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
