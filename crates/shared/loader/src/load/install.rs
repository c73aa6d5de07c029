//! Puts a zipped mod in the folder of installed ones, and takes mods out of it. Nothing of the player's is deleted.

use super::folder::{is_litter, is_zip};
use super::loader::Loader;
use crate::diagnostic::Diagnostics;
use crate::mod_info::ModInfo;
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Beside the folder of installed mods.
const REMOVED: &str = "removed_mods";
/// Characters of a mod's id that go into a file's name.
const LONGEST_NAME: usize = 60;

/// What came of installing a mod.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Installed {
    /// The mod, where it now is.
    pub info: ModInfo,
    /// The one with its id that was there before.
    pub replaced: Option<ModInfo>,
}

impl Loader {
    /// Checks a zipped mod with the installed ones, and copies it among them, still zipped.
    ///
    /// It takes the place of any that has its id, which is [removed](Self::remove). If it fails, that one stays.
    pub fn install(&self, zip: &Path) -> Result<Installed, Diagnostics> {
        let nowhere = || Diagnostics::about(zip, "there is no folder of mods", "name a data folder");
        let mods = self.installed.as_ref().ok_or_else(nowhere)?;
        if zip.is_dir() || !is_zip(zip) {
            let help = format!("a mod in any other form must be unpacked, and its folder moved to {}", mods.display());
            return Err(Diagnostics::about(zip, "this is not a zip", help));
        }
        let (info, others) = self.clone().with_mods(Vec::new()).load_with(zip)?;
        if zip.canonicalize().is_ok_and(|zip| mods.canonicalize().is_ok_and(|mods| zip.parent() == Some(&mods))) {
            return Ok(Installed { info: ModInfo { installed: true, ..info }, replaced: None });
        }
        let old = || others.iter().filter(|it| it.installed && it.id == info.id);
        let (replaced, old) = (old().next().cloned(), Vec::from_iter(old().map(|it| it.folder.clone())));
        // A zip is passed over while a folder has its name.
        let is_free =
            |path: &PathBuf| [path, &path.with_extension("")].iter().all(|it| !it.exists() || old.contains(it));
        let new = numbered(mods, &format!("{}.zip", file_name_for(&info.id))).find(is_free).unwrap_or_default();

        fs::create_dir_all(mods).map_err(|error| unwritable(mods, &error))?;
        // The new one is whole before the old one is touched.
        let arriving = mods.join(".arriving.zip");
        write_whole(&arriving, |file| io::copy(&mut File::open(zip)?, file).map(drop))?;
        let mut moved = Vec::new();
        let outcome = old.iter().try_for_each(|path| self.remove(path).map(|aside| moved.push((aside, path))));
        if let Err(error) = outcome.and_then(|()| fs::rename(&arriving, &new).map_err(|error| unwritable(&new, &error)))
        {
            // Whatever cannot be put back is still among the removed mods.
            moved.into_iter().for_each(|(aside, path)| drop(fs::rename(aside, path)));
            drop(fs::remove_file(arriving));
            return Err(error);
        }
        Ok(Installed { info: ModInfo { folder: new, installed: true, ..info }, replaced })
    }

    /// Moves an installed mod to removed_mods/, beside the folder of mods. Returns where it is now.
    pub fn remove(&self, installed: &Path) -> Result<PathBuf, Diagnostics> {
        let mods = self.installed.as_deref().filter(|mods| installed.parent() == Some(mods));
        let (Some(mods), Some(name)) = (mods, installed.file_name()) else {
            let help = "move or delete it yourself";
            return Err(Diagnostics::about(installed, "this is no installed mod", help));
        };
        let removed = mods.with_file_name(REMOVED);
        let aside = numbered(&removed, &name.to_string_lossy()).find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(&removed)
            .and_then(|()| fs::rename(installed, &aside))
            .map_err(|it| unwritable(&aside, &it))?;
        Ok(aside)
    }

    /// Loads with one more mod named. Returns that one, and the others.
    pub(super) fn load_with(&self, path: &Path) -> Result<(ModInfo, Vec<ModInfo>), Diagnostics> {
        let mut mods = self.clone().naming(path).load()?.mods().to_vec();
        let index = mods.iter().position(|info| info.folder == path && !info.installed);
        let missing = || Diagnostics::about(path, "this mod did not load", "check it");
        Ok((mods.remove(index.ok_or_else(missing)?), mods))
    }
}

/// A name in a folder, and then the same with a number, as a browser writes it.
fn numbered<'a>(folder: &'a Path, name: &str) -> impl Iterator<Item = PathBuf> + use<'a> {
    let (stem, ending) = name.strip_suffix(".zip").map_or((name.to_owned(), ""), |stem| (stem.to_owned(), ".zip"));
    let others = (2u32..).map(move |number| format!("{stem} ({number}){ending}"));
    [name.to_owned()].into_iter().chain(others).map(|name| folder.join(name))
}

/// An id, as a name that any system takes for one file and does not hide.
pub(super) fn file_name_for(id: &str) -> String {
    let safe = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '_' } else { letter };
    let name = String::from_iter(id.chars().take(LONGEST_NAME).map(safe));
    if is_litter(&name) { format!("mod_{name}_") } else { name }
}

/// Writes a file that appears only once it is whole.
pub(super) fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Diagnostics> {
    let attempt = || {
        let mut file = AtomicWriteFile::open(path)?;
        write(file.as_file_mut())?;
        file.commit()
    };
    attempt().map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostics {
    let help = "see that its folder is there, has room, and may be written to";
    Diagnostics::about(path, format!("this cannot be written: {error}"), help)
}
