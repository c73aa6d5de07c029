//! Lays each mod's files of one kind over those before: removing, adding, replacing and patching.

use super::memo::{Parsed, hash};
use super::package::{File, Package};
use super::parallel::in_parallel;
use crate::Diagnostic;
use crate::check::{Fault, Step, suggest};
use crate::limits::REPORTS_PER_FILE;
use crate::patch::{Change, Merge, spell_out};
use crate::syntax::{Node, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) const WHO_WINS: &str = "the later mod wins; to choose which that is, use `after` or `before` in mod.ron";

/// The files that made one thing.
pub(super) struct Origin {
    pub file: Arc<Source>,
    /// Of the text of the file and of its patches.
    pub hash: u64,
    /// The file merged with its patches, if it has any.
    patched: Option<Box<Node>>,
    changes: Vec<Change>,
}

impl Origin {
    pub fn is_base_as_it_was(&self) -> bool {
        self.file.owner == 0 && self.patched.is_none()
    }

    /// Points each fault at the file, original or patch, that its value came from.
    pub fn report(&self, faults: Vec<Fault>) -> Vec<Diagnostic> {
        let tree = self.patched.as_deref().cloned().map_or_else(|| self.file.tree(), Ok);
        let report = |fault: Fault| {
            let is_warning = fault.is_warning;
            let report = match &tree {
                Ok(tree) => self.point_at(tree, fault),
                Err(_) => Diagnostic::about(&self.file.path, fault.message, fault.help).owned_by(self.file.owner),
            };
            if is_warning { report.into_warning() } else { report }
        };
        faults.into_iter().map(report).collect()
    }

    fn point_at(&self, tree: &Node, Fault { path, message, help, .. }: Fault) -> Diagnostic {
        let node = tree.locate(&path);
        if node.source.path == tree.source.path {
            return node.error(message, help);
        }
        // The base game is sound alone, and a modder cannot change its files.
        match self.nearest_change(&path).filter(|_| node.source.owner == 0) {
            Some(change) => {
                let Diagnostic { path, line, column, .. } = node.error("", "");
                change.at.error(message, format!("{help} (it shows at {path}:{line}:{column}, which this patches)"))
            }
            None => node.error(message, format!("{help} (the cause may be {}, which patches this)", tree.source.path)),
        }
    }

    /// The last of the changes that have most fields in common with a path.
    fn nearest_change(&self, path: &[Step]) -> Option<&Change> {
        let fields = path.iter().filter_map(|step| if let Step::Named(name) = step { Some(name) } else { None });
        let shared = |change: &&Change| change.path.split('.').zip(fields.clone()).take_while(|(a, b)| a == b).count();
        self.changes.iter().max_by_key(shared)
    }
}

/// The things of one kind, part of the way through the mods.
pub(super) struct Layers<'a, T> {
    folder: &'static str,
    pub things: BTreeMap<String, (Arc<T>, Origin)>,
    /// Ids whose file or patch did not parse.
    pub broken: BTreeSet<String>,
    removed: BTreeSet<String>,
    /// Each id in small letters, with how it is really spelled.
    spellings: BTreeMap<String, String>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a, T: Serialize + DeserializeOwned + Send + Sync + 'static> Layers<'a, T> {
    pub fn new(folder: &'static str, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        let (things, broken, removed, spellings) = Default::default();
        Self { folder, things, broken, removed, spellings, diagnostics }
    }

    /// Takes out what a mod's `remove` names.
    pub fn remove_for(&mut self, package: &Package) {
        let mut warnings = 0;
        for (index, entry) in package.manifest().iter().flat_map(|manifest| manifest.remove.iter().enumerate()) {
            let Some((_, id)) = entry.split_once('/').filter(|(folder, _)| *folder == self.folder) else { continue };
            let id = id.trim_end_matches(".ron");
            if id == "*" {
                self.removed.extend(std::mem::take(&mut self.things).into_keys());
            } else if self.things.remove(id).is_some() {
                self.removed.insert(id.to_owned());
            } else if !self.removed.contains(id) && !self.broken.contains(id) && warnings < REPORTS_PER_FILE {
                let (message, help) = (format!("there is no `{entry}` to remove"), self.nearest(id));
                self.diagnostics
                    .push(package.error_at("remove", Some(Step::Item(index)), message, help).into_warning());
                warnings += 1;
            }
        }
    }

    /// Lays the files in order, having parsed all the whole ones at once.
    pub fn lay<'f>(&mut self, files: impl IntoIterator<Item = &'f File>, parsed: &mut Parsed) {
        let files = Vec::from_iter(files);
        let values = in_parallel(&files, |file| {
            let source = file.source.as_ref().filter(|_| !file.is_patch)?;
            Some(parsed.recall::<T>(file.hash).map_or_else(|| source.parse().map(Arc::new), Ok))
        });
        for (file, value) in files.into_iter().zip(values) {
            if let Some(Ok(value)) = &value {
                parsed.remember(file.hash, value.clone());
            }
            let outcome = match (&file.source, value) {
                (Some(source), Some(value)) => self.define(file, source, value).map_err(Some),
                (Some(source), None) => self.patch(&file.id, source).map_err(Some),
                (None, _) => Err(None),
            };
            if let Err(error) = outcome {
                self.diagnostics.extend(error);
                self.broken.insert(file.id.clone());
                if !file.is_patch {
                    self.things.remove(&file.id);
                }
            }
        }
    }

    fn define(
        &mut self,
        file: &File,
        source: &Arc<Source>,
        value: Result<Arc<T>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let id = file.id.as_str();
        let about = |message, help: &str| Diagnostic::about(&source.path, message, help).owned_by(source.owner);
        if let Some(twin) =
            self.spellings.get(&id.to_lowercase()).filter(|twin| *twin != id && self.things.contains_key(*twin))
        {
            let help = format!("name the file `{twin}.ron` to replace that one, or something else to add one");
            return Err(about(format!("the id `{id}` differs only in case from `{twin}`"), &help));
        }
        let origin = Origin { file: source.clone(), hash: file.hash, patched: None, changes: Vec::new() };
        let replaced = self.things.insert(id.to_owned(), (value?, origin));
        self.spellings.insert(id.to_lowercase(), id.to_owned());
        let lost = replaced.map(|(_, old)| old.patched.map_or(old.file, |tree| tree.source));
        if let Some(lost) = lost.filter(|lost| lost.owner != 0) {
            self.diagnostics
                .push(about(format!("this replaces {}, from another mod", lost.path), WHO_WINS).into_warning());
        }
        Ok(())
    }

    fn patch(&mut self, id: &str, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let patch = source.tree()?;
        let Some((value, origin)) = self.things.get_mut(id) else {
            if self.removed.contains(id) {
                let message = format!("this patch does nothing, as a mod has removed `{}/{id}`", self.folder);
                self.diagnostics.push(patch.error(message, "use only one of the two mods").into_warning());
            } else if !self.broken.contains(id) {
                let help = format!("{} If another mod adds it, name that in `needs`", self.nearest(id));
                return Err(patch.error(format!("there is no `{}/{id}` to patch", self.folder), help));
            }
            return Ok(());
        };
        let mut tree = origin.patched.as_deref().cloned().map_or_else(|| origin.file.tree(), Ok)?;
        let mut merge = Merge::default();
        spell_out(&mut tree, &**value)?;
        merge.apply(&mut tree, &patch)?;
        *value = Arc::new(tree.parse()?);
        let clashes = merge.changes.iter().filter_map(|change| clash(change, &origin.changes));
        self.diagnostics.extend(merge.warnings.into_iter().chain(clashes).take(REPORTS_PER_FILE));
        origin.changes.extend(merge.changes);
        (origin.hash, origin.patched) = (hash((origin.hash, &source.text)), Some(Box::new(tree)));
        Ok(())
    }

    fn nearest(&self, id: &str) -> String {
        let advice = suggest(id, self.things.keys().map(String::as_str)).unwrap_or("check the folder".into());
        if advice.ends_with('?') { advice } else { advice + "." }
    }
}

/// A warning if this change undoes some of another mod's.
fn clash(change: &Change, earlier: &[Change]) -> Option<Diagnostic> {
    let undoes = |other: &&Change| {
        other.path.starts_with(&change.path) || !other.is_shared && change.path.starts_with(&other.path)
    };
    let mut others =
        earlier.iter().rev().filter(|other| !change.is_shared && other.at.source.owner != change.at.source.owner);
    let other = others.find(undoes)?;
    let message =
        format!("two mods set `{}`: this one, and {}", change.path.trim_end_matches('.'), other.at.source.path);
    Some(change.at.error(message, WHO_WINS).into_warning())
}
