//! Words that will not show as they were written.

use crate::catalog::Catalog;
use crate::check::At;
use crate::suggest::suggest;
use farhaul_language::names_in;

/// How a warning about the font begins.
pub(crate) const NO_LETTER: &str = "no font has";

/// Checks the placeholders of a text, given those that its field declares. False leaves that to the loader.
pub(crate) type TextCheck = fn(&str, &[&str], &At) -> bool;

/// What a game can show.
pub(crate) struct Wording {
    pub font_lacks: fn(char) -> bool,
    /// Whether one of the content's own fonts, or of the system's, has a letter that the game's font lacks.
    pub other_font_has: fn(char, &Catalog) -> bool,
    pub font_advice: &'static str,
    /// Fields whose text is a name for other content to use, and is never shown.
    pub name_fields: &'static [&'static str],
    pub text_check: TextCheck,
}

impl Wording {
    /// A message and its advice, if the fonts would show some of these words as boxes.
    pub fn missing_letters(&self, words: &str, catalog: &Catalog) -> Option<(String, &'static str)> {
        let mut letters = words.chars().filter(|letter| !letter.is_ascii() && !letter.is_whitespace());
        let missing = letters.find(|&letter| (self.font_lacks)(letter) && !(self.other_font_has)(letter, catalog))?;
        Some((format!("{NO_LETTER} `{missing}`, so this shows as boxes"), self.font_advice))
    }
}

/// Each `{name}` in a line, with its braces.
pub(crate) fn placeholders(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_inclusive('}').filter(|piece| piece.ends_with('}')).filter_map(|piece| Some(&piece[piece.rfind('{')?..]))
}

/// A message and its advice, if a line asks for a value that the line which it stands for does not have.
pub(crate) fn never_filled(original: &str, line: &str) -> Option<(String, String)> {
    let known = Vec::from_iter(names_in(original).map(|name| format!("{{{name}}}")));
    let unknown = names_in(line).map(|name| format!("{{{name}}}")).find(|name| !known.contains(name))?;
    let advice = suggest(&unknown, known.iter().map(String::as_str)).unwrap_or("remove it: this line has none".into());
    Some((format!("`{unknown}` is never filled in here"), advice))
}
