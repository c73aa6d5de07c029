//! Builds [`Content`] from mods that are in order, and checks it, gathering every fault on the way.

use super::folder::CONFIG;
use super::layers::{Layers, Origin};
use super::memo::{Inputs, Memo, hash, watch};
use super::package::Package;
use super::parallel::in_parallel;
use super::{renames, text};
use crate::Scene;
use crate::catalog::Derived;
use crate::catalog::{Content, Kind, Table, Tables};
use crate::check::{Broken, Check, Checker};
use crate::diagnostic::printable;
use crate::{Diagnostic, Id, parse_ron};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) struct Assembly<'a> {
    /// The base game comes first.
    packages: Vec<&'a Package>,
    /// By folder and id.
    origins: BTreeMap<&'static str, BTreeMap<String, Origin>>,
    broken: Broken,
    inputs: Inputs,
    memo: &'a mut Memo,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Assembly<'a> {
    /// The content can be trusted only if there is no error, here or in any of the mods' own diagnostics.
    pub(super) fn run(packages: Vec<&'a Package>, memo: &'a mut Memo) -> (Option<Content>, Vec<Diagnostic>) {
        let (origins, broken, inputs, diagnostics) = Default::default();
        let mut assembly = Self { packages, origins, broken, inputs, memo, diagnostics };
        (assembly.content(), assembly.diagnostics)
    }

    fn content(&mut self) -> Option<Content> {
        let (tables, text) = (Tables::gather(self), text::merge(&self.packages, &mut self.diagnostics));
        let former_tags = self.former_tags();
        self.inputs.shared = hash((&text, &former_tags));
        let shaders = self.packages.first()?.files("shaders").iter();
        let shaders = shaders.filter_map(|file| Some((file.id.clone(), file.source.as_ref()?.text.clone()))).collect();
        let config = (self.config("settings"), self.config("keys"), self.config("theme"), self.config("tuning"));
        let (settings, keys, theme, tuning) = (config.0?, config.1?, config.2?, config.3?);
        let (derived, (paths, warnings, mods, renamed)) = (Derived::knowing(former_tags), Default::default());
        let mut content =
            Content { tables, text, shaders, derived, paths, warnings, mods, renamed, settings, keys, theme, tuning };
        let config: [(_, &(dyn Check + Sync)); _] = [
            ("settings", &content.settings),
            ("keys", &content.keys),
            ("theme", &content.theme),
            ("tuning", &content.tuning),
        ];
        self.check(&content, "config", config.into_iter());
        Tables::check(self, &content);
        for (folder, origins) in std::mem::take(&mut self.origins) {
            let paths = origins.into_iter().map(|(id, origin)| (id, printable(&origin.file.path)));
            content.paths.insert(folder, paths.collect());
        }
        content.renamed = renames::gather(&self.packages, &content, &self.broken, &mut self.diagnostics);
        Some(content)
    }

    /// The places of scenes that a mod has replaced. The missions that go there are then unused, but not wrong.
    fn former_tags(&self) -> BTreeSet<String> {
        let files = self.packages.iter().flat_map(|package| package.files(Scene::FOLDER)).filter(|file| !file.is_patch);
        let is_in_use = |id: &str, source| {
            self.origins[Scene::FOLDER].get(id).is_some_and(|origin| Arc::ptr_eq(&origin.file, source))
        };
        let replaced = files.filter_map(|file| file.source.as_ref().filter(|source| !is_in_use(&file.id, source)));
        let places = replaced.filter_map(|source| source.parse::<Scene>().ok()).flat_map(|scene| scene.places);
        places.filter_map(|place| place.place_id().map(String::from)).collect()
    }

    /// Every `T` that the mods add up to.
    pub fn gather<T: Kind + Serialize + DeserializeOwned + Send + Sync>(&mut self) -> Table<T> {
        let mut layers = Layers::<T>::new(T::FOLDER, &mut self.diagnostics);
        for package in &self.packages {
            layers.remove_for(package);
            layers.lay(package.files(T::FOLDER), &mut self.memo.parsed);
        }
        self.inputs.kinds.push(layers.things.iter().fold(0, |all, (id, (_, origin))| hash((all, id, origin.hash))));
        self.broken.insert(T::FOLDER, layers.broken);
        let origins = self.origins.entry(T::FOLDER).or_default();
        let split = |(id, (thing, origin)): (String, (Arc<T>, Origin))| {
            origins.insert(id.clone(), origin);
            (Id::new(id), thing)
        };
        layers.things.into_iter().map(split).collect()
    }

    /// One file of config/, with the mods' patches.
    fn config<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static>(&mut self, id: &str) -> Option<T> {
        let mut layers = Layers::<T>::new("config", &mut self.diagnostics);
        let files = self.packages.iter().flat_map(|package| package.files("config"));
        layers.lay(files.filter(|file| file.id == id), &mut self.memo.parsed);
        let (found, is_reported) = (layers.things.remove(id), !layers.broken.is_empty());
        if let Some((value, origin)) = found {
            self.inputs.shared = hash((self.inputs.shared, origin.hash));
            self.origins.entry("config").or_default().insert(id.to_owned(), origin);
            return Some(Arc::unwrap_or_clone(value));
        }
        let name = format!("{id}.ron");
        if !is_reported {
            let path = self.packages.first()?.root.with_file_name("config").join(&name);
            self.diagnostics.push(Diagnostic::about(path.display(), "this file is missing", "restore it"));
        }
        // The program's own copy stands in, so that the other files are still checked.
        parse_ron(&name, CONFIG.get_file(&name)?.contents_utf8()?).ok()
    }

    pub fn check_all<T: Kind + Check + Sync>(&mut self, content: &Content) {
        self.check(content, T::FOLDER, content.all::<T>().map(|(id, thing)| (id.as_str(), &**thing as _)));
    }

    fn check<'c>(
        &mut self,
        content: &Content,
        folder: &'static str,
        things: impl Iterator<Item = (&'c str, &'c (dyn Check + Sync))>,
    ) {
        let Some(origins) = self.origins.get(folder) else { return };
        let things = things.filter_map(|(id, value)| Some((id, value, origins.get(id)?)));
        let stamp = |id: &str, origin: &Origin| hash((id, origin.hash));
        let due: Vec<_> =
            things.filter(|(id, _, origin)| !self.memo.has_passed(stamp(id, origin), &self.inputs)).collect();
        let outcomes =
            in_parallel(&due, |&(id, value, _)| watch(|| Checker::run(content, &self.broken, (folder, id), value)));
        // While anything is broken, checks give others the benefit of the doubt, so a pass proves nothing.
        let was_strict = self.broken.values().all(|ids| ids.is_empty());
        for ((id, _, origin), (faults, read)) in due.into_iter().zip(outcomes) {
            if faults.iter().any(|fault| !fault.is_warning) {
                self.broken.entry(folder).or_default().insert(id.to_owned());
            }
            // A mod that removes the story leaves the base game's dialogue with flags that nothing sets, and so on.
            let is_left_over = self.packages.len() > 1 && origin.is_base_as_it_was() && folder != Scene::FOLDER;
            if !faults.is_empty() {
                let shown = faults.into_iter().filter(|fault| !(fault.is_warning && is_left_over));
                self.diagnostics.extend(origin.report(shown.collect()));
            } else if was_strict {
                self.memo.note_pass(stamp(id, origin), read, &self.inputs);
            }
        }
    }
}
