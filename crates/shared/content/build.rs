//! Copies assets/, config/ and the modding manual to where the crate embeds them from.
//!
//! Embedding the originals would make every edit to them rebuild the game. A development build reads
//! the checkout at run time instead. A release build watches them, and knows of no checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The manual is this page of docs/, and all that links lead to from it.
const FIRST_PAGE: &str = "modding.md";

/// The files of docs/ that a page links to or shows.
fn links(page: &str) -> impl Iterator<Item = &str> {
    let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#', ' ']).next());
    targets.filter(|target| !target.contains(':') && !target.contains(".."))
}

fn copy_manual(from: &Path, to: &Path, is_watched: bool) -> io::Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    let mut waiting = vec![PathBuf::from(FIRST_PAGE)];
    while let Some(file) = waiting.pop() {
        let (original, copy) = (from.join(&file), to.join(&file));
        // A dead link is for the tests to report.
        if copy.exists() || !original.is_file() {
            continue;
        }
        if is_watched {
            println!("cargo::rerun-if-changed={}", original.display());
        }
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(&original, copy)?;
        if file.extension().is_some_and(|extension| extension == "md") {
            waiting.extend(links(&fs::read_to_string(original)?).map(|link| file.with_file_name(link)));
        }
    }
    Ok(())
}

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
    Ok(copy_manual(Path::new("../../../docs"), &manual, env::var("PROFILE")? == "release")?)
}
