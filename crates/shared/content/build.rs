//! Copies assets/, config/ and the modding manual to where the crate embeds them from.
//!
//! Embedding the originals would make every edit to them rebuild the game. A development build reads
//! the checkout at run time instead. A release build watches them, and knows of no checkout.

use std::path::Path;
use std::{env, fs, io};

/// The modding manual, and the tutorial's pictures.
const PAGES: [&str; 11] = [
    "building",
    "by-hand",
    "content",
    "editor",
    "language-server",
    "modding",
    "planets",
    "rules",
    "space",
    "stations",
    "tutorial",
];
const PICTURES: [&str; 4] = ["mission", "planet", "scene", "station"];

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src");
    if env::var("PROFILE")? != "release" {
        let manifest = env::var("CARGO_MANIFEST_DIR")?;
        let checkout = Path::new(&manifest).ancestors().nth(3).ok_or("this crate is not in its checkout")?;
        println!("cargo::rustc-env=FARHAUL_CHECKOUT={}", checkout.display());
    }
    for folder in ["assets", "config"] {
        let (original, copy) = (Path::new("../../..").join(folder), Path::new(&env::var("OUT_DIR")?).join(folder));
        if env::var("PROFILE")? == "release" {
            println!("cargo::rerun-if-changed={}", original.display());
        }
        if copy.exists() {
            fs::remove_dir_all(&copy)?;
        }
        copy_folder(&original, &copy)?;
    }
    let manual = Path::new(&env::var("OUT_DIR")?).join("docs");
    fs::create_dir_all(manual.join("images"))?;
    let pages = PAGES.map(|page| format!("{page}.md"));
    for file in pages.into_iter().chain(PICTURES.map(|picture| format!("images/editor_{picture}.png"))) {
        let original = Path::new("../../../docs").join(&file);
        if env::var("PROFILE")? == "release" {
            println!("cargo::rerun-if-changed={}", original.display());
        }
        fs::copy(original, manual.join(file))?;
    }
    Ok(())
}
