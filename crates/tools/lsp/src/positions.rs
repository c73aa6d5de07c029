//! Between a text's bytes, the loader's characters, and the protocol's UTF-16 units.

use lsp_types::{Position, Range};
use std::ops;

/// The bytes of each line, without its end. A line ends with CRLF, LF or CR.
fn lines(text: &str) -> impl Iterator<Item = ops::Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = text[start..].find(['\n', '\r']).map(|length| start + length);
        next = end.map(|end| end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        Some(start..end.unwrap_or(text.len()))
    })
}

pub(crate) fn position(text: &str, offset: usize) -> Position {
    let (line, bytes) = lines(text).enumerate().take_while(|(_, line)| line.start <= offset).last().unwrap_or_default();
    Position::new(line as u32, text[bytes.start..offset.min(bytes.end)].encode_utf16().count() as u32)
}

pub(crate) fn range(text: &str, span: ops::Range<usize>) -> Range {
    Range::new(position(text, span.start), position(text, span.end))
}

/// A position past the end of its line is at that end.
pub(crate) fn offset(text: &str, position: Position) -> usize {
    advance(text, position.line as usize, position.character as usize, char::len_utf16)
}

/// The same for a line and a character that are counted from 1, after any byte-order mark.
pub(crate) fn offset_of_character(text: &str, line: usize, column: usize) -> usize {
    advance(text, line - 1, column - 1 + usize::from(line == 1 && text.starts_with('\u{feff}')), |_| 1)
}

fn advance(text: &str, line: usize, mut units: usize, size: fn(char) -> usize) -> usize {
    let Some(line) = lines(text).nth(line) else { return text.len() };
    let is_reached =
        |&(_, letter): &(usize, char)| units.checked_sub(size(letter)).inspect(|left| units = *left).is_none();
    text[line.clone()].char_indices().find(is_reached).map_or(line.end, |(at, _)| line.start + at)
}
