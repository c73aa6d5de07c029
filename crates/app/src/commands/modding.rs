//! The commands that work on content without playing it.

use super::common::{Outcome, load, tell};
use farhaul_audio::write_wavs;
use farhaul_content::{
    Content, Coverage, Model, Planet, Scene, Ship, Sources, Station, export_base, export_base_with, write_new_mod,
};
use farhaul_draw::{model_as_glb, ship_as_glb};
use farhaul_lsp::Server;
use farhaul_save::DataFolder;
use std::fs;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

pub(super) fn check(mods: Vec<PathBuf>) -> Outcome {
    let content = load(&Sources::default().with_mods(mods))?;
    for (language, Coverage { all, translated, changed, .. }) in content.coverage_by_mods() {
        let share = 100 * translated / all.max(1);
        writeln!(
            io::stdout(),
            "{language}: {translated} of {all} texts translated ({share}%), {changed} changed since"
        )?;
    }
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
    writeln!(out, "\nOpen it in the editor:\n  {program} edit {folder}")?;
    Ok(writeln!(
        out,
        "\nOr play it, and edit its files while it runs:\n  {program} --mod {folder} --scene {}",
        made.scene
    )?)
}

pub(super) fn lsp(data_dir: Option<PathBuf>) -> Outcome {
    let (folder, mut sources) = (data_dir.map_or_else(DataFolder::usual, DataFolder::at), Sources::default());
    if sources.base_folder().is_none() {
        match copy_of_base(&folder) {
            Ok(copy) => sources = sources.with_base(copy),
            Err(cause) => tell(format_args!("warning: the base game's ids will not be offered: {cause}")),
        }
    }
    let is_shut_down =
        Server::new(sources).with_installed(folder.mods()).serve(BufReader::new(io::stdin()), io::stdout().lock())?;
    if is_shut_down { Ok(()) } else { Err("the editor left without asking the server to shut down".into()) }
}

/// An editor can open only real files. Each version of the base game has a folder of its own, which is made whole or not at all.
fn copy_of_base(folder: &DataFolder) -> Outcome<PathBuf> {
    let copy = std::path::absolute(folder.path())?.join("base").join(format!("{:016x}", Content::load(&[])?.digest()));
    if !copy.is_dir() {
        let unfinished = copy.with_extension(std::process::id().to_string());
        // The server reads these too, so an edit by mistake would change what it says.
        for file in export_base(&unfinished)? {
            let mut permissions = fs::metadata(&file)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(file, permissions)?;
        }
        // Another server may have been quicker.
        fs::rename(&unfinished, &copy).or_else(|_| fs::remove_dir_all(&unfinished))?;
    }
    Ok(copy)
}

pub(super) fn export(folder: &Path) -> Outcome {
    let content = Content::load(&[])?;
    let models = content.all::<Model>();
    let models = models.map(|(id, model)| (format!("gltf/{id}.glb").into(), model_as_glb(id.as_str(), model)));
    let ships = content.all::<Ship>();
    let ships =
        ships.map(|(id, ship)| (format!("gltf/whole_{id}.glb").into(), ship_as_glb(id.as_str(), ship, &content)));
    let files = export_base_with(folder, &Vec::from_iter(models.chain(ships)))?;
    Ok(writeln!(io::stdout(), "wrote {} files in {}", files.len(), folder.display())?)
}

pub(super) fn sounds(folder: &Path, mods: Vec<PathBuf>) -> Outcome {
    let files = write_wavs(&load(&Sources::default().with_mods(mods))?, folder)?;
    Ok(writeln!(io::stdout(), "wrote {} files in {}", files.len(), folder.display())?)
}

pub(super) fn icon(file: &Path, size: u32) -> Outcome {
    let picture = crate::icon::icon_image(&Content::load(&[])?, size).try_into_dynamic()?;
    Ok(picture.save(file).map_err(|cause| format!("{} cannot be written: {cause}", file.display()))?)
}
