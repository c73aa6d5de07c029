//! Mods written for the occasion, and the base game's files.

use farhaul_authoring::{Draft, Node, Step, Thing, ValuePath};
use farhaul_content::{ContentFile, Sources};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// Its clones share what has been checked, which spares each test the base game's planets.
pub fn sources() -> Sources {
    static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::default);
    SOURCES.clone()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
}

pub fn base_files() -> Vec<ContentFile> {
    let files = sources().with_base(root().into()).files_of(None);
    assert!(files.len() > 500);
    files
}

/// `ships/dart`.
pub fn thing(name: &'static str) -> Thing {
    let (folder, id) = name.split_once('/').unwrap();
    Thing { folder, id: id.into() }
}

/// The way to every value inside another.
pub fn paths(node: &Node) -> Vec<ValuePath> {
    let entries = node.entries.iter().enumerate().flat_map(|(index, entry)| {
        let first = ValuePath::default().then(match &entry.key {
            Some(key) if node.bracket == Some(farhaul_authoring::Bracket::Curly) => Step::Key(key.to_string()),
            Some(key) => Step::Field(key.word.clone()),
            None => Step::Item(index),
        });
        [first.clone()].into_iter().chain(paths(&entry.value).into_iter().map(move |rest| first.join(&rest)))
    });
    entries.collect()
}

/// A folder that is removed when dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    /// A mod with these files.
    pub fn with_mod(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul-authoring-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let scratch = Self(std::env::temp_dir().join(name));
        [("mod.ron", r#"(name: "Test")"#)].iter().chain(files).for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(&path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    pub fn sources(&self) -> Sources {
        sources().with_mods(vec![self.0.clone()])
    }

    pub fn draft(&self) -> Draft {
        Draft::open(&self.0, sources()).unwrap()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
