//! Mods written for the occasion, and assertions about what is reported.

use farhaul_content::{Content, Diagnostic, Id, Kind, Sources};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

pub const OUTLINE: &str = "outline: [(0, 9), (9, 0), (-9, 0)]";

/// Its clones share what has been checked, which spares each test the base game's planets.
pub fn sources() -> Sources {
    static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::default);
    SOURCES.clone()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
}

pub fn base() -> Content {
    sources().load().unwrap()
}

pub fn get<T: Kind>(content: &Content, id: &str) -> Arc<T> {
    content.get(&Id::<T>::new(id)).unwrap_or_else(|| panic!("there is no {} {id}", T::NOUN)).clone()
}

pub fn ship(rest: &str) -> String {
    format!("(\n  name: \"Æ\", {OUTLINE}, {rest}\n)")
}

/// A folder that is removed when dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul-content-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = std::env::temp_dir().join(name);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        files.iter().for_each(|(path, text)| scratch.write(path, text.replace('»', "")));
        scratch
    }

    /// A mod with these files.
    pub fn with_mod(files: &[(&str, &str)]) -> Self {
        Self::with_files(&[&[("mod.ron", r#"(name: "Test")"#)], files].concat())
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), bytes).unwrap();
    }

    /// With this as a named mod.
    pub fn sources(&self) -> Sources {
        together(&[self])
    }

    /// With this as the folder of installed mods.
    pub fn installed(&self) -> Sources {
        sources().with_installed(self.0.clone())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn together(mods: &[&Scratch]) -> Sources {
    sources().with_mods(mods.iter().map(|scratch| scratch.0.clone()).collect())
}

/// The content, which must have no warnings.
#[track_caller]
pub fn clean(sources: &Sources) -> Content {
    let content = sources.load().unwrap();
    assert!(content.warnings().is_empty(), "{}", content.warnings()[0]);
    content
}

#[track_caller]
pub fn only(found: &[Diagnostic], words: &str) -> Diagnostic {
    let shown: String = found.iter().map(|diagnostic| format!("\n{diagnostic}")).collect();
    assert!(found.len() == 1 && shown.contains(words), "not just one about {words:?}:{shown}");
    assert!(found[0].help.as_ref().is_some_and(|help| !help.is_empty()), "no fix:{shown}");
    found[0].clone()
}

#[track_caller]
pub fn only_error(sources: &Sources, words: &str) -> Diagnostic {
    let Err(found) = sources.load() else { panic!("it passed, with nothing about {words:?}") };
    only(&found.0, words)
}

#[track_caller]
pub fn only_warning(sources: &Sources, words: &str) -> Diagnostic {
    only(sources.load().unwrap().warnings(), words)
}

/// `»` in `marked` is where the diagnostic must point.
#[track_caller]
pub fn assert_points(found: &Diagnostic, path: &str, marked: &str) {
    let (before, _) = marked.split_once('»').unwrap();
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    assert!(
        Path::new(&found.path).ends_with(path) && (found.line, found.column) == place,
        "not at {place:?}:\n{found}"
    );
}

/// A mod with this one file must get one error, at the `»` and with these words.
#[track_caller]
pub fn assert_reported(path: &str, marked: &str, words: &str) {
    assert_points(&only_error(&Scratch::with_mod(&[(path, marked)]).sources(), words), path, marked);
}
