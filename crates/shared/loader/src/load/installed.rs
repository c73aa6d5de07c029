//! Finds the mods in the folder of installed ones.

use super::folder::{Lister, Listing, MANIFEST, Role, is_archive, is_litter};
use crate::diagnostic::Diagnostic;
use crate::encoding::unreadable;
use crate::limits::INSTALLED_MODS;
use crate::schema::Schema;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A listing for each mod, in the order of their folders' names. A fault in the folder itself is one broken mod.
pub(super) fn listings(schema: &'static Schema, mods_folder: &Path, list: Lister) -> Vec<Listing> {
    let broken = |diagnostic| {
        vec![Listing { diagnostics: vec![diagnostic], ..Listing::empty(schema, mods_folder.into(), Role::Installed) }]
    };
    let found = fs::read_dir(mods_folder)
        .and_then(|entries| entries.take(INSTALLED_MODS + 1).map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match found {
        Ok(paths) => paths,
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
                && !mods_folder.exists() =>
        {
            return Vec::new();
        }
        Err(error) => return broken(unreadable(mods_folder, &error)),
    };
    if paths.len() > INSTALLED_MODS {
        let message = format!("there are more than {INSTALLED_MODS} mods here");
        return broken(Diagnostic::about(mods_folder.display(), message, "move some away"));
    }
    if mods_folder.join(MANIFEST).is_file() {
        let (message, help) = ("a mod's files are loose in the folder of mods", "move them into a folder of their own");
        let loose = broken(Diagnostic::about(mods_folder.join(MANIFEST).display(), message, help));
        paths.retain(|path| path.join(MANIFEST).is_file());
        return loose.into_iter().chain(list_each(schema, paths, list)).collect();
    }
    list_each(schema, paths, list)
}

fn list_each(schema: &'static Schema, mut paths: Vec<PathBuf>, list: Lister) -> Vec<Listing> {
    paths.sort();
    paths
        .iter()
        .filter(|path| is_meant_as_a_mod(path))
        .map(|path| list(schema, path, Role::Installed, Default::default()))
        .collect()
}

fn is_meant_as_a_mod(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // An archive beside the folder that it was unzipped to needs no remark.
    !is_litter(&name) && (!path.is_file() || is_archive(path) && !path.with_extension("").is_dir())
}
