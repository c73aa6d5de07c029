//! Writes a mod for a translator to fill in.

use crate::Content;
use farhaul_language::{Language, Phrase, Sheet, Update, update};
use farhaul_loader::{FILE_BYTES, parse_ron, read_text};
use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Writes every text of the content that `known` lacks into `folder`, as a mod that translates it, or brings that up to date.
///
/// If one of the translator's files cannot be read, nothing is written. A file that changes is kept as it was, as `.bak`.
pub fn write_translation(
    content: &Content,
    known: Option<&Content>,
    language: &Language,
    folder: &Path,
) -> Result<Update, Box<dyn Error>> {
    let home = folder.join("languages").join(language.to_string());
    let old_files = files_in(&home).map_err(|cause| format!("{} cannot be read: {cause}", home.display()))?;
    let read = |path: &PathBuf| parse_ron::<Sheet>(&path.display().to_string(), &read_text(path, FILE_BYTES)?);
    let own =
        old_files.iter().map(read).collect::<Result<Vec<_>, _>>().map_err(|fault| crate::Diagnostics(vec![fault]))?;

    let identity = |phrase: &Phrase| (phrase.key().to_owned(), phrase.text().to_owned());
    let known: HashSet<_> = known.iter().flat_map(|it| it.catalog.phrases()).map(identity).collect();
    // What the translator has done already stays where it is.
    let done = own.iter().flat_map(Sheet::lines).filter(|(_, line)| !line.text.is_empty());
    let done: HashSet<_> = done.map(|(key, _)| key).collect();
    let phrases =
        content.catalog.phrases().iter().filter(|it| !known.contains(&identity(it)) || done.contains(it.key()));
    let update = update(language, &Vec::from_iter(phrases.cloned()), &own, content.catalog.translations());

    let mut files =
        Vec::from_iter(update.files.iter().map(|(name, text)| (home.join(format!("{name}.ron")), text.clone())));
    if !folder.join("mod.ron").exists() {
        let manifest = format!("(\n    name: \"Farhaul in {language}\",\n    version: \"0.1.0\",\n)\n");
        files.push((folder.join("mod.ron"), manifest));
    }
    replace(&home, &old_files, &files).map_err(|cause| format!("{} cannot be written: {cause}", folder.display()))?;
    Ok(update)
}

/// One language's files, in the order that they load.
fn files_in(home: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in home.is_dir().then(|| fs::read_dir(home)).transpose()?.into_iter().flatten() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        files.extend((name.ends_with(".ron") && !name.starts_with('.')).then(|| entry.path()));
    }
    files.sort();
    files.splice(..0, Some(home.with_added_extension("ron")).filter(|single| single.is_file()));
    Ok(files)
}

/// Every line of an old file is in some new one, so the old ones are all put by.
fn replace(home: &Path, old_files: &[PathBuf], files: &[(PathBuf, String)]) -> io::Result<()> {
    fs::create_dir_all(home)?;
    let changed =
        Vec::from_iter(files.iter().filter(|(path, text)| fs::read(path).ok().as_deref() != Some(text.as_bytes())));
    for (path, text) in &changed {
        fs::write(path.with_added_extension("tmp"), text)?;
    }
    let stays =
        |old: &&PathBuf| files.iter().any(|(path, _)| path == *old) && changed.iter().all(|(path, _)| path != *old);
    for old in old_files.iter().filter(|old| !stays(old)) {
        fs::rename(old, old.with_added_extension("bak"))?;
    }
    changed.into_iter().try_for_each(|(path, _)| fs::rename(path.with_added_extension("tmp"), path))
}
