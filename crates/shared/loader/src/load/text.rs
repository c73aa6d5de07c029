//! Merges text/ key by key, so that a mod can reword one line.

use super::folder::{Role, TEXT};
use super::layers::WHO_WINS;
use super::package::Package;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::limits::REPORTS_PER_FILE;
use crate::suggest::suggest_nearest;
use crate::syntax::{Entry, Source};
use crate::wording::{Wording, never_filled};
use std::collections::BTreeMap;

type Lines = BTreeMap<String, String>;

pub(super) fn merge(
    wording: &Wording,
    catalog: &Catalog,
    packages: &[&Package],
    diagnostics: &mut Vec<Diagnostic>,
) -> Lines {
    let (mut base, mut reworded) = (Lines::new(), Lines::new());
    let mut authors: BTreeMap<String, &Source> = BTreeMap::new();
    for package in packages {
        for source in package.files(TEXT).iter().filter_map(|file| file.source.as_ref()) {
            let Ok(lines) = source.parse::<Lines>().map_err(|error| diagnostics.push(error)) else { continue };
            if package.role == Role::Base {
                base.extend(lines);
                continue;
            }
            // With none of the base game's text, which has an error of its own, every key would look wrong.
            let entries = source.tree().ok().filter(|_| !base.is_empty()).map_or(Vec::new(), |tree| tree.entries);
            let warnings = entries.iter().filter_map(|entry| doubt(wording, catalog, entry, &base, &authors));
            diagnostics.extend(warnings.take(REPORTS_PER_FILE).map(Diagnostic::into_warning));
            authors.extend(lines.keys().map(|key| (key.clone(), &**source)));
            reworded.extend(lines);
        }
    }
    base.extend(reworded);
    base
}

/// Why a mod's line may not show as its author meant.
fn doubt(
    wording: &Wording,
    catalog: &Catalog,
    entry: &Entry,
    base: &Lines,
    authors: &BTreeMap<String, &Source>,
) -> Option<Diagnostic> {
    let (key, name, line) = (entry.key.as_ref()?, entry.name()?, entry.value.unquoted());
    let Some(original) = base.get(&*name) else {
        let advice = suggest_nearest(&name, base.keys().map(String::as_str))?;
        return Some(key.error(format!("the game has no text called `{name}`"), advice));
    };
    if let Some((message, help)) = never_filled(original, &line) {
        return Some(entry.value.error(message, help));
    }
    if let Some((message, help)) = wording.missing_letters(&line, catalog) {
        return Some(entry.value.error(message, help));
    }
    let other = authors.get(&*name)?;
    let report = |who, help: &str| key.error(format!("two {who} set `{name}`: this one, and {}", other.path), help);
    Some(match other.owner == key.source.owner {
        true => report("files", "keep it in one of them"),
        false => report("mods", WHO_WINS).overruling(other.owner, &name),
    })
}
