//! Files for a new modder to start from: a small mod, and the base game to read.

use crate::schema::{ASSETS, CONFIG};
use include_dir::{Dir, include_dir};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

static MANUAL: Dir = include_dir!("$OUT_DIR/docs");

/// The new mod's files. Their ids are the same in every new mod, so that the tutorial can name them.
const TEMPLATE: [(&str, &str); 4] = [
    ("mod.ron", include_str!("../template/mod.ron")),
    ("ships/dart.ron", include_str!("../template/ships/dart.ron")),
    ("stations/waystop.ron", include_str!("../template/stations/waystop.ron")),
    ("scenes/test_flight.ron", include_str!("../template/scenes/test_flight.ron")),
];

/// What [`write_new_mod`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewMod {
    /// The id of the scene that shows it off.
    pub scene: &'static str,
    /// Every file written.
    pub files: Vec<PathBuf>,
}

/// Writes a small, commented mod into a folder, which is made if need be.
///
/// If any of its files is already there, nothing is written and the error is [`io::ErrorKind::AlreadyExists`].
pub fn write_new_mod(folder: &Path) -> io::Result<NewMod> {
    let files = TEMPLATE.map(|(path, text)| (folder.join(path), text.as_bytes()));
    Ok(NewMod { scene: "test_flight", files: write_all_new(files.into())? })
}

/// Writes the program's own assets/ and config/, and the modding manual as docs/. Returns every file written.
///
/// If any of them is already there, nothing is written and the error is [`io::ErrorKind::AlreadyExists`].
pub fn export_base(folder: &Path) -> io::Result<Vec<PathBuf>> {
    export_base_with(folder, &[])
}

/// The same as [`export_base`], with more files, each by its path within the folder.
pub fn export_base_with(folder: &Path, more: &[(PathBuf, Vec<u8>)]) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::from_iter(more.iter().map(|(path, bytes)| (folder.join(path), bytes.as_slice())));
    for (name, dir) in [("assets", &ASSETS), ("config", &CONFIG), ("docs", &MANUAL)] {
        gather(dir, &folder.join(name), &mut files);
    }
    write_all_new(files)
}

fn gather(dir: &'static Dir, top: &Path, files: &mut Vec<(PathBuf, &[u8])>) {
    files.extend(dir.files().map(|file| (top.join(file.path()), file.contents())));
    dir.dirs().for_each(|inner| gather(inner, top, files));
}

fn write_all_new(files: Vec<(PathBuf, &[u8])>) -> io::Result<Vec<PathBuf>> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let message = format!("{} is already there, so nothing was written; choose another folder", path.display());
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
    }
    let write = |(path, bytes): (PathBuf, &[u8])| {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::File::create_new(&path)?.write_all(bytes))
            .map_err(|error| io::Error::new(error.kind(), format!("{} cannot be written: {error}", path.display())))?;
        Ok(path)
    };
    files.into_iter().map(write).collect()
}
