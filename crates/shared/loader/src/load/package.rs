//! One mod, read into memory: its manifest and its files.

use super::attachments::{self, Attachment};
use super::folder::{Listed, Listing, Role, TOP, Use};
use super::memo::hash;
use super::parallel::in_parallel;
use crate::diagnostic::{Diagnostic, printable};
use crate::fault::Step;
use crate::limits::{FILE_BYTES, MEDIA_BYTES, MEGABYTE, MOD_BYTES, REPORTS_PER_FILE};
use crate::manifest::Manifest;
use crate::media::MediaFile;
use crate::mod_info::{ModInfo, ModState, Overlap};
use crate::schema::{Examples, Schema};
use crate::suggest::suggest;
use crate::syntax::{Node, Source};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) struct File {
    pub id: String,
    pub is_patch: bool,
    /// `None` if it could not be read, which has been reported.
    pub source: Option<Arc<Source>>,
    /// Of its folder and text.
    pub hash: u64,
}

pub(super) struct Package {
    pub schema: &'static Schema,
    /// Its place among all that were found, which [`Diagnostic::owner`] refers to.
    pub index: usize,
    pub id: String,
    pub root: PathBuf,
    pub role: Role,
    pub state: ModState,
    /// mod.ron, with where each of its values stands.
    manifest: Option<(Manifest, Node)>,
    files: BTreeMap<&'static str, Vec<File>>,
    attachments: Vec<Arc<Attachment>>,
    cover: Option<MediaFile>,
    /// What is wrong with it whatever other mods there are.
    pub diagnostics: Vec<Diagnostic>,
}

impl Package {
    pub fn read(index: usize, listing: Listing, switched_off: &[String]) -> Self {
        let Listing { schema, root, name, role, mut files, diagnostics, .. } = listing;
        // `.` has no name of its own.
        let named = if root.file_name().is_some() { root.clone() } else { root.canonicalize().unwrap_or_default() };
        let id = printable(&name.unwrap_or_else(|| named.file_name().unwrap_or_default().to_string_lossy().into()));
        let mut package = Self {
            schema,
            index,
            id,
            root,
            role,
            state: ModState::Loaded,
            manifest: None,
            files: BTreeMap::new(),
            attachments: Vec::new(),
            cover: None,
            diagnostics,
        };
        let cover = files.extract_if(.., |file| file.used_as == Use::Cover).last();
        package.cover = cover.and_then(|file| attachments::cover(&file, role, &mut package.diagnostics));
        let is_readable = files.iter().find(|file| file.folder == TOP).is_none_or(|file| package.read_manifest(file));
        if role == Role::Base {
            package.id = schema.base_id.into();
        }
        if role == Role::Installed && switched_off.contains(&package.id) {
            package.state = ModState::SwitchedOff;
        } else if is_readable {
            package.read_files(files);
        }
        package.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.owner = index);
        package
    }

    fn source(&self, file: &Listed) -> Result<Arc<Source>, Diagnostic> {
        let (path, text) = (file.path.display().to_string(), file.read()?);
        match self.schema.plain_folder(file.folder) {
            Some(_) => Ok(Arc::new(Source { path, text, owner: self.index })),
            None => Source::content(path, text, self.index),
        }
    }

    /// Returns whether the other files are in a format that this build reads.
    fn read_manifest(&mut self, file: &Listed) -> bool {
        let read = self.source(file).and_then(|source| Ok((source.parse::<Manifest>(), source.tree()?)));
        // A newer format may have fields that this build lacks, so its number is looked at first.
        let format = read.as_ref().ok().and_then(|(_, tree)| tree.get("format"));
        let newest = self.schema.newest_format;
        if let Some(node) = format
            && let Some(format) = node.word.parse().ok().filter(|format| !(1..=newest).contains(format))
        {
            let message = format!("this mod is in format {format}, and this game reads 1 to {newest}");
            self.diagnostics.push(node.error(message, "update the game"));
            return false;
        }
        match read.and_then(|(manifest, tree)| Ok((manifest?, tree))) {
            Ok((manifest, tree)) => {
                self.id = manifest.id.as_deref().map_or(self.id.clone(), printable);
                self.manifest = Some((manifest, tree));
                self.check_manifest();
            }
            Err(error) => self.diagnostics.push(error),
        }
        true
    }

    fn check_manifest(&mut self) {
        let mut found = Vec::new();
        if self.role != Role::Base && (self.id == self.schema.base_id || self.id.is_empty()) {
            let message = format!("a mod cannot have the id `{}`", self.id);
            found.push(self.error_at("id", None, message, "give it an `id` of its own in mod.ron"));
        }
        for (index, entry) in self.manifest().iter().flat_map(|manifest| manifest.remove.iter().enumerate()) {
            let help = match entry.split_once('/') {
                Some((folder, _)) if self.schema.kind_in(folder).is_some() => continue,
                Some((folder, _)) => suggest(folder, self.schema.folders()).unwrap_or_default(),
                None => {
                    let Examples { folder, id, .. } = self.schema.examples;
                    format!("write its folder and its id, as \"{folder}/{id}\"")
                }
            };
            if found.len() < REPORTS_PER_FILE {
                let message = format!("`{entry}` is in no folder of things");
                found.push(self.error_at("remove", Some(Step::Item(index)), message, help));
            }
        }
        self.diagnostics.extend(found);
    }

    /// What players read of mod.ron, by field.
    pub fn words(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.manifest().into_iter().flat_map(|it| [("name", &it.name), ("description", &it.description)])
    }

    fn read_files(&mut self, files: Vec<Listed>) {
        // A single file that is too large has a report of its own.
        let most = |file: &Listed| if file.used_as == Use::Text { FILE_BYTES } else { MEDIA_BYTES };
        let size = |file: &Listed| Some(file.stored.size(&file.path)).filter(|&size| size <= most(file));
        let sizes = if self.role == Role::Base { Vec::new() } else { in_parallel(&files, size) };
        if sizes.into_iter().flatten().sum::<u64>() > MOD_BYTES {
            let message = format!("this mod is larger than {} MB", MOD_BYTES / MEGABYTE);
            return self.diagnostics.push(Diagnostic::about(
                self.root.display(),
                message,
                "split it into several mods",
            ));
        }
        let (files, media): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.used_as == Use::Text);
        self.attachments = attachments::read(&media, &self.root, self.index, &mut self.diagnostics);
        let sources = in_parallel(&files, |file| {
            let source = self.source(file);
            (hash((file.folder, source.as_ref().ok().map(|source| &source.text))), source)
        });
        let mut seen = BTreeMap::new();
        for (file, (hash, source)) in files.iter().zip(sources) {
            let twin = *seen.entry((file.folder, file.id.to_lowercase(), file.is_patch)).or_insert(&file.path);
            if *twin != file.path {
                let message = format!("this has the same id as {}, or differs only in case", twin.display());
                let report = |message| Diagnostic::about(file.path.display(), message, "rename or remove one");
                // Subfolders used to be ignored, so a released mod may keep old copies of its files in one.
                self.diagnostics.push(match file.depth {
                    0 => report(message),
                    _ => report(format!("{message}, so it is ignored")).into_warning(),
                });
            } else if file.folder != TOP {
                let source = source.map_err(|error| self.diagnostics.push(error)).ok();
                let read = File { id: file.id.clone(), is_patch: file.is_patch, source, hash };
                self.files.entry(file.folder).or_default().push(read);
            }
        }
        // A mod may patch a file of its own.
        self.files.values_mut().for_each(|files| files.sort_by_key(|file| file.is_patch));
    }

    pub fn files(&self, folder: &str) -> &[File] {
        self.files.get(folder).map_or(&[], Vec::as_slice)
    }

    pub fn attachments(&self, folder: &str) -> impl Iterator<Item = &Arc<Attachment>> {
        self.attachments.iter().filter(move |attachment| attachment.folder == folder)
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref().map(|(manifest, _)| manifest)
    }

    /// An error that points at a field of mod.ron, or at an entry in it.
    pub fn error_at(&self, field: &str, entry: Option<Step>, message: String, help: impl Into<String>) -> Diagnostic {
        let path: Vec<Step> = [Step::Named(field.into())].into_iter().chain(entry).collect();
        match &self.manifest {
            Some((_, tree)) => tree.locate(&path).error(message, help),
            None => Diagnostic::about(self.root.display(), message, help.into()).owned_by(self.index),
        }
    }

    /// The same, at the key of a map's entry.
    pub fn error_at_key(&self, field: &str, key: &str, message: String, help: impl Into<String>) -> Diagnostic {
        let entries = self.manifest.iter().filter_map(|(_, tree)| tree.get(field)).flat_map(|map| &map.entries);
        match entries.filter_map(|entry| entry.key.as_ref()).find(|node| node.unquoted() == key) {
            Some(node) => node.error(message, help),
            None => self.error_at(field, None, message, help),
        }
    }

    /// `warnings` are those of all the `packages`.
    pub fn info(&self, packages: &[Package], warnings: &[Diagnostic]) -> ModInfo {
        let overlap = |warning: &Diagnostic| {
            let ((rival, what), wins) = (warning.rival.as_deref()?, warning.owner == self.index);
            let other = &packages[if wins { *rival } else { warning.owner }];
            (wins || *rival == self.index).then(|| Overlap { other: other.name(), what: what.clone(), wins })
        };
        let needs = self.manifest().into_iter().flat_map(|manifest| manifest.needs.clone());
        let text = |field: fn(&Manifest) -> &String| self.manifest().map(|manifest| printable(field(manifest)));
        ModInfo {
            id: self.id.clone(),
            name: self.name(),
            version: text(|manifest| &manifest.version).unwrap_or_default(),
            description: text(|manifest| &manifest.description).unwrap_or_default(),
            folder: self.root.clone(),
            installed: self.role == Role::Installed,
            state: self.state.clone(),
            needs: needs.filter(|(id, _)| *id != self.schema.base_id).collect(),
            cover: self.cover.clone(),
            warnings: warnings.iter().filter(|it| it.owner == self.index && it.rival.is_none()).cloned().collect(),
            overlaps: warnings.iter().filter_map(overlap).collect(),
        }
    }

    fn name(&self) -> String {
        self.manifest().map_or_else(|| self.id.clone(), |manifest| printable(&manifest.name))
    }
}
