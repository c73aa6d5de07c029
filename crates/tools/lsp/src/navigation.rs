//! Where a name is made, and where it is used.

use crate::cursor::Cursor;
use crate::positions::range;
use farhaul_authoring::{IndexedFile, Names};
use lsp_types::{Location, Url};
use std::ops::Range;

fn location((file, span): (&IndexedFile, Range<usize>)) -> Option<Location> {
    Some(Location::new(Url::from_file_path(&file.path).ok()?, range(&file.text, span)))
}

/// Anywhere in a patch but on a name, it is the thing that is patched.
pub(crate) fn definitions(at: Cursor) -> Vec<Location> {
    let is_asked = at.mention().is_some() || at.file.is_patch;
    at.project.index.definitions(&at.symbol()).into_iter().filter(|_| is_asked).filter_map(location).collect()
}

/// A patch of a thing counts as a use of it.
pub(crate) fn references(at: Cursor, with_definition: bool) -> Vec<Location> {
    let (index, symbol) = (&at.project.index, at.symbol());
    let files = index.files().iter().filter(|file| file.symbol() == symbol && (file.is_patch || with_definition));
    // Setting a flag is as much a use as reading it.
    let with_definition = with_definition || matches!(symbol.among, Names::Flags | Names::Counters);
    let mentions =
        index.mentions_of(&symbol).into_iter().filter(|(_, mention)| with_definition || !mention.is_definition);
    let places = files.map(|file| (&**file, 0..0)).chain(mentions.map(|(file, mention)| (file, mention.span.clone())));
    places.filter_map(location).collect()
}
