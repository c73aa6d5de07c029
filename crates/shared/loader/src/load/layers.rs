//! Lays each mod's files of one kind over those before: removing, adding, replacing and patching.

use super::attachments::{self, Refusal};
use super::memo::{Parsed, hash};
use super::origin::Origin;
use super::package::{File, Package};
use super::parallel::in_parallel;
use crate::diagnostic::Diagnostic;
use crate::fault::Step;
use crate::limits::REPORTS_PER_FILE;
use crate::patch::{Change, Merge, Optional, Unsaid, spell_out};
use crate::suggest::suggest;
use crate::syntax::{Node, Source};
use crate::value::{Parser, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) const WHO_WINS: &str = "the later mod wins; to choose which that is, use `after` or `before` in mod.ron";

/// The things of one kind, by id.
pub(super) type Things = BTreeMap<String, (Arc<dyn Value>, Origin)>;

/// The things of one kind, part of the way through the mods.
pub(super) struct Layers<'a> {
    folder: &'static str,
    parser: Parser,
    pub things: Things,
    /// Ids whose file or patch did not parse.
    pub broken: BTreeSet<String>,
    pub removed: Things,
    /// Why some pictures, sounds and the like could not make a thing.
    pub refusals: Vec<Refusal>,
    /// Each id in small letters, with how it is really spelled.
    spellings: BTreeMap<String, String>,
    /// The ids of the mods that are being loaded.
    mods: &'a BTreeSet<&'a str>,
    /// Optional patches whose thing or mod has yet to come, with the id of each one's thing.
    waiting: Vec<(String, Node)>,
    pace: Pace,
    /// The things whose value is older than their patched tree, and what that tree leaves unsaid.
    unparsed: BTreeMap<String, Unsaid>,
    has_failed_patch: bool,
    diagnostics: Vec<Diagnostic>,
}

/// When a patched thing is parsed again.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    /// When it must be, so that a thousand patches of one thing do not take a thousand times as long each.
    AtTheEnd,
    /// After each patch, so that a faulty one is known and left out.
    EachPatch,
}

impl<'a> Layers<'a> {
    /// Lays every mod's files in a folder, or only those with one id.
    pub fn of(
        folder: &'static str,
        only: Option<&str>,
        parser: Parser,
        packages: &[&Package],
        mods: &'a BTreeSet<&'a str>,
        parsed: &mut Parsed,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut lay_all = |pace| {
            let (things, broken, removed, refusals, spellings, waiting, unparsed, has_failed_patch, diagnostics) =
                Default::default();
            let mut layers = Self {
                folder,
                parser,
                things,
                broken,
                removed,
                refusals,
                spellings,
                mods,
                waiting,
                pace,
                unparsed,
                has_failed_patch,
                diagnostics,
            };
            for package in packages {
                layers.remove_for(package);
                layers.refusals.extend(attachments::define(folder, parser, package, &mut layers.things));
                layers.lay(package.files(folder).iter().filter(|file| only.is_none_or(|id| file.id == id)), parsed);
                attachments::assign(folder, package, &mut layers.things, &mut layers.diagnostics);
            }
            layers.finish();
            layers
        };
        let mut layers =
            Some(lay_all(Pace::AtTheEnd)).filter(|it| !it.has_failed_patch).unwrap_or_else(|| lay_all(Pace::EachPatch));
        diagnostics.append(&mut layers.diagnostics);
        layers
    }

    fn finish(&mut self) {
        for (id, patch) in std::mem::take(&mut self.waiting) {
            if self.things.contains_key(&id)
                && let Err(error) = self.patch(&id, &patch)
            {
                self.diagnostics.push(error);
                self.broken.insert(id);
                self.has_failed_patch = true;
            }
        }
        for id in std::mem::take(&mut self.unparsed).into_keys() {
            if let Some((value, Origin { patched: Some(tree), .. })) = self.things.get_mut(&id) {
                match (self.parser.from_tree)(tree) {
                    Ok(parsed) => *value = parsed,
                    Err(_) => self.has_failed_patch = true,
                }
            }
        }
    }

    /// Takes out what a mod's `remove` names.
    fn remove_for(&mut self, package: &Package) {
        let mut warnings = 0;
        for (index, entry) in package.manifest().iter().flat_map(|manifest| manifest.remove.iter().enumerate()) {
            let Some((_, id)) = entry.split_once('/').filter(|(folder, _)| *folder == self.folder) else { continue };
            let id = id.trim_end_matches(".ron");
            if id == "*" {
                self.removed.append(&mut self.things);
            } else if let Some(thing) = self.things.remove(id) {
                self.removed.insert(id.to_owned(), thing);
            } else if !self.removed.contains_key(id) && !self.broken.contains(id) && warnings < REPORTS_PER_FILE {
                let (message, help) = (format!("there is no `{entry}` to remove"), self.nearest(id));
                self.diagnostics
                    .push(package.error_at("remove", Some(Step::Item(index)), message, help).into_warning());
                warnings += 1;
            }
        }
    }

    /// Lays the files in order, having parsed all the whole ones at once.
    fn lay<'f>(&mut self, files: impl IntoIterator<Item = &'f File>, parsed: &mut Parsed) {
        let files = Vec::from_iter(files);
        let Parser { type_id, from_text, .. } = self.parser;
        let values = in_parallel(&files, |file| {
            let source = file.source.as_ref().filter(|_| !file.is_patch)?;
            Some(parsed.recall(type_id, file.hash).map_or_else(|| from_text(source), Ok))
        });
        for (file, value) in files.into_iter().zip(values) {
            if let Some(Ok(value)) = &value {
                parsed.remember(type_id, file.hash, value.clone());
            }
            let outcome = match (&file.source, value) {
                (Some(source), Some(value)) => self.define(file, source, value).map_err(Some),
                (Some(source), None) => self.offer_patch(&file.id, source).map_err(Some),
                (None, _) => Err(None),
            };
            if let Err(error) = outcome {
                self.diagnostics.extend(error);
                self.broken.insert(file.id.clone());
                if file.is_patch {
                    self.has_failed_patch = true;
                } else {
                    self.things.remove(&file.id);
                }
            }
        }
    }

    fn define(
        &mut self,
        file: &File,
        source: &Arc<Source>,
        value: Result<Arc<dyn Value>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let id = file.id.as_str();
        let about = |message, help: &str| Diagnostic::about(&source.path, message, help).owned_by(source.owner);
        if let Some(twin) =
            self.spellings.get(&id.to_lowercase()).filter(|twin| *twin != id && self.things.contains_key(*twin))
        {
            let help = format!("name the file `{twin}.ron` to replace that one, or something else to add one");
            return Err(about(format!("the id `{id}` differs only in case from `{twin}`"), &help));
        }
        let origin = Origin::of(source.clone(), file.hash);
        let replaced = self.things.insert(id.to_owned(), (value?, origin));
        self.unparsed.remove(id);
        self.spellings.insert(id.to_lowercase(), id.to_owned());
        let lost = replaced.map(|(_, old)| old.patched.map_or(old.file, |tree| tree.source));
        if let Some(lost) = lost.filter(|lost| lost.owner != 0) {
            let warning = about(format!("this replaces {}, from another mod", lost.path), WHO_WINS);
            self.diagnostics.push(warning.overruling(lost.owner, &format!("{}/{id}", self.folder)));
        }
        Ok(())
    }

    fn offer_patch(&mut self, id: &str, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let mut patch = source.tree()?;
        match Optional::take_from(&mut patch)? {
            Optional::No => return self.patch(id, &patch),
            Optional::Yes if self.things.contains_key(id) => return self.patch(id, &patch),
            Optional::WithMod(other) if !self.mods.contains(other.as_str()) => {}
            // What it needs may come from a later mod.
            Optional::Yes | Optional::WithMod(_) => self.waiting.push((id.to_owned(), patch)),
        }
        Ok(())
    }

    fn patch(&mut self, id: &str, patch: &Node) -> Result<(), Diagnostic> {
        let Some((value, origin)) = self.things.get_mut(id) else {
            if self.removed.contains_key(id) {
                let message = format!("this patch does nothing, as a mod has removed `{}/{id}`", self.folder);
                self.diagnostics.push(patch.error(message, "use only one of the two mods").into_warning());
            } else if !self.broken.contains(id) {
                let help = format!(
                    "{} If another mod adds it, name that in `needs`, or write `optional: true` here",
                    self.nearest(id)
                );
                return Err(patch.error(format!("there is no `{}/{id}` to patch", self.folder), help));
            }
            return Ok(());
        };
        let is_quick = self.pace == Pace::AtTheEnd;
        let earlier = if is_quick { origin.patched.take() } else { origin.patched.clone() };
        let mut tree = earlier.map_or_else(|| origin.file.tree(), |tree| Ok(*tree))?;
        let mut merge = Merge::default();
        match self.unparsed.get(id) {
            None => spell_out(&mut tree, &**value)?,
            Some(unsaid) if unsaid.matters_to(patch) => {
                *value = (self.parser.from_tree)(&tree)?;
                spell_out(&mut tree, &**value)?;
            }
            Some(&unsaid) => merge.unsaid = unsaid,
        }
        merge.apply(&mut tree, patch)?;
        if is_quick {
            self.unparsed.insert(id.to_owned(), merge.unsaid);
        } else {
            *value = (self.parser.from_tree)(&tree)?;
        }
        let thing = format!("{}/{id}", self.folder);
        let clashes = merge.changes.iter().filter_map(|change| clash(&thing, change, &origin.changes));
        self.diagnostics.extend(merge.warnings.into_iter().chain(clashes).take(REPORTS_PER_FILE));
        origin.changes.extend(merge.changes);
        (origin.hash, origin.patched) = (hash((origin.hash, &patch.source.text)), Some(Box::new(tree)));
        Ok(())
    }

    fn nearest(&self, id: &str) -> String {
        let advice = suggest(id, self.things.keys().map(String::as_str)).unwrap_or("check the folder".into());
        if advice.ends_with('?') { advice } else { advice + "." }
    }
}

/// A warning if this change undoes some of another mod's.
fn clash(thing: &str, change: &Change, earlier: &[Change]) -> Option<Diagnostic> {
    let undoes = |other: &&Change| {
        other.path.starts_with(&change.path) || !other.is_shared && change.path.starts_with(&other.path)
    };
    let rivals = if change.is_shared { &[] } else { earlier };
    let mut others = rivals.iter().rev().filter(|other| other.at.source.owner != change.at.source.owner);
    let other = others.find(undoes)?;
    let field = change.path.trim_end_matches('.');
    let message = format!("two mods set `{field}`: this one, and {}", other.at.source.path);
    Some(change.at.error(message, WHO_WINS).overruling(other.at.source.owner, &format!("{thing}.{field}")))
}
