//! Lays a player's file over the defaults, one value at a time, so that a bad one costs only itself.

use super::merge::Merge;
use super::spelling_out::whole_tree;
use crate::catalog::Catalog;
use crate::check::first_error;
use crate::diagnostic::Diagnostic;
use crate::limits::{PATCH_CHANGES, REPORTS_PER_FILE};
use crate::syntax::{Bracket, Entry, Node, Source};
use crate::value::Record;
use std::collections::BTreeSet;

/// The defaults with a player's file laid over them, field by field. Reports call the file `name`.
///
/// A bad or unknown value is skipped, with a warning. If the file as a whole does not parse, the
/// value is the defaults and the one diagnostic [is an error](Diagnostic::is_error).
pub fn overlay<T: Record + Clone>(catalog: &Catalog, defaults: &T, name: &str, text: &str) -> (T, Vec<Diagnostic>) {
    let (mut value, mut warnings, mut seen) = (defaults.clone(), Vec::new(), BTreeSet::new());
    let file = match player_file(name, text) {
        Ok(file) => file,
        Err(error) => return (value, vec![error]),
    };
    for patch in single_values(&file).into_iter().take(PATCH_CHANGES) {
        match with_value(catalog, &value, &patch, &mut seen) {
            Ok(changed) => value = changed,
            Err(error) if warnings.len() < REPORTS_PER_FILE => warnings.push(error.into_warning()),
            Err(_) => break,
        }
    }
    (value, warnings)
}

fn with_value<T: Record>(
    catalog: &Catalog,
    value: &T,
    patch: &Node,
    seen: &mut BTreeSet<String>,
) -> Result<T, Diagnostic> {
    let (mut tree, mut merge) = (whole_tree(value)?, Merge { lists_replace: true, ..Merge::default() });
    merge.apply(&mut tree, patch)?;
    if let Some(again) = merge.changes.iter().find(|change| !seen.insert(change.path.clone())) {
        return Err(again.at.error(format!("`{}` is given twice", again.path.trim_end_matches('.')), "remove one"));
    }
    let changed: T = tree.parse()?;
    match first_error(catalog, &changed) {
        Some(fault) => Err(tree.locate(&fault.path).error(fault.message, fault.help)),
        None => Ok(changed),
    }
}

fn player_file(name: &str, text: &str) -> Result<Node, Diagnostic> {
    let text = Source::from_caller(name, text).text.clone();
    let file = Source::content(name.to_owned(), text, 0)?.tree()?;
    let has_fields = file.entries.is_empty() || file.entries.iter().any(|entry| entry.key.is_some());
    if file.bracket == Some(Bracket::Round) && has_fields {
        Ok(file)
    } else {
        Err(file.error("this should be fields in round brackets", "write them as (name: value)"))
    }
}

/// One patch for each value in a record or map, however deep it lies.
fn single_values(node: &Node) -> Vec<Node> {
    let holding = |entry: Entry| Node {
        source: node.source.clone(),
        span: node.span.clone(),
        word: node.word.clone(),
        bracket: node.bracket,
        entries: vec![entry],
    };
    let split = |entry: &Entry| {
        let Entry { key, value } = entry;
        // A choice stands or falls whole.
        let divides = value.word.is_empty() && (value.is_record() || value.bracket == Some(Bracket::Curly));
        let parts = if divides && !value.entries.is_empty() { single_values(value) } else { vec![value.clone()] };
        parts.into_iter().map(|value| holding(Entry { key: key.clone(), value })).collect::<Vec<_>>()
    };
    node.entries.iter().flat_map(split).collect()
}
