//! Saves a draft, and follows what other programs do to its files.

use super::stored::Stored;
use super::{Draft, first_difference};
use crate::index::IndexedFile;
use crate::thing::Thing;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What became of a file that another program changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outside {
    /// It had no unsaved changes.
    Reloaded(PathBuf),
    /// Its unsaved changes were on other lines, and are kept.
    Merged(PathBuf),
    /// They were on the same lines. The other program's stand, and the editor's text is in the second file.
    SetAside(PathBuf, PathBuf),
}

impl Draft {
    /// Takes up whatever has changed on the disk.
    pub fn reload(&mut self) -> Vec<Outside> {
        self.media = self.sources.media_of(&self.root).iter().map(|file| IndexedFile::of_media(file).into()).collect();
        let listed = self.sources.files_of(Some(&self.root)).into_iter();
        let listed: BTreeMap<_, _> =
            listed.filter_map(|file| Some((file.path.strip_prefix(&self.root).ok()?.to_owned(), file))).collect();
        let paths: BTreeSet<PathBuf> = listed.keys().chain(self.stored.keys()).cloned().collect();
        let mut found = Vec::new();
        for path in paths {
            let now = listed.get(&path).and_then(|file| Stored::read(&file.path));
            if now.as_ref() == self.stored.get(&path) {
                continue;
            }
            let before = match now.clone() {
                Some(now) => self.stored.insert(path.clone(), now),
                None => self.stored.remove(&path),
            };
            let theirs = listed.get(&path).zip(now.as_ref().and_then(Stored::text)).map(|(file, text)| {
                Arc::new(IndexedFile::new(file.path.clone(), Thing::from(file), file.is_patch, text.clone()))
            });
            let ours = self.files.get(&path).map(|file| file.text.clone());
            let common = before.as_ref().and_then(Stored::text);
            self.rewrite_history(&path, common.map_or("", |text| text), theirs.as_ref());
            self.files.remove(&path);
            self.files.extend(theirs.map(|file| (path.clone(), file)));
            found.push(match ours.filter(|ours| Some(ours) != common) {
                Some(ours) => self.bring_in(&path, common.map(|text| &**text), &ours),
                None => Outside::Reloaded(path),
            });
        }
        // A step that has been left with nothing to do is no step.
        for steps in [&mut self.done, &mut self.undone].into_iter().filter(|_| !found.is_empty()) {
            steps.dedup_by(|a, b| first_difference(a, b).is_none());
            steps.pop_if(|last| first_difference(last, &self.files).is_none());
        }
        found
    }

    /// Puts somebody else's change into every step, so that undoing never takes it back.
    fn rewrite_history(&mut self, path: &Path, common: &str, theirs: Option<&Arc<IndexedFile>>) {
        let mut joined = BTreeMap::new();
        for files in self.done.iter_mut().chain(&mut self.undone) {
            let (ours, Some(theirs)) = (files.remove(path), theirs) else { continue };
            let join = |ours: &Arc<str>| match diffy::merge(common, ours, &theirs.text) {
                Ok(text) => {
                    Arc::new(IndexedFile::new(theirs.path.clone(), theirs.thing.clone(), theirs.is_patch, text.into()))
                }
                Err(_) => theirs.clone(),
            };
            let file = ours.map(|ours| joined.entry(ours.text.clone()).or_insert_with_key(join).clone());
            files.insert(path.into(), file.unwrap_or(theirs.clone()));
        }
    }

    /// Joins text that was changed from `common` with the file as it now is, or else keeps it beside that.
    pub(super) fn bring_in(&mut self, path: &Path, common: Option<&str>, ours: &str) -> Outside {
        let theirs = self.files.get(path).cloned();
        let merged =
            theirs.as_ref().and_then(|theirs| diffy::merge(common.unwrap_or_default(), ours, &theirs.text).ok());
        if let Some((file, text)) = theirs.zip(merged)
            && self.put(path.into(), &file.thing, file.is_patch, &text).is_ok()
        {
            return Outside::Merged(path.into());
        }
        // The loader passes over a file that ends in `.bak`.
        let mut names = (1..).map(|number: u32| path.with_added_extension(format!("unsaved{number}.bak")));
        let aside = names.find(|name| self.root.join(name).symlink_metadata().is_err()).unwrap_or_default();
        match Stored::write(&self.root.join(&aside), ours.into(), None) {
            Ok(_) => Outside::SetAside(path.into(), aside),
            Err(_) => Outside::Reloaded(path.into()),
        }
    }

    /// Writes each file that has changed, after taking up what others have changed.
    pub fn save(&mut self) -> Result<Vec<Outside>, String> {
        let outside = self.reload();
        for path in Vec::from_iter(self.unsaved().into_iter().cloned()) {
            let file = self.root.join(&path);
            let failure = |cause: &dyn std::fmt::Display| format!("{} cannot be written: {cause}", file.display());
            if Stored::read(&file).as_ref() != self.stored.get(&path) {
                return Err(failure(&"something else is there"));
            }
            match self.files.get(&path) {
                Some(new) => {
                    let stored = Stored::write(&file, new.text.clone(), self.stored.get(&path));
                    self.stored.insert(path, stored.map_err(|cause| failure(&cause))?);
                }
                None => {
                    fs::remove_file(&file).map_err(|cause| failure(&cause))?;
                    self.stored.remove(&path);
                }
            }
        }
        Ok(outside)
    }
}
