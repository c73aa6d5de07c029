//! What the commands have in common: reporting, loading content, and starting a game.

use crate::script::ScriptArgs;
use bevy::prelude::*;
use farhaul_content::{Content, Diagnostics, Sources};
use farhaul_core::{Catalog, Changes, Notice, Setup, Snapshot, Tone};
use farhaul_save::{Career, LoadError, SaveFile};
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Writes to standard error. If that is closed, the status is all that is left to say it.
pub(super) fn tell(words: impl Display) {
    let _ = writeln!(io::stderr(), "{words}");
}

/// Loads the content, and prints its warnings.
pub(super) fn load(sources: &Sources) -> Result<Content, Diagnostics> {
    sources.load().inspect(print_warnings)
}

pub(super) fn print_warnings(content: &Content) {
    content.warnings().iter().for_each(|warning| tell(format_args!("{warning}\n")));
}

/// Starts a career: the one in this save, or else a new one in the app's scene.
pub(super) fn begin(world: &mut World, save: Option<&Path>, script: &ScriptArgs) -> Outcome {
    let content = world.resource::<Catalog>().0.clone();
    for timed in &script.effects {
        content.verify_effect(&timed.effect).map_err(|cause| format!("--do {:?}: {cause}", timed.effect))?;
    }
    let at_once: Vec<_> = script.effects.iter().filter(|it| it.step == 0).map(|it| it.effect.clone()).collect();
    world.insert_resource(Career::begin());
    let Some(path) = save else {
        if !at_once.is_empty() {
            let Setup { scene_id, seed, difficulty, .. } = world.resource::<Setup>().clone();
            Snapshot::new_game(scene_id, seed, difficulty).with_effects(at_once).restore(world, content)?;
        }
        return Ok(());
    };
    let mut save = SaveFile::open(path, world).map_err(|error| match (&error, SaveFile::good_backup(path, world)) {
        (LoadError::Damaged(_), Some((backup, _))) => {
            format!("{error}\nhelp: its newest good backup is {}", backup.display())
        }
        _ => error.to_string(),
    })?;
    save.game = save.game.with_effects(at_once);
    save.resume(world)?;
    for line in world.resource::<Changes>().lines().to_vec() {
        tell(format_args!("note: {line}"));
        world.write_message(Notice(Tone::Info, line));
    }
    Ok(())
}

pub(super) fn run_window(mut app: App) -> Outcome {
    /// Bevy's status for having been asked to stop.
    const INTERRUPTED: u8 = 130;
    let exit = app.run();
    crate::graphics::finish_compiling();
    match exit {
        AppExit::Error(status) if status.get() != INTERRUPTED => {
            Err(crate::graphics::failure().map_or("the game stopped because of the error above", String::as_str).into())
        }
        _ => Ok(()),
    }
}
