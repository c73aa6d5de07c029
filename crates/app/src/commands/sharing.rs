//! The commands that take a mod to other people.

use super::common::{Outcome, load, tell};
use farhaul_content::{Content, Language, Sources, TranslationUpdate, write_translation};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) fn pack(folder: &Path, zip: &Path, mods: Vec<PathBuf>) -> Outcome {
    let info = Sources::default().with_mods(mods).pack(folder, zip)?;
    info.warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
    Ok(writeln!(io::stdout(), "wrote {}: {} {}", zip.display(), info.name, info.version)?)
}

pub(super) fn translate(language: &Language, folder: &Path, mods: Vec<PathBuf>, mods_only: bool) -> Outcome {
    if let Some(meant) = language.probably_meant() {
        tell(format_args!("warning: `{language}` is a country's code; the tag for its language is `{meant}`"));
    }
    let (content, base) =
        (load(&Sources::default().with_mods(mods))?, mods_only.then(|| Content::load(&[])).transpose()?);
    let TranslationUpdate { kept, new, changed, unused, .. } =
        write_translation(&content, base.as_ref(), language, folder)?;
    let home = folder.join("languages").join(language.to_string());
    let counts = format!("{kept} translated, {new} new, {changed} changed, {unused} unused");
    Ok(writeln!(io::stdout(), "wrote {}: {counts}", home.display())?)
}
