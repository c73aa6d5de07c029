//! Words that will not show as they were written.

use crate::check::At;

/// How a warning about the font begins.
pub(crate) const NO_LETTER: &str = "the game's font has no";

/// Checks the placeholders of a text, given those that its field declares. False leaves that to the loader.
pub(crate) type TextCheck = fn(&str, &[&str], &At) -> bool;

/// What a game can show.
pub(crate) struct Wording {
    pub font_lacks: fn(char) -> bool,
    pub font_advice: &'static str,
    /// Fields whose text is a name for other content to use, and is never shown.
    pub name_fields: &'static [&'static str],
    pub text_check: TextCheck,
}

impl Wording {
    /// A message and its advice, if the font would show some of these words as boxes.
    pub fn missing_letters(&self, words: &str) -> Option<(String, &'static str)> {
        let mut letters = words.chars().filter(|letter| !letter.is_ascii() && !letter.is_whitespace());
        let missing = letters.find(|&letter| (self.font_lacks)(letter))?;
        Some((format!("{NO_LETTER} `{missing}`, so this shows as boxes"), self.font_advice))
    }
}

/// Each `{name}` in a line, with its braces.
pub(crate) fn placeholders(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_inclusive('}').filter(|piece| piece.ends_with('}')).filter_map(|piece| Some(&piece[piece.rfind('{')?..]))
}
