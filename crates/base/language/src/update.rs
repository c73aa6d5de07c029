//! Writes a translator's files, keeping what they have done.

use crate::translations::Lines;
use crate::{Language, Line, Phrase, Sheet, Translations};
use std::collections::{BTreeMap, HashSet};

/// The file of the lines that the program asks for by key.
const INTERFACE: &str = "interface";
/// The file of translations that nothing has a use for now.
const UNUSED: &str = "unused";

/// A language's files, brought up to date.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Update {
    /// The RON of each file, by its name without `.ron`.
    pub files: BTreeMap<String, String>,
    /// Lines that have their translation.
    pub kept: usize,
    /// Lines that have none.
    pub new: usize,
    /// Lines whose source has changed since they were translated.
    pub changed: usize,
    /// Translations that nothing has a use for now, which are kept in a file of their own.
    pub unused: usize,
}

/// A line for every phrase. It has what the translator's `own` sheets say, or else what the `others` do.
pub fn update(language: &Language, phrases: &[Phrase], own: &[Sheet], others: &Translations) -> Update {
    let (own_lines, other_lines) = (Lines::of(own.iter().flat_map(Sheet::lines)), others.lines(language));
    let (mut update, mut bodies, mut used) = (Update::default(), BTreeMap::<&str, String>::new(), HashSet::new());
    let (sources, mut last_file) = (HashSet::from_iter(phrases.iter().map(Phrase::text)), None);
    for phrase in phrases {
        let mut line = line_for(phrase, &own_lines, &sources);
        if line.text.is_empty() {
            line.text = other_lines.text_for(phrase).unwrap_or_default().into();
        }
        let (count, mark) = match &line {
            Line { was: Some(_), .. } => (&mut update.changed, " // CHANGED"),
            Line { text, .. } if text.is_empty() => (&mut update.new, " // NEW"),
            _ => (&mut update.kept, ""),
        };
        *count += 1;
        let body = bodies.entry(phrase.key().split_once('/').map_or(INTERFACE, |(folder, _)| folder)).or_default();
        let file = phrase.file().unwrap_or_else(|| phrase.key().split('.').next().unwrap_or_default());
        if last_file.replace(file) != Some(file) {
            *body += &format!("\n    // {}\n", file.replace(char::is_control, " "));
        }
        write_line(body, phrase.key(), &line, mark);
        used.insert(line.text);
    }
    for (key, line) in BTreeMap::from_iter(own.iter().flat_map(Sheet::lines)) {
        if !line.text.is_empty() && !used.contains(&line.text) {
            write_line(bodies.entry(UNUSED).or_default(), key, line, "");
            update.unused += 1;
        }
    }
    let heading = format!(
        "// Write each `text`. NEW has none yet. CHANGED has one for what `was` there: mend it, and delete `was`.\n\
         // Keep every {{name}}. Where a number changes the words, write {}, with # for the number.\n",
        language.plural_example()
    );
    update.files = bodies.into_iter().map(|(name, body)| (name.into(), format!("{heading}{{{body}}}\n"))).collect();
    update
}

/// `sources` are all the texts that the game has now.
fn line_for(phrase: &Phrase, own: &Lines, sources: &HashSet<&str>) -> Line {
    let source = Some(phrase.text().to_owned());
    if let Some(text) = own.text_for(phrase) {
        return Line { source, was: None, text: text.into() };
    }
    let translated = |line: &Line| line.was.clone().or(line.source.clone());
    // A text in a list that has only moved to another number has taken its translation along.
    let has_moved = |line: &Line| {
        line.is_done() && phrase.file().is_some() && line.source.as_deref().is_some_and(|old| sources.contains(old))
    };
    match own.under(phrase).rfind(|line| !has_moved(line)) {
        Some(old) => Line { was: translated(old).filter(|was| was != phrase.text()), source, text: old.text.clone() },
        None => Line { source, ..Line::default() },
    }
}

fn write_line(body: &mut String, key: &str, line: &Line, mark: &str) {
    let quoted = |text: &str| ron::to_string(text).unwrap_or_default().replace("\\'", "'");
    *body += &format!("    {}: ({mark}\n", quoted(key));
    for (field, text) in [("source", line.source.as_ref()), ("was", line.was.as_ref()), ("text", Some(&line.text))] {
        body.extend(text.map(|text| format!("        {field}: {},\n", quoted(text))));
    }
    *body += "    ),\n";
}
