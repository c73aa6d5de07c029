//! Where content comes from.

use crate::schema::SCHEMA;
use crate::{Content, Settings};
use farhaul_loader::{ContentFile, Diagnostics, Drafts, Installed, Loader, ModInfo};
use std::path::{Path, PathBuf};

/// Where content comes from: the base game, then the installed mods, then the mods named one by one.
///
/// Keep one, or clones of it, to load again after an edit: it remembers what need not be parsed or checked again.
///
/// ```
/// let sources = farhaul_content::Sources::default().with_installed("no/such/folder".into());
/// assert!(sources.load()?.mods().is_empty());
/// # Ok::<(), farhaul_content::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sources(Loader);

impl Default for Sources {
    fn default() -> Self {
        let loader = Loader::new(&SCHEMA);
        // A development build reads the checkout that built it while that exists, so that edits need no rebuild.
        match option_env!("FARHAUL_CHECKOUT") {
            Some(checkout) => Self(loader.with_base_if_present(checkout.into())),
            None => Self(loader),
        }
    }
}

impl Sources {
    /// With these mods' folders or zips, of which the later wins. An error in one fails the load.
    pub fn with_mods(self, mods: Vec<PathBuf>) -> Self {
        Self(self.0.with_mods(mods))
    }

    /// With every mod in a folder, which need not exist. A broken one is skipped.
    pub fn with_installed(self, mods_folder: PathBuf) -> Self {
        Self(self.0.with_installed(mods_folder))
    }

    /// Without the installed mods that have these ids.
    pub fn without(self, ids: Vec<String>) -> Self {
        Self(self.0.without(ids))
    }

    /// With the installed mods switched off and ordered as the player has chosen.
    pub fn as_chosen(self, settings: &Settings) -> Self {
        Self(self.0.without(settings.mods_off.clone()).in_order(settings.mod_order.clone()))
    }

    /// With the base game read from the assets/ and config/ in this folder.
    ///
    /// Otherwise it is the copy inside the program, except that a development build reads the checkout that built it.
    pub fn with_base(self, folder: PathBuf) -> Self {
        Self(self.0.with_base(folder))
    }

    /// With one mod named, unless it is already, and no longer among the installed ones.
    pub fn naming(self, folder: &Path) -> Self {
        Self(self.0.naming(folder))
    }

    /// With only what one mod is laid over: without it, or any that is named after it.
    pub fn under(self, folder: &Path) -> Self {
        Self(self.0.under(folder))
    }

    /// With this text in place of some files of the base game or the named mods.
    pub fn with_drafts(self, drafts: Drafts) -> Self {
        Self(self.0.with_drafts(drafts))
    }

    /// The folder that holds the base game's assets/ and config/, unless they are inside the program.
    pub fn base_folder(&self) -> Option<&Path> {
        self.0.base_folder()
    }

    /// The RON files of the mod in a folder or, with none, of the base game.
    pub fn files_of(&self, folder: Option<&Path>) -> Vec<ContentFile> {
        self.0.files_of(folder)
    }

    /// The pictures, sounds, models and fonts of the mod in a folder.
    pub fn media_of(&self, folder: &Path) -> Vec<ContentFile> {
        self.0.media_of(folder)
    }

    /// Reads, combines and checks everything.
    pub fn load(&self) -> Result<Content, Diagnostics> {
        self.0.load().map(Content::new)
    }

    /// Checks the mod in a folder, on top of these, and zips it. The same files give the same bytes.
    pub fn pack(&self, folder: &Path, zip: &Path) -> Result<ModInfo, Diagnostics> {
        self.0.pack(folder, zip)
    }

    /// Checks a zipped mod and copies it among the installed ones, in place of any with its id. If it fails, that one stays.
    pub fn install(&self, zip: &Path) -> Result<Installed, Diagnostics> {
        self.0.install(zip)
    }

    /// Moves an installed mod to removed_mods/, beside the folder of mods. Returns where it is now.
    pub fn remove(&self, installed: &Path) -> Result<PathBuf, Diagnostics> {
        self.0.remove(installed)
    }

    /// A number that changes when any file that could be loaded is edited, added, deleted or renamed over.
    ///
    /// The first call reads every file, and later ones only those that are newly changed.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }
}

impl Content {
    /// Loads the base game and then each mod's folder. It is short for [`Sources::with_mods`].
    pub fn load(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        Sources::default().with_mods(mods.to_vec()).load()
    }

    /// As [`Self::load`], always on the copy of the base game inside the program.
    pub fn load_embedded(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        Sources(Loader::new(&SCHEMA)).with_mods(mods.to_vec()).load()
    }
}
