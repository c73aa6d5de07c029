//! Renames an id across a mod, and notes that in mod.ron so that saves follow.

use crate::cursor::Cursor;
use crate::fixes::edit_between;
use crate::positions::range;
use farhaul_authoring::{Change, IndexedFile, Names, Node, Step, Symbol, Thing, ValuePath, quoted};
use farhaul_content::{Dialogue, Kind, Mission, Planet, Scene, Station};
use lsp_types::{
    DocumentChangeOperation as Operation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
};
use lsp_types::{PrepareRenameResponse, RenameFile, ResourceOp, TextDocumentEdit, TextEdit, Url, WorkspaceEdit};
use std::path::Path;

/// The name at the cursor and the file that makes it, if it is the mod's to rename.
fn subject(at: Cursor<'_>) -> Result<(Symbol, &IndexedFile), String> {
    let (index, symbol) = (&at.project.index, at.symbol());
    let name = &symbol.name;
    let made = index.definitions(&symbol);
    let replaces = index.files().iter().any(|file| file.symbol() == symbol && !at.project.has(&file.path));
    match (&symbol.among, made.last()) {
        (Names::Flags | Names::Counters, _) => {
            Err(format!("saves hold `{name}` by that name, and could not follow a new one"))
        }
        (Names::Texts | Names::Things("" | "config" | "text"), _) => Err("the game looks for this by its name".into()),
        (_, None) => Err(format!("there is no `{name}` to rename")),
        _ if at.project.is_base => Err("the base game's ids stay, as mods and saves use them".into()),
        _ if replaces || made.iter().any(|(file, _)| !at.project.has(&file.path)) => {
            Err(format!("`{name}` belongs to the base game or to another mod"))
        }
        (_, Some(&(file, _))) => Ok((symbol, file)),
    }
}

pub(crate) fn prepare(at: Cursor) -> Result<PrepareRenameResponse, String> {
    let (symbol, _) = subject(at)?;
    let is_plain = |span: &std::ops::Range<usize>| at.file.text[span.clone()] == quoted(&symbol.name);
    let span = at.mention().map(|mention| mention.span.clone()).filter(is_plain);
    let span = span.map_or(at.offset..at.offset, |span| span.start + 1..span.end - 1);
    Ok(PrepareRenameResponse::RangeWithPlaceholder { range: range(&at.file.text, span), placeholder: symbol.name })
}

pub(crate) fn rename(at: Cursor, new: &str, moves_files: bool) -> Result<WorkspaceEdit, String> {
    let ((old, maker), index, new) = (subject(at)?, &at.project.index, new.trim().trim_matches('"'));
    Thing::check_id(new)?;
    let is_port = matches!(old.among, Names::Things(Station::FOLDER | Planet::FOLDER));
    let rivals = index.names(if is_port { &Names::Places } else { &old.among });
    if rivals.iter().any(|rival| rival.to_lowercase() == new.to_lowercase()) {
        return Err(format!("there is a `{new}` already"));
    }
    let uri = |path: &Path| Url::from_file_path(path).map_err(|()| format!("{} has no address", path.display()));
    let (mentions, mut operations) = (index.mentions_of(&old), Vec::new());
    let own = || index.files().iter().filter(|file| at.project.has(&file.path));
    for file in own() {
        let here = mentions.iter().filter(|(found, _)| found.path == file.path);
        let mut edits: Vec<_> =
            here.map(|(_, it)| TextEdit::new(range(&file.text, it.span.clone()), quoted(new))).collect();
        // A chosen place's name is written `{id}` in a mission's words.
        let blanks = file
            .text
            .match_indices(&format!("{{{}}}", old.name))
            .map(|(start, blank)| start + 1..start + blank.len() - 1)
            .collect::<Vec<_>>();
        edits.extend(
            blanks
                .into_iter()
                .filter(|_| old.among == Names::Places)
                .map(|it| TextEdit::new(range(&file.text, it), new.into())),
        );
        if let Some(prefix) = saved_as(&old, maker).filter(|_| file.thing == Thing::manifest()) {
            edits.push(edit_between(&file.text, &noted(&file.text, &prefix, &old.name, new)?));
        }
        if !edits.is_empty() {
            let text_document = OptionalVersionedTextDocumentIdentifier { uri: uri(&file.path)?, version: None };
            operations.push(Operation::Edit(TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(OneOf::Left).collect(),
            }));
        }
    }
    for file in own().filter(|file| file.symbol() == old) {
        if !moves_files {
            return Err("a thing's id is its file's name, and this editor does not let a server rename files".into());
        }
        let (patch, ending) = (if file.is_patch { ".patch" } else { "" }, file.path.extension().unwrap_or_default());
        let new_uri = uri(&file.path.with_file_name(format!("{new}{patch}.{}", ending.display())))?;
        let renaming = RenameFile { old_uri: uri(&file.path)?, new_uri, options: None, annotation_id: None };
        operations.push(Operation::Op(ResourceOp::Rename(renaming)));
    }
    Ok(WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() })
}

/// What comes before its name in `renamed`, if it is something that can be listed there.
fn saved_as(symbol: &Symbol, maker: &IndexedFile) -> Option<String> {
    match (&symbol.among, maker.thing.folder) {
        (Names::Things(folder), _) => Some(format!("{folder}/")),
        (Names::Parts(_), Mission::FOLDER | Dialogue::FOLDER)
        | (Names::Spots(_), Planet::FOLDER)
        | (Names::Places, Scene::FOLDER) => Some(format!("{}#", maker.thing)),
        _ => None,
    }
}

/// mod.ron with a rename listed. One that goes back to an earlier name takes that name's entry out.
fn noted(manifest: &str, prefix: &str, old: &str, new: &str) -> Result<String, String> {
    let entry = |name: &str| ValuePath::from("renamed").then(Step::Key(quoted(&format!("{prefix}{name}"))));
    if !Node::parse(manifest).has_keys() {
        return Err("mend mod.ron first, so that the new name can be noted there".into());
    }
    Change::Set(entry(old), quoted(new)).apply(&Change::Remove(entry(new)).apply(manifest)?)
}
