//! Keeps unsaved work in the mod's folder, so that it outlasts a crash.

use super::stored::Stored;
use super::{Draft, Outside};
use crate::thing::Thing;
use farhaul_content::{parse_ron, read_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, PathBuf};
use std::{fs, io};

/// The loader passes over a name that begins with a dot.
const NAME: &str = ".farhaul-unsaved.ron";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Unsaved {
    format: u32,
    /// By their paths in the mod's folder.
    #[serde(default)]
    files: BTreeMap<PathBuf, Versions>,
}

/// A file that is not there has no text.
#[derive(Serialize, Deserialize)]
struct Versions {
    saved: Option<String>,
    edited: Option<String>,
}

impl Draft {
    fn recovery_file(&self) -> PathBuf {
        self.root.join(NAME)
    }

    /// Writes down what is unsaved, in place of what was. With nothing unsaved there is no file.
    pub fn keep_unsaved(&self) -> Result<(), String> {
        let versions = |path: &PathBuf| {
            let saved = self.stored.get(path).and_then(Stored::text).map(|text| text.to_string());
            (path.clone(), Versions { saved, edited: self.files.get(path).map(|file| file.text.to_string()) })
        };
        let (files, path) = (BTreeMap::from_iter(self.unsaved().into_iter().map(versions)), self.recovery_file());
        let outcome = match files.is_empty() {
            true if !path.exists() => Ok(()),
            true => fs::remove_file(&path),
            false => ron::ser::to_string_pretty(&Unsaved { format: FORMAT, files }, Default::default())
                .map_err(io::Error::other)
                .and_then(|text| Stored::write(&path, text.into(), None).map(drop)),
        };
        outcome.map_err(|cause| format!("{} cannot be written: {cause}", path.display()))
    }

    fn left_unsaved(&self) -> Result<BTreeMap<PathBuf, Versions>, String> {
        let path = self.recovery_file();
        if !path.exists() {
            return Ok(BTreeMap::new());
        }
        let read = read_text(&path, MOST_BYTES).and_then(|text| parse_ron(&path.display().to_string(), &text));
        let unsaved: Unsaved = read.map_err(|it| format!("{}:{}:{}: {}", it.path, it.line, it.column, it.message))?;
        if unsaved.format > FORMAT {
            return Err(format!("{} is from a newer game", path.display()));
        }
        // It may have come with somebody else's mod.
        let is_inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
        let is_news =
            |path: &PathBuf, it: &Versions| it.edited.as_deref() != self.files.get(path).map(|file| &*file.text);
        Ok(unsaved.files.into_iter().filter(|(path, it)| is_inside(path) && is_news(path, it)).collect())
    }

    /// The files that an earlier run left with unsaved changes.
    pub fn recoverable(&self) -> Result<Vec<PathBuf>, String> {
        Ok(self.left_unsaved()?.into_keys().collect())
    }

    /// Makes those changes again, unsaved. It reports the files that have changed since.
    pub fn recover(&mut self) -> Result<Vec<Outside>, String> {
        let (left, mut outside) = (self.left_unsaved()?, Vec::new());
        let drafts =
            left.iter().map(|(path, it)| (self.root.join(path), Some(it.edited.as_deref().unwrap_or_default().into())));
        for file in self.sources.clone().with_drafts(drafts.collect()).files_of(Some(&self.root)) {
            let Some((path, versions)) =
                file.path.strip_prefix(&self.root).ok().and_then(|path| left.get_key_value(path))
            else {
                continue;
            };
            let is_as_it_was = versions.saved.as_deref() == self.files.get(path).map(|file| &*file.text);
            match &versions.edited {
                Some(text) if is_as_it_was => self.put(path.clone(), &Thing::from(&file), file.is_patch, text)?,
                Some(text) => outside.push(self.bring_in(path, versions.saved.as_deref(), text)),
                None if is_as_it_was => _ = self.files.remove(path),
                None => outside.push(Outside::Reloaded(path.clone())),
            }
        }
        Ok(outside)
    }
}
