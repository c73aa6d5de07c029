//! Gathers languages/, and warns of translations that would not show as their author meant.

use super::folder::{LANGUAGES, Role};
use super::memo::Parsed;
use super::package::Package;
use super::parallel::in_parallel;
use crate::catalog::Catalog;
use crate::check::Check;
use crate::diagnostic::Diagnostic;
use crate::limits::REPORTS_PER_FILE;
use crate::suggest::suggest;
use crate::syntax::Source;
use crate::value::Parser;
use crate::wording::{Wording, never_filled};
use farhaul_language::{Language, Line, Sheet, Translations, names_in};
use std::any::Any;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

impl Check for Sheet {}

pub(super) fn gather(
    wording: &Wording,
    catalog: &Catalog,
    packages: &[&Package],
    parsed: &mut Parsed,
    found: &mut Vec<Diagnostic>,
) -> Translations {
    let (Parser { type_id, from_text, .. }, mut translations) = (Parser::of::<Sheet>(), Translations::default());
    let sources = LazyCell::new(|| BTreeMap::from_iter(catalog.phrases().iter().map(|it| (it.key(), it.text()))));
    for package in packages {
        let files = Vec::from_iter(package.files(LANGUAGES).iter().filter_map(|it| Some((it, it.source.as_ref()?))));
        let sheets = in_parallel(&files, |(file, source)| {
            parsed.recall(type_id, file.hash).map_or_else(|| from_text(source), Ok)
        });
        let mut lacks_letters = false;
        for ((file, source), sheet) in files.into_iter().zip(sheets) {
            let Ok(sheet) = sheet.map_err(|error| found.push(error)) else { continue };
            parsed.remember(type_id, file.hash, sheet.clone());
            let Ok(sheet) = (sheet as Arc<dyn Any + Send + Sync>).downcast::<Sheet>() else { continue };
            let language = match file.id.split('/').next().unwrap_or_default().parse::<Language>() {
                Ok(language) => language,
                Err(cause) => {
                    let warning = Diagnostic::about(&source.path, format!("this is ignored: {cause}"), "rename it");
                    found.push(warning.owned_by(source.owner).into_warning());
                    continue;
                }
            };
            // A mod may change or remove what the base game's translations are of, and its author cannot mend those.
            if package.role != Role::Base {
                let doubts = sheet.lines().filter(|(_, line)| line.is_done()).filter_map(|(key, line)| {
                    let boxes = wording.missing_letters(&line.text, catalog).filter(|_| !lacks_letters);
                    lacks_letters |= boxes.is_some();
                    let boxes = boxes.map(|(message, help)| (message, help.into()));
                    Some((key, boxes.or_else(|| doubt(&language, key, line, &sources))?))
                });
                found.extend(report(source, doubts.take(REPORTS_PER_FILE).collect()));
            }
            translations.add(language, sheet, package.role != Role::Base);
        }
    }
    translations
}

/// A message and its advice.
type Doubt = (String, String);

fn doubt(language: &Language, key: &str, line: &Line, sources: &BTreeMap<&str, &str>) -> Option<Doubt> {
    // With its own `source` it may be for a mod that is not there, and is kept for when that is.
    let Some(source) = line.source.as_deref().or(sources.get(key).copied()) else {
        // There are more keys than a suggestion looks through.
        let opening = &key[..key.floor_char_boundary(key.find('/').unwrap_or(1))];
        let advice = suggest(key, sources.keys().copied().filter(|known| known.starts_with(opening)));
        let advice = advice.unwrap_or("`farhaul translate` writes every key".into());
        return Some((format!("the game has no text called `{key}`"), advice));
    };
    let left_out = || {
        let name = names_in(source).find(|name| names_in(&line.text).all(|used| used != *name))?;
        Some((format!("this leaves out `{{{name}}}`"), format!("the source is: {source}")))
    };
    let unclosed = || {
        let is_open = |piece: &&str| !piece.contains('}') && !source.contains(&format!("{{{piece}"));
        let piece = line.text.split('{').skip(1).find(is_open)?;
        Some((format!("`{{{piece}` is not closed"), "end it with `}`; inside a plural, the number is `#`".into()))
    };
    unclosed()
        .or_else(|| never_filled(source, &line.text))
        .or_else(left_out)
        .or_else(|| language.doubt_plurals(&line.text))
}

fn report(source: &Arc<Source>, doubts: Vec<(&str, Doubt)>) -> Vec<Diagnostic> {
    let Some(Ok(tree)) = (!doubts.is_empty()).then(|| source.tree()) else { return Vec::new() };
    let point = |(key, (message, help)): (&str, Doubt)| {
        let line = tree.get(key).unwrap_or(&tree);
        line.get("text").unwrap_or(line).error(message, help).into_warning()
    };
    doubts.into_iter().map(point).collect()
}
