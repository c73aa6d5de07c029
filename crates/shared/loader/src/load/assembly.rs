//! Builds a catalog from mods that are in order, and checks it, gathering every fault on the way.

use super::folder::{CONFIG, MANIFEST};
use super::layers::{Layers, Things};
use super::memo::{Inputs, Memo, hash};
use super::origin::Origin;
use super::package::Package;
use super::parallel::in_parallel;
use super::{attachments, languages, renamed, text};
use crate::catalog::{Catalog, Filed, Table};
use crate::check::{Broken, CheckedFile, check_file};
use crate::diagnostic::{Diagnostic, printable};
use crate::reads::watch;
use crate::schema::{ConfigFormat, KindFormat, Schema};
use crate::syntax::Source;
use crate::value::Value;
use farhaul_language::Phrase;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const KEPT: &str = "a mod has removed it, so it is not sold or generated, but it stays for whatever in the base game \
    names it. To be rid of it, patch or remove that too";
const REMOVED: &str = "a mod has removed it. Name something else here, or take it out of that mod's `remove`";

pub(super) struct Assembly<'a> {
    schema: &'a Schema,
    /// The base game comes first.
    packages: Vec<&'a Package>,
    /// Their ids.
    mods: BTreeSet<&'a str>,
    broken: Broken,
    inputs: Inputs,
    memo: &'a mut Memo,
    /// Whether what mods have removed of the base game can still be found by id, and whether there is any.
    keeps_removed: bool,
    has_removed: bool,
    /// Why some pictures, sounds and the like could not be used.
    refusals: Vec<(&'static str, attachments::Refusal)>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Assembly<'a> {
    /// The catalog can be trusted only if there is no error, here or in any of the mods' own diagnostics.
    ///
    /// A mod cannot patch what a later release adds to the base game, and that may name what the mod removes. So
    /// those things are kept for it, with one warning. A mod's own files get no such allowance.
    pub fn run(schema: &Schema, packages: Vec<&Package>, memo: &mut Memo) -> (Option<Catalog>, Vec<Diagnostic>) {
        let mut assemble = |keeps_removed| {
            let (broken, inputs, has_removed, refusals, diagnostics) = Default::default();
            let (mods, packages) = (packages.iter().map(|package| package.id.as_str()).collect(), packages.clone());
            let mut it = Assembly {
                schema,
                packages,
                mods,
                broken,
                inputs,
                memo,
                keeps_removed,
                has_removed,
                refusals,
                diagnostics,
            };
            let catalog = it.catalog();
            attachments::report(it.refusals, &mut it.diagnostics);
            (catalog, it.diagnostics, it.has_removed)
        };
        let (catalog, diagnostics, has_removed) = assemble(false);
        if !has_removed || !diagnostics.iter().any(Diagnostic::is_error) {
            return (catalog, diagnostics);
        }
        let (kept, mut remaining, _) = assemble(true);
        let uncured = BTreeSet::from_iter(remaining.iter().map(|it| (it.path.clone(), it.message.clone())));
        let is_cured = |it: &Diagnostic| it.is_error() && !uncured.contains(&(it.path.clone(), it.message.clone()));
        let (base, own): (Vec<_>, Vec<_>) = diagnostics.into_iter().filter(is_cured).partition(|it| it.owner == 0);
        let with_help = |help: &str, mut it: Diagnostic| {
            it.help = Some(help.into());
            it
        };
        remaining.extend(own.into_iter().map(|error| with_help(REMOVED, error)));
        remaining.extend(base.into_iter().take(1).map(|error| with_help(KEPT, error.into_warning())));
        (kept, remaining)
    }

    fn catalog(&mut self) -> Option<Catalog> {
        let schema = self.schema;
        let (things, tables): (Vec<_>, Vec<_>) = schema.kinds.iter().map(|kind| self.gather(kind)).unzip();
        let mut catalog = Catalog::new(tables, schema.wording.name_fields);
        catalog.text = text::merge(&schema.wording, &catalog, &self.packages, &mut self.diagnostics);
        self.inputs.shared = hash(&catalog.text);
        // All are read before any can end the load, so that each has its faults reported.
        let config: Vec<_> = schema.config.iter().map(|format| self.config(format)).collect();
        let config: Vec<_> = config.into_iter().collect::<Option<_>>()?;
        catalog.config = schema
            .config
            .iter()
            .zip(&config)
            .map(|(format, (value, _))| (format.id, format.is_moddable, value.clone()))
            .collect();
        for folder in &schema.plain_folders {
            catalog.plain_files.insert(folder.name, self.plain_files(folder.name));
        }

        let config = schema.config.iter().zip(&config);
        let config = config.filter_map(|(format, (value, origin))| Some((format.id, &**value, origin.as_ref()?)));
        self.check(&catalog, None, config);
        for (kind, things) in schema.kinds.iter().zip(&things) {
            self.check(&catalog, Some(kind), things.iter().map(|(id, (value, origin))| (&**id, &**value, origin)));
        }
        catalog.renamed = renamed::gather(schema, &self.packages, &things, &self.broken, &mut self.diagnostics);
        catalog.mod_words = self.mod_words(&catalog);
        catalog.translations =
            languages::gather(&schema.wording, &catalog, &self.packages, &mut self.memo.parsed, &mut self.diagnostics);
        Some(catalog)
    }

    /// The mods' names and descriptions, with a warning for each that would show as boxes.
    fn mod_words(&mut self, catalog: &Catalog) -> Vec<Phrase> {
        let mut phrases = Vec::new();
        for package in self.packages.iter().skip(1) {
            for (field, words) in package.words().filter(|(_, words)| !words.is_empty()) {
                let boxes = self.schema.wording.missing_letters(words, catalog);
                let boxes = boxes.map(|(message, help)| package.error_at(field, None, message, help));
                self.diagnostics.extend(boxes.map(Diagnostic::into_warning));
                phrases.push(Phrase::in_content(&format!("mods/{}.{field}", package.id), words, MANIFEST));
            }
        }
        phrases
    }

    /// Every thing of a kind that the mods add up to.
    fn gather(&mut self, kind: &KindFormat) -> (Things, Table) {
        let Self { packages, mods, memo, diagnostics, .. } = self;
        let Layers { mut things, broken, mut removed, refusals, .. } =
            Layers::of(kind.folder, None, kind.parser, packages, mods, &mut memo.parsed, diagnostics);
        let refusals = refusals.into_iter().chain(attachments::attach(kind, &mut things, &mut memo.parsed));
        self.refusals.extend(refusals.map(|refusal| (kind.noun, refusal)));
        self.broken.insert(kind.folder, broken);
        let mut table = (kind.table)(things.iter().map(|(id, (value, _))| (&**id, value.clone())).collect());
        let filed = |(value, origin): &(Arc<dyn Value>, Origin)| Filed {
            path: printable(&origin.file.path),
            source: origin.file.clone(),
            value: value.clone(),
        };
        table.files = things.iter().map(|(id, thing)| (id.clone(), filed(thing))).collect();
        removed.retain(|id, (_, origin)| origin.file.owner == 0 && !things.contains_key(id));
        self.has_removed |= !removed.is_empty();
        removed.retain(|_, _| self.keeps_removed);
        if !removed.is_empty() {
            table.keep((kind.table)(removed.iter().map(|(id, (value, _))| (&**id, value.clone())).collect()));
        }
        if kind.keeps_former_parts {
            table.former_parts = self.former_parts(kind, &things);
        }
        let files = things.iter().chain(&removed).map(|(id, (_, origin))| (id, origin.hash));
        self.inputs.add_kind(files, hash((&table.former_parts, removed.len())));
        (things, table)
    }

    fn former_parts(&self, kind: &KindFormat, things: &Things) -> BTreeSet<String> {
        let files = self.packages.iter().flat_map(|package| package.files(kind.folder)).filter(|file| !file.is_patch);
        let is_in_use = |id: &str, source| things.get(id).is_some_and(|(_, origin)| Arc::ptr_eq(&origin.file, source));
        let replaced = files.filter_map(|file| file.source.as_ref().filter(|source| !is_in_use(&file.id, source)));
        let mut parts = BTreeSet::new();
        for value in replaced.filter_map(|source| (kind.parser.from_text)(source).ok()) {
            parts.extend((kind.parts)(&*value).into_iter().map(String::from));
        }
        parts
    }

    fn plain_files(&self, folder: &str) -> BTreeMap<String, String> {
        let files = self.packages.first().into_iter().flat_map(|base| base.files(folder));
        files.filter_map(|file| Some((file.id.clone(), file.source.as_ref()?.text.clone()))).collect()
    }

    /// One file of config/, with the mods' patches.
    fn config(&mut self, format: &ConfigFormat) -> Option<(Arc<dyn Value>, Option<Origin>)> {
        let Self { packages, mods, memo, diagnostics, .. } = self;
        let mut layers =
            Layers::of(CONFIG, Some(format.id), format.parser, packages, mods, &mut memo.parsed, diagnostics);
        let (found, is_reported) = (layers.things.remove(format.id), !layers.broken.is_empty());
        if let Some((value, origin)) = found {
            self.inputs.shared = hash((self.inputs.shared, origin.hash));
            return Some((value, Some(origin)));
        }
        let name = format!("{}.ron", format.id);
        if !is_reported {
            let path = self.packages.first()?.root.with_file_name(CONFIG).join(&name);
            self.diagnostics.push(Diagnostic::about(path.display(), "this file is missing", "restore it"));
        }
        // The program's own copy stands in, so that the other files are still checked.
        let copy = Source::from_caller(&name, self.schema.embedded_config.get_file(&name)?.contents_utf8()?);
        Some(((format.parser.from_text)(&copy).ok()?, None))
    }

    /// Checks the things of a kind or, with none, the files of config/.
    fn check<'t>(
        &mut self,
        catalog: &Catalog,
        kind: Option<&KindFormat>,
        things: impl Iterator<Item = (&'t str, &'t dyn Value, &'t Origin)>,
    ) {
        let folder = kind.map_or(CONFIG, |kind| kind.folder);
        let placeholders = kind.map(|kind| kind.placeholders);
        let stamp = |id: &str, origin: &Origin| hash((id, origin.hash));
        let due: Vec<_> =
            things.filter(|(id, _, origin)| !self.memo.has_passed(stamp(id, origin), &self.inputs)).collect();
        let outcomes = in_parallel(&due, |&(id, value, _)| {
            let file = CheckedFile { folder, id, placeholders, wording: &self.schema.wording };
            watch(|| check_file(catalog, &self.broken, file, value))
        });
        // While anything is broken, checks give others the benefit of the doubt, so a pass proves nothing.
        let was_strict = self.broken.values().all(|ids| ids.is_empty());
        let spares_base = self.packages.len() > 1 && !kind.is_some_and(|kind| kind.always_warns);
        for ((id, _, origin), (faults, read)) in due.into_iter().zip(outcomes) {
            if faults.iter().any(|fault| !fault.is_warning) {
                self.broken.entry(folder).or_default().insert(id.to_owned());
            }
            // A mod that removes some of the base game leaves the rest with loose ends, which nobody can mend.
            let is_left_over = spares_base && origin.is_base_as_it_was();
            if !faults.is_empty() {
                let shown = faults.into_iter().filter(|fault| !(fault.is_warning && is_left_over));
                self.diagnostics.extend(origin.report(shown.collect()));
            } else if was_strict {
                self.memo.note_pass(stamp(id, origin), read, &self.inputs);
            }
        }
    }
}
