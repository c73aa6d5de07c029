//! Slips that word processors, other languages and other number formats lead to.

use super::problem::Problem;
use super::tokens::{Class, tokens};
use std::ops::Range;

/// The cause and the cure of a zero byte.
pub(super) const NOT_TEXT: (&str, &str) =
    ("this is not text, or is UTF-16 without a byte-order mark", "save the file as UTF-8");

/// The first character outside quotes that has no place in RON.
pub(super) fn stray_character(text: &str) -> Option<Problem> {
    // After a lost quote, what is inside and what is outside have changed places.
    let trusted =
        tokens(text).take_while(|token| token.class != Class::Text || !text[token.span.clone()].contains('\n'));
    trusted.filter(|token| token.class == Class::Word).find_map(|word| {
        text[word.span.clone()].char_indices().find_map(|(offset, character)| {
            let (message, help) = match character {
                '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                    ("this is a curly quote", "use straight quotes: \"")
                }
                '\'' if offset == 0 => ("this is a single quote", "put text between double quotes: \""),
                '\u{a0}' | '\u{202f}' => ("this is a no-break space", "use an ordinary space"),
                '\u{2000}'..='\u{200d}' | '\u{3000}' | '\u{feff}' => ("this is an unusual space", "delete it"),
                '−' | '–' | '—' => ("this is a dash", "use the minus sign on the keyboard: -"),
                '\u{ff01}'..='\u{ff5e}' => ("this is a full-width character", "use the ordinary, narrow one"),
                '=' => ("`=` has no meaning here", "put a colon between a field and its value"),
                ';' => ("`;` has no meaning here", "put a comma between entries"),
                '#' if offset == 0 => ("`#` has no meaning here", "put a colour in quotes, and // before a comment"),
                '\0' => NOT_TEXT,
                _ if character.is_control() => ("this is a control character", "delete it"),
                _ => return None,
            };
            let start = word.span.start + offset;
            Some(Problem::new(start..start + character.len_utf8(), message, help))
        })
    })
}

/// A number such as `0,98` that touches the byte `at`.
pub(super) fn decimal_comma(text: &str, at: usize) -> Option<Problem> {
    let is_part = |character: char| character.is_ascii_digit() || character == ',';
    let run = text[..at].trim_end_matches(is_part).len()..text.len() - text[at..].trim_start_matches(is_part).len();
    let (whole, fraction) = text[run.clone()].trim_end_matches(',').split_once(',')?;
    (!whole.is_empty() && !fraction.contains(',')).then(|| {
        let help = format!("write decimals with a point, as {whole}.{fraction}, and thousands with nothing between");
        Problem::new(run.start..run.start + whole.len() + 1 + fraction.len(), "this number has a comma in it", help)
    })
}

/// About a text that runs on past where its author meant it to end.
pub(super) fn unclosed_text(text: &str, span: Range<usize>) -> Problem {
    let first_line = text[span.clone()].lines().next().unwrap_or_default();
    match first_line.rfind(['“', '”']) {
        Some(at) => {
            let start = span.start + at;
            Problem::new(start..start + '”'.len_utf8(), "this is a curly quote", "use straight quotes: \"")
        }
        None => Problem::new(span, "this text has no closing quote", "end it with \""),
    }
}
