//! From a line of a file to the value that is on it, and back.

use super::Draft;
use crate::path::{Step, ValuePath};
use crate::thing::Thing;
use crate::tree::Node;
use farhaul_content::Diagnostic;
use std::path::{Path, PathBuf};

/// Where a value is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quotation {
    /// The file.
    pub path: PathBuf,
    /// Its first line, from 1.
    pub line: usize,
    /// All of its lines.
    pub text: String,
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The byte at which each line starts. As in the loader, a line ends with CRLF, LF or CR.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(LINE_ENDS).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1))
}

impl Draft {
    /// The thing and the value that a diagnostic is about, if it is in one of the mod's files.
    pub fn locate(&self, fault: &Diagnostic) -> Option<(Thing, ValuePath)> {
        let file = self.files.values().find(|file| file.path == Path::new(&fault.path))?;
        let text = file.text.trim_start_matches('\u{feff}');
        let line = line_starts(text).take(fault.line).last()?;
        let offset = line + text[line..].chars().take(fault.column - 1).map(char::len_utf8).sum::<usize>();
        let path = match file.is_patch {
            true => self.merged(&file.thing).map(|merged| merged.path_from(offset)).unwrap_or_default(),
            false => Node::parse(text).path_to(offset),
        };
        Some((file.thing.clone(), path))
    }

    /// The lines that a value is written on, or those of the nearest round it that some file has.
    pub fn quote(&self, thing: &Thing, path: &ValuePath) -> Option<Quotation> {
        let merged = self.merged(thing).ok()?;
        let quotation = |path: &Path, text: &str, node: &Node| {
            let start = text[..node.span.start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
            let end = text[node.span.end..].find(LINE_ENDS).map_or(text.len(), |length| node.span.end + length);
            Quotation {
                path: path.into(),
                line: line_starts(&text[..start]).count(),
                text: text[start..end].replace("\r\n", "\n").replace('\r', "\n"),
            }
        };
        if let Some(((name, patch), offset)) = self.file_of(thing, true).zip(merged.source_of(path)) {
            let text = patch.text.trim_start_matches('\u{feff}');
            let tree = Node::parse(text);
            return Some(quotation(name, text, tree.at(&tree.indices_to(offset))?));
        }
        let under = || self.base_files.iter().find(|file| file.thing == *thing).map(|file| (&file.path, &**file));
        let (name, file) = self.file_of(thing, false).or_else(under)?;
        let tree = Node::parse(&file.text);
        let mut node = &tree;
        for (depth, step) in path.iter().enumerate() {
            // A patch may have moved an item along its list.
            let id = merged
                .tree
                .at(&path[..=depth])
                .and_then(|item| item.get("id"))
                .filter(|_| matches!(step, Step::Item(_)));
            let by_id = node
                .entries
                .iter()
                .map(|entry| &entry.value)
                .find(|item| item.get("id").zip(id).is_some_and(|(a, b)| a.means(b)));
            match by_id.filter(|_| !self.owns(thing)).or(node.at(&path[depth..=depth])) {
                Some(inner) => node = inner,
                None => break,
            }
        }
        Some(quotation(name, &file.text, node))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_ends_with_any_of_the_three_marks() {
        assert_eq!(Vec::from_iter(super::line_starts("a\r\nb\rc\n\nd")), [0, 3, 5, 7, 8]);
    }
}
