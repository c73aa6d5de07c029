//! Splits RON into words, quoted texts and punctuation. It accepts any input, and allocates nothing.

use std::ops::Range;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Class {
    /// `(`, `[` or `{`.
    Open,
    /// `)`, `]` or `}`.
    Close,
    /// `,`.
    Comma,
    /// `:`.
    Colon,
    /// In quotes.
    Text,
    /// A name, a number, or anything else.
    Word,
    /// A text or a comment that runs to the end of the file.
    Unclosed,
}

/// One piece of RON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Token {
    /// What it is.
    pub class: Class,
    /// Its bytes.
    pub span: Range<usize>,
}

/// What [`tokens`] gives.
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    is_in_attribute: bool,
}

/// The tokens of a text, without space, comments or `#![…]` attributes.
pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0, is_in_attribute: false }
}

/// Whatever `ron` passes over.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let rest = &self.text[self.at..];
            let through = |end: char| rest.find(end).map_or(rest.len(), |at| at + 1);
            let closed =
                |class, length: Option<usize>| length.map_or((Some(Class::Unclosed), rest.len()), |n| (class, n));
            let (class, length) = match rest.as_bytes() {
                [] => return None,
                [b' ' | b'\t'..=b'\r', ..] => (None, 1),
                [b'(' | b'[' | b'{', ..] => (Some(Class::Open), 1),
                [b')' | b']' | b'}', ..] => (Some(Class::Close), 1),
                [b',', ..] => (Some(Class::Comma), 1),
                [b':', ..] => (Some(Class::Colon), 1),
                [b'/', b'/', ..] => (None, through('\n')),
                [b'/', b'*', ..] => closed(None, comment_length(rest.as_bytes())),
                [b'#', ..] if !self.is_in_attribute && rest[1..].trim_start_matches(is_space).starts_with('!') => {
                    (None, attribute_length(rest))
                }
                [b'"', ..] => closed(Some(Class::Text), text_length(rest.as_bytes())),
                [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
                    closed(Some(Class::Text), raw_text_length(rest))
                }
                [b'\'', b'\\', _, b'\'', ..] => (Some(Class::Word), 4),
                [b'\'', _, b'\'', ..] => (Some(Class::Word), 3),
                [0x80..=0xff, ..] if rest.starts_with(is_space) => (None, rest.ceil_char_boundary(1)),
                _ => (Some(Class::Word), word_length(rest)),
            };
            let span = self.at..self.at + length;
            self.at = span.end;
            if let Some(class) = class {
                return Some(Token { class, span });
            }
        }
    }
}

fn word_length(text: &str) -> usize {
    let ends = |character| {
        is_space(character) || matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/')
    };
    let first = text.ceil_char_boundary(1);
    text[first..].find(ends).map_or(text.len(), |at| at + first)
}

/// A text or a comment inside `#![…]` may hold a bracket of its own.
fn attribute_length(text: &str) -> usize {
    let mut inside = Tokens { text, at: 1, is_in_attribute: true };
    inside.find(|token| &text[token.span.clone()] == "]").map_or(text.len(), |token| token.span.end)
}

fn text_length(bytes: &[u8]) -> Option<usize> {
    let mut escaped = false;
    let closing = bytes[1..].iter().position(|&byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map(|at| at + 2)
}

/// `r#"…"#` ends at a quote with as many hashes as it began with.
fn raw_text_length(text: &str) -> Option<usize> {
    let opening = text.find('"')? + 1;
    let closing = format!("\"{}", &text[1..opening - 1]);
    text[opening..].find(&closing).map(|at| opening + at + closing.len())
}

/// Block comments nest.
fn comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        let (change, length) = match bytes[at..] {
            [] => return None,
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        (depth, at) = (depth + change, at + length);
    }
    Some(at)
}

/// What a quoted text says, or any other token as it stands.
pub fn unquoted(token: &str) -> std::borrow::Cow<'_, str> {
    match token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        _ if token.ends_with(['"', '#']) => ron::from_str::<String>(token).map_or(token.into(), Into::into),
        _ => token.into(),
    }
}
