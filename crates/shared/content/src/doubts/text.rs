//! Words that will not show as they were written.

use crate::check::{At, Check, suggest};
use std::sync::LazyLock;
use ttf_parser::Face;

/// Fields whose text is a name for other content to use, and is never shown.
const UNSEEN: [&str; 4] = ["id", "openings", "goto", "spot"];
const NO_LETTER: &str = "the game's font has no";

/// What is filled in, in a field of a kind of content.
fn filled_in(folder: &str, field: &str) -> &'static [&'static str] {
    match (folder, field) {
        ("dialogues", "text") => &["{place}", "{remark}", "{rumour}"],
        ("contracts", "title" | "about" | "text") => &["{n}", "{cargo}", "{name}", "{from}", "{place}"],
        ("cultures", "text") => &["{place}", "{distance}"],
        _ => &[],
    }
}

/// Each `{name}` in a line, with its braces.
pub(crate) fn placeholders(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_inclusive('}').filter(|piece| piece.ends_with('}')).filter_map(|piece| Some(&piece[piece.rfind('{')?..]))
}

/// A message and its advice, if the font would show some of these words as boxes.
pub(crate) fn missing_letters(words: &str) -> Option<(String, &'static str)> {
    static FONT: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(ttf_inter::REGULAR, 0).ok());
    let mut letters = words.chars().filter(|letter| !letter.is_ascii() && !letter.is_whitespace());
    let missing = letters.find(|&letter| FONT.as_ref().is_some_and(|font| font.glyph_index(letter).is_none()))?;
    let message = format!("{NO_LETTER} `{missing}`, so this shows as boxes");
    Some((message, "it has Latin, Greek and Cyrillic letters, and common signs"))
}

impl Check for String {
    fn check(&self, at: &At) {
        if self.is_ascii() && !self.contains('{') || UNSEEN.contains(&at.name()) {
            return;
        }
        let known = filled_in(at.folder(), at.name());
        // Braces round anything but one word are just braces.
        let is_word =
            |used: &&str| used.len() > 2 && used[1..used.len() - 1].chars().all(|it| it.is_alphanumeric() || it == '_');
        for unknown in placeholders(self).filter(is_word).filter(|used| !known.contains(used)) {
            let help = suggest(unknown, known.iter().copied());
            let help = help.unwrap_or("write the words themselves: this text is shown as it stands".into());
            at.warn(format!("`{unknown}` is never filled in here"), help);
        }
        // A file in another script would have one for every line.
        if let Some((message, help)) = missing_letters(self).filter(|_| !at.has_warned(NO_LETTER)) {
            at.warn(message, help);
        }
    }
}
