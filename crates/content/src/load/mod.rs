//! From folders to [`Content`]: read, parse, then check, gathering every fault on the way.

mod files;
mod locate;
mod source;

use crate::catalog::{Content, Kind, Table, Tables};
use crate::check::{At, Check, Checker};
use crate::{Diagnostic, Diagnostics, Id, Manifest};
use files::Folder;
use serde::de::DeserializeOwned;
use source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Content {
    /// Loads the base game and then each mod's folder; the later wins.
    ///
    /// The base game is read from the checkout that built the program while that exists, so edits need
    /// no rebuild. Otherwise it is the copy inside the program.
    pub fn load(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        match checkout.filter(|root| root.join("assets").is_dir() && root.join("config").is_dir()) {
            Some(root) => Loader::run(Folder::Disk(root.join("assets")), Folder::Disk(root.join("config")), mods),
            None => Self::load_embedded(mods),
        }
    }

    /// As [`Self::load`], always on the copy of the base game inside the program.
    pub fn load_embedded(mods: &[PathBuf]) -> Result<Self, Diagnostics> {
        Loader::run(Folder::EMBEDDED_ASSETS, Folder::EMBEDDED_CONFIG, mods)
    }
}

#[derive(Default)]
pub(crate) struct Loader {
    mods: Vec<Folder>,
    /// The file that each thing came from, by `folder/id`.
    sources: BTreeMap<String, Source>,
    broken: BTreeSet<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Loader {
    fn run(assets: Folder, config: Folder, mods: &[PathBuf]) -> Result<Content, Diagnostics> {
        let mut loader = Self::default();
        let shaders =
            loader.read_all(&assets, "shaders", "wgsl").into_iter().map(|(id, file)| (id, file.text)).collect();
        let mut manifests = Vec::new();
        for folder in [assets].into_iter().chain(mods.iter().cloned().map(Folder::Disk)) {
            manifests.extend(loader.parse_file::<Manifest>(&folder, "mod.ron"));
            loader.mods.push(folder);
        }
        let (tables, text) = (Tables::parse(&mut loader), loader.parse_text());
        let (Some(settings), Some(keys), Some(theme), Some(tuning)) = (
            loader.parse_file(&config, "settings.ron"),
            loader.parse_file(&config, "keys.ron"),
            loader.parse_file(&config, "theme.ron"),
            loader.parse_file(&config, "tuning.ron"),
        ) else {
            return Err(Diagnostics(loader.diagnostics));
        };
        let content =
            Content { tables, text, shaders, settings: settings.0, keys: keys.0, theme: theme.0, tuning: tuning.0 };
        let mut checks: Vec<(&dyn Check, &Source)> =
            vec![(&content.settings, &settings.1), (&content.keys, &keys.1), (&content.tuning, &tuning.1)];
        checks.extend(manifests.iter().map(|(manifest, source)| (manifest as &dyn Check, source)));
        for (value, source) in checks {
            let found = loader.check(&content, value, source);
            loader.diagnostics.extend(found);
        }
        Tables::check(&mut loader, &content);
        if loader.diagnostics.is_empty() { Ok(content) } else { Err(Diagnostics(loader.diagnostics)) }
    }

    pub fn parse_all<T: Kind + DeserializeOwned>(&mut self) -> Table<T> {
        let mut table = Table::new();
        for (id, source) in self.read_from_every_mod(T::FOLDER) {
            let key = format!("{}/{id}", T::FOLDER);
            if let Some(thing) = self.keep(source.parse()) {
                table.insert(Id::new(id), Arc::new(thing));
                self.sources.insert(key, source);
            } else {
                self.broken.insert(key);
            }
        }
        table
    }

    pub fn check_all<T: Kind + Check>(&mut self, content: &Content) {
        for (id, thing) in content.all::<T>() {
            let key = format!("{}/{id}", T::FOLDER);
            let found = self.check(content, thing.as_ref(), &self.sources[&key]);
            if !found.is_empty() {
                self.broken.insert(key);
            }
            self.diagnostics.extend(found);
        }
    }

    fn check(&self, content: &Content, value: &dyn Check, source: &Source) -> Vec<Diagnostic> {
        let checker = Checker { content, broken: &self.broken, faults: Default::default() };
        value.check(&At::root(&checker));
        /// One mistake in a long list can fault every entry; nobody reads past this many.
        const MOST_PER_FILE: usize = 50;
        checker.faults.take().into_iter().take(MOST_PER_FILE).map(|fault| source.report(fault)).collect()
    }

    /// Text is merged key by key, so a mod can reword one line.
    fn parse_text(&mut self) -> BTreeMap<String, String> {
        let files = self.read_from_every_mod("text");
        files.iter().filter_map(|(_, source)| self.keep(source.parse::<BTreeMap<_, _>>())).flatten().collect()
    }

    fn parse_file<T: DeserializeOwned>(&mut self, folder: &Folder, name: &str) -> Option<(T, Source)> {
        let source = self.keep(folder.read(Path::new(name)))?;
        Some((self.keep(source.parse())?, source))
    }

    fn read_from_every_mod(&mut self, kind: &str) -> Vec<(String, Source)> {
        self.mods.clone().iter().flat_map(|folder| self.read_all(folder, kind, "ron")).collect()
    }

    fn read_all(&mut self, folder: &Folder, kind: &str, extension: &str) -> Vec<(String, Source)> {
        let files = self.keep(folder.list(kind, extension)).unwrap_or_default();
        let read = |(id, path): (String, PathBuf)| {
            let source = self.keep(folder.read(&path));
            self.broken.extend(source.is_none().then(|| format!("{kind}/{id}")));
            Some((id, source?))
        };
        files.into_iter().filter_map(read).collect()
    }

    fn keep<T>(&mut self, result: Result<T, Box<Diagnostic>>) -> Option<T> {
        result.map_err(|diagnostic| self.diagnostics.push(*diagnostic)).ok()
    }
}
