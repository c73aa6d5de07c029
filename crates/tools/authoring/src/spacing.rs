//! Puts an entry between brackets, or takes one out, in the layout that its neighbours have.

use crate::tree::{Bracket, Node};
use farhaul_loader::{Class, tokens};
use std::ops::Range;

const INDENT: &str = "    ";

/// Some bytes, and what takes their place.
pub(crate) type Splice = (Range<usize>, String);

fn line_end_in(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length)
}

/// The space that the line with this byte begins with.
fn indent(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn begins_its_line(text: &str, at: usize) -> bool {
    let start = line_start(text, at);
    start > 0 && start + indent(text, at).len() == at
}

/// The end of the comma after an entry, if it has one. `next` is where the next entry or the bracket is.
fn comma_after(text: &str, entry_end: usize, next: usize) -> Option<usize> {
    let between = text[entry_end..next].replace('\r', "\n");
    tokens(&between).next().filter(|token| token.class == Class::Comma).map(|comma| entry_end + comma.span.end)
}

fn start_of(node: &Node, index: usize) -> usize {
    node.entries.get(index).map_or(node.inside.end, |entry| entry.span().start)
}

/// `entry` has its key, if it needs one.
pub(crate) fn insertion(text: &str, node: &Node, index: usize, entry: &str) -> Vec<Splice> {
    let (index, newline) = (index.min(node.entries.len()), line_end_in(text));
    let put = |at: usize, words: String| (at..at, words);
    let Some(neighbour) = node.entries.get(index.saturating_sub(1)).map(|it| it.span()) else {
        return vec![first_entry(text, node, entry)];
    };
    let new_line = format!("{newline}{}", indent(text, neighbour.start));
    let has_lines = begins_its_line(text, neighbour.start);
    if index == 0 {
        return vec![put(neighbour.start, format!("{entry},{}", if has_lines { &new_line } else { " " }))];
    }
    let next = start_of(node, index);
    let comma = comma_after(text, neighbour.end, next);
    let end = line_end(text, comma.unwrap_or(neighbour.end));
    let rest = text[comma.unwrap_or(neighbour.end)..end].trim_start();
    if end > next || !(rest.is_empty() || rest.starts_with("//")) || !begins_its_line(text, start_of(node, 0)) {
        return vec![put(neighbour.end, format!(", {entry}"))];
    }
    match comma {
        Some(_) => vec![put(end, format!("{new_line}{entry},"))],
        None => vec![put(neighbour.end, ",".into()), put(end, format!("{new_line}{entry}"))],
    }
}

/// A list of records, or a record of lists, grows downward. Anything else stays on its line.
fn first_entry(text: &str, node: &Node, entry: &str) -> Splice {
    let (newline, outer, inside) = (line_end_in(text), indent(text, node.span.start), node.inside.clone());
    let end = inside.start + text[inside.clone()].trim_end().len();
    if text[inside.clone()].contains(['\n', '\r']) {
        return (end..end, format!("{newline}{outer}{INDENT}{entry},"));
    }
    let is_large = if node.bracket == Some(Bracket::Square) { entry.contains(':') } else { entry.ends_with("[]") };
    let before = text[line_start(text, node.span.start)..node.span.start].trim_start_matches('\u{feff}');
    match before.is_empty() || is_large && !before.contains(['(', '[', '{']) {
        true => (end..inside.end, format!("{newline}{outer}{INDENT}{entry},{newline}{outer}")),
        false => (end..end, entry.into()),
    }
}

/// Comments beside the entry stay.
pub(crate) fn removal(text: &str, node: &Node, index: usize) -> Vec<Splice> {
    let span = node.entries[index].span();
    let comma = comma_after(text, span.end, start_of(node, index + 1));
    let cut = |span: Range<usize>| (span, String::new());
    let end = match comma {
        Some(end) if text[span.end..end - 1].trim().is_empty() => end,
        Some(end) => return vec![cut(span), cut(end - 1..end)],
        None => span.end,
    };
    let (rest, earlier) = (&text[end..line_end(text, end)], index.checked_sub(1).map(|it| node.entries[it].span().end));
    let is_alone = |gap: &str| node.entries.len() == 1 && gap.trim().is_empty();
    if is_alone(&text[node.inside.start..span.start]) && is_alone(&text[end..node.inside.end]) {
        return vec![cut(node.inside.clone())];
    }
    if begins_its_line(text, span.start) && rest.trim().is_empty() {
        let start = line_start(text, span.start);
        return vec![cut(start - if text[..start].ends_with("\r\n") { 2 } else { 1 }..end + rest.len())];
    }
    match earlier {
        Some(earlier) if comma.is_none() && text[earlier..span.start].trim() == "," => vec![cut(earlier..end)],
        Some(_) if rest.trim().is_empty() => vec![cut(text[..span.start].trim_end_matches([' ', '\t']).len()..end)],
        _ => vec![cut(span.start..end + rest.len() - rest.trim_start().len())],
    }
}
