//! The commands that work on content without playing it.

use super::common::{Outcome, load};
use farhaul_audio::write_wavs;
use farhaul_content::{Content, Planet, Scene, Ship, Sources, Station, export_base, write_new_mod};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) fn check(mods: Vec<PathBuf>) -> Outcome {
    let content = load(&Sources::default().with_mods(mods))?;
    let (ships, stations) = (content.all::<Ship>().count(), content.all::<Station>().count());
    let (planets, scenes) = (content.all::<Planet>().count(), content.all::<Scene>().count());
    Ok(writeln!(io::stdout(), "ok: {ships} ships, {stations} stations, {planets} planets, {scenes} scenes")?)
}

/// A word as a shell must be given it.
fn quoted(word: &str) -> String {
    match word {
        _ if word.chars().all(|letter| letter.is_alphanumeric() || "/._-:".contains(letter)) => word.into(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

pub(super) fn new_mod(folder: &Path) -> Outcome {
    let made = write_new_mod(folder)?;
    let program = std::env::args_os().next().map_or("farhaul".into(), |program| quoted(&program.to_string_lossy()));
    let mut out = io::stdout().lock();
    made.files.iter().try_for_each(|file| writeln!(out, "wrote {}", file.display()))?;
    let folder = quoted(&folder.to_string_lossy());
    Ok(writeln!(
        out,
        "\nPlay it, and edit its files while it runs:\n  {program} --mod {folder} --scene {}",
        made.scene
    )?)
}

pub(super) fn export(folder: &Path) -> Outcome {
    Ok(writeln!(io::stdout(), "wrote {} files in {}", export_base(folder)?.len(), folder.display())?)
}

pub(super) fn sounds(folder: &Path, mods: Vec<PathBuf>) -> Outcome {
    let files = write_wavs(&load(&Sources::default().with_mods(mods))?, folder)?;
    Ok(writeln!(io::stdout(), "wrote {} files in {}", files.len(), folder.display())?)
}

pub(super) fn icon(file: &Path, size: u32) -> Outcome {
    let picture = crate::icon::icon_image(&Content::load(&[])?, size).try_into_dynamic()?;
    Ok(picture.save(file).map_err(|cause| format!("{} cannot be written: {cause}", file.display()))?)
}
