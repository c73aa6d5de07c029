//! Content to test with.

use farhaul_content::{Content, Id, Sound};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::{env, fs, process};

pub static BASE: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&[]).unwrap()));

pub fn sound<'a>(content: &'a Content, id: &str) -> &'a Arc<Sound> {
    content.get(&Id::new(id)).unwrap()
}

/// A folder that is removed when this is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("farhaul-audio-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = env::temp_dir().join(name);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// The base game under a mod of these paths and texts, or what `check` says about them.
pub fn modded(files: &[(&str, &str)]) -> Result<Arc<Content>, String> {
    modded_with(files, &[])
}

/// As [`modded`], with files that are not text too.
pub fn modded_with(texts: &[(&str, &str)], media: &[(&str, &[u8])]) -> Result<Arc<Content>, String> {
    let scratch = Scratch::new();
    let texts = [("mod.ron", r#"(name: "Test", version: "1.0.0", format: 1)"#)].iter().chain(texts);
    for (path, bytes) in texts.map(|&(path, text)| (path, text.as_bytes())).chain(media.iter().copied()) {
        let path = scratch.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    Content::load(std::slice::from_ref(&scratch.0)).map(Arc::new).map_err(|faults| faults.to_string())
}
