//! Finds the phrases that a finished text was made from, and makes it again from their translations.

use crate::Phrasebook;
use std::collections::HashMap;

/// Letters of its own that a source needs before a text that fits it is taken to have come from it.
const TELLING_LETTERS: usize = 4;
/// What programs put between texts that they join. The first of each pair stays with the text before it.
const JOINTS: [(&str, &str); 11] = [
    ("", "\n"),
    ("", "  "),
    ("", " · "),
    ("", " → "),
    (".", " "),
    ("!", " "),
    ("?", " "),
    ("", " ("),
    ("", " ×"),
    ("", ": "),
    ("", ", "),
];
/// Joints of each sort that are tried in one piece.
const MOST_JOINTS: usize = 6;
/// Pieces of one text that are looked into, so that none can take long.
const MOST_PIECES: usize = 200;

pub(crate) fn retell(book: &Phrasebook, text: &str) -> String {
    Retelling { book, pieces: HashMap::new() }.piece(text).text
}

/// A piece of a text, as far as it could be translated.
#[derive(Clone)]
struct Told {
    text: String,
    /// Bytes of the piece that no phrase accounts for.
    unknown: usize,
}

struct Retelling<'a> {
    book: &'a Phrasebook,
    pieces: HashMap<&'a str, Told>,
}

impl<'a> Retelling<'a> {
    fn piece(&mut self, text: &'a str) -> Told {
        if let Some(text) = self.book.plain(text) {
            return Told { text, unknown: 0 };
        }
        if let Some(known) = self.pieces.get(text) {
            return known.clone();
        }
        let mut best = Told { text: text.into(), unknown: text.len() };
        if self.pieces.len() >= MOST_PIECES || text.is_empty() {
            return best;
        }
        // This also ends the search through a source that is nothing but a blank.
        self.pieces.insert(text, best.clone());
        for way in [Self::filled, Self::joined, Self::framed] {
            if let Some(told) = (best.unknown > 0).then(|| way(self, text)).flatten() {
                best = if told.unknown < best.unknown { told } else { best };
            }
        }
        if !text.contains(char::is_alphabetic) {
            best.unknown = 0;
        }
        self.pieces.insert(text, best.clone());
        best
    }

    /// As a source with its blanks filled in.
    fn filled(&mut self, text: &'a str) -> Option<Told> {
        let book = self.book;
        let is_known = |value: &str| !value.contains(char::is_alphabetic) || book.plain(value).is_some();
        let mut best: Option<(usize, Told)> = None;
        for (pattern, translation) in &book.patterns {
            let Some(filling) = pattern.fit(text, &is_known) else { continue };
            let values = Vec::from_iter(filling.into_iter().map(|(name, value)| (name, value, self.piece(value))));
            let (letters, unknown) = (pattern.letters(), values.iter().map(|(.., told)| told.unknown).sum());
            let is_better = best.as_ref().is_none_or(|(most, told)| (unknown, *most) < (told.unknown, letters));
            if is_better && (unknown == 0 || letters >= TELLING_LETTERS) {
                let value = |name: &str| {
                    let (_, source, told) = values.iter().find(|(blank, ..)| *blank == name)?;
                    Some((source.to_string(), told.text.clone()))
                };
                best = Some((letters, Told { text: book.fill_from(translation, value), unknown }));
            }
        }
        best.map(|(_, told)| told)
    }

    /// As two texts with a joint between them.
    fn joined(&mut self, text: &'a str) -> Option<Told> {
        let mut best: Option<Told> = None;
        for (stop, joint) in JOINTS {
            for (at, _) in text.match_indices(&format!("{stop}{joint}")).take(MOST_JOINTS) {
                let (before, after) = text.split_at(at + stop.len());
                let (before, after) = (self.piece(before), self.piece(&after[joint.len()..]));
                let unknown = before.unknown + after.unknown;
                if best.as_ref().is_none_or(|best| unknown < best.unknown) {
                    best = Some(Told { text: [&before.text, joint, &after.text].concat(), unknown });
                }
            }
        }
        best
    }

    /// As a text with signs round it, such as a bullet or quotation marks.
    fn framed(&mut self, text: &'a str) -> Option<Told> {
        let inside = text.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let opening = &text[..text.len() - inside.len()];
        let inside = inside.trim_end_matches(['”', ')', ' ']);
        let closing = &text[opening.len() + inside.len()..];
        let told = (inside.len() < text.len()).then(|| self.piece(inside))?;
        Some(Told { text: [opening, &told.text, closing].concat(), ..told })
    }
}
