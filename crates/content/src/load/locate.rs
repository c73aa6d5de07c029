//! Finds a value in RON text that has already parsed, so that a fault in its meaning can point at it.

use crate::check::Step;
use std::ops::Range;

type Token = Range<usize>;

/// The bytes of the value at `path`, or of the nearest enclosing value that the file spells out.
pub(super) fn locate(text: &str, path: &[Step]) -> Range<usize> {
    let tokens = tokens(text);
    let mut value = tokens.as_slice();
    for &step in path {
        match enter(text, value, step) {
            Some(inner) => value = inner,
            None => break,
        }
    }
    value.first().zip(value.last()).map_or(0..0, |(first, last)| first.start..last.end)
}

fn enter<'a>(text: &str, value: &'a [Token], step: Step) -> Option<&'a [Token]> {
    let word = |token: &Token| &text[token.clone()];
    let open = value.iter().position(|token| matches!(word(token), "(" | "[" | "{"))?;
    let mut depth = 0;
    let mut entries = value.get(open + 1..value.len() - 1)?.split(|token| {
        depth += match word(token) {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        };
        depth == 0 && word(token) == ","
    });
    match step {
        _ if word(&value[0]) == "Some" => enter(text, entries.next()?, step),
        Step::Item(index) => entries.nth(index).filter(|entry| !entry.is_empty()),
        Step::Field(name) => entries.find(|entry| entry.len() > 2 && word(&entry[0]) == name).map(|entry| &entry[2..]),
    }
}

/// Words, strings and punctuation, without space, comments or `#![…]` attributes.
fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let hashes = rest.strip_prefix('r').map(|raw| raw.len() - raw.trim_start_matches('#').len());
        let (length, kept) = match first {
            _ if first.is_whitespace() => (first.len_utf8(), false),
            _ if rest.starts_with("//") => (through("\n", 0), false),
            _ if rest.starts_with("/*") => (block_comment_length(rest), false),
            '#' => (through("]", 0), false),
            '"' => (string_length(rest), true),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' => (1, true),
            _ => match hashes.filter(|hashes| rest[1 + hashes..].starts_with('"')) {
                Some(hashes) => (through(&format!("\"{}", "#".repeat(hashes)), hashes + 2), true),
                None => {
                    let end = rest.find(|c: char| c.is_whitespace() || "()[]{},:/".contains(c));
                    (end.unwrap_or(rest.len()).max(first.len_utf8()), true)
                }
            },
        };
        tokens.extend(kept.then_some(start..start + length));
        start += length;
    }
    tokens
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let closing = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map_or(text.len(), |at| at + 2)
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        let (change, length) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        (depth, at) = (depth + change, at + length);
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;
    use Step::{Field, Item};

    #[test]
    fn it_is_not_misled_by_strings_comments_or_wrappers() {
        let text = r##"#![enable(implicit_some)] Ship(
            name: "a: (\"b, ", // a: 1,
            note: r#"" a: ["#, /* a: /* 2 */ , */
            a: Some([(b: 1), Rect(c: (b: 2), b: -3.5e2,)]),
        )"##;
        assert_eq!(&text[locate(text, &[Field("a"), Item(1), Field("b")])], "-3.5e2");
        assert_eq!(&text[locate(text, &[Field("a"), Item(0), Field("absent")])], "(b: 1)");
    }
}
