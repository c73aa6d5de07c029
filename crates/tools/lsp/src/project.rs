//! One mod, with the base game and the other mods that it needs.

use farhaul_authoring::{Index, IndexedFile, Node, Thing, text_as_saved};
use farhaul_content::{ContentFile, Sources};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MANIFEST: &str = "mod.ron";
const BASE_ID: &str = "farhaul";

/// The text of each file that is open in the editor.
pub(crate) type Documents = BTreeMap<PathBuf, Arc<str>>;

pub(crate) fn text_of(path: &Path, documents: &Documents) -> Option<Arc<str>> {
    documents.get(path).cloned().or_else(|| text_as_saved(path))
}

fn manifest(folder: &Path, documents: &Documents) -> Option<Node> {
    text_of(&folder.join(MANIFEST), documents).map(|text| Node::parse(&text))
}

fn id_of(folder: &Path, documents: &Documents) -> Option<String> {
    let written = manifest(folder, documents)?.get("id").map(|id| id.unquoted().into_owned());
    // An installed zip is named for its mod.
    written.or_else(|| Some(folder.file_name()?.to_string_lossy().trim_end_matches(".zip").to_owned()))
}

/// The folder of the mod that a file is in.
pub(crate) fn root_of(path: &Path, documents: &Documents) -> Option<PathBuf> {
    let is_mod = |folder: &Path| folder.join(MANIFEST).is_file() || documents.contains_key(&folder.join(MANIFEST));
    // The base game's config/ is beside its assets/.
    let base =
        || Some(path.parent().filter(|it| it.ends_with("config"))?.with_file_name("assets")).filter(|it| is_mod(it));
    path.ancestors().skip(1).find(|folder| is_mod(folder)).map(Path::to_owned).or_else(base)
}

pub(crate) struct Project {
    pub root: PathBuf,
    /// Whether it is the base game itself.
    pub is_base: bool,
    /// With the text that is in the editor.
    pub sources: Sources,
    pub index: Index,
    /// Where the base game is, and the other mods that it needs.
    folders: Vec<Option<PathBuf>>,
}

impl Project {
    pub fn new(root: PathBuf, base: &Sources, documents: &Documents) -> Self {
        let is_base =
            root.ends_with("assets") && id_of(&root, documents).is_some_and(|id| id == BASE_ID || id == "assets");
        let is_base = is_base && root.with_file_name("config").is_dir();
        let sources =
            root.parent().filter(|_| is_base).map_or(base.clone(), |folder| base.clone().with_base(folder.into()));
        Self { root, is_base, sources, index: Index::default(), folders: Vec::new() }
    }

    /// Whether a file is the mod's own.
    pub fn has(&self, path: &Path) -> bool {
        path.starts_with(&self.root) || self.is_base && path.starts_with(self.root.with_file_name("config"))
    }

    /// Follows the editor's text, and what mod.ron needs. Those mods are looked for beside this one, and then in `installed`.
    pub fn follow(&mut self, documents: &Documents, installed: Option<&Path>) {
        let mut mods = Vec::from_iter((!self.is_base).then(|| self.root.clone()));
        for index in 0.. {
            let Some(folder) = mods.get(index) else { break };
            let needs =
                manifest(folder, documents).and_then(|manifest| manifest.get("needs").cloned()).unwrap_or_default();
            for id in needs.entries.iter().filter_map(|entry| entry.name()).filter(|id| id != BASE_ID) {
                let shelves = self.root.parent().into_iter().chain(installed).flat_map(Path::read_dir);
                let mut folders = shelves.flatten().flatten().map(|entry| entry.path());
                let found = folders.find(|folder| id_of(folder, documents).as_deref() == Some(&*id));
                mods.extend(found.filter(|folder| !mods.contains(folder)));
            }
        }
        mods.reverse();
        let drafts = documents.iter().map(|(path, text)| (path.clone(), Some(text.clone()))).collect();
        self.sources = self.sources.clone().with_mods(mods.clone()).with_drafts(drafts);
        self.folders = [None].into_iter().chain(mods.into_iter().map(Some)).collect();
    }

    /// Reads the files again, and finds the names in those that have changed.
    pub fn reindex(&mut self, documents: &Documents) {
        let known: BTreeMap<_, _> = self.index.files().iter().map(|file| (&file.path, file)).collect();
        let read =
            |file: ContentFile| {
                let text = text_of(&file.path, documents)?;
                let unchanged = known.get(&file.path).filter(|known| known.text == text).map(|known| Arc::clone(known));
                Some(unchanged.unwrap_or_else(|| {
                    IndexedFile::new(file.path.clone(), Thing::from(&file), file.is_patch, text).into()
                }))
            };
        let media = self.folders.iter().flatten().flat_map(|folder| self.sources.media_of(folder));
        let texts = self.folders.iter().flat_map(|folder| self.sources.files_of(folder.as_deref())).filter_map(read);
        self.index = media.map(|file| IndexedFile::of_media(&file).into()).chain(texts).collect();
    }

    pub fn file(&self, path: &Path) -> Option<&IndexedFile> {
        self.index.files().iter().find(|file| file.path == path).map(|file| &**file)
    }
}
