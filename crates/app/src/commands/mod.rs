//! What each command does. Results go to standard output, and diagnostics to standard error.

mod modding;
mod play;
mod replay;
mod simulate;

use crate::cli::{Cli, Command, ScriptArgs};
use bevy::prelude::*;
use clap::Parser;
use farhaul_content::{Content, Diagnostics, Sources};
use farhaul_core::{Catalog, Changes, Notice, Setup, Snapshot, Tone};
use farhaul_save::{Career, LoadError, SaveFile};
use std::error::Error;
use std::io::{self, Write};
use std::panic;
use std::path::Path;
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs the command line. The status is 0 for success, 1 for bad content or a failure, and 2 for bad usage.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // Whatever prints a result is being read by someone.
    let is_for_a_player = match &cli.command {
        None => cli.play.steps.is_none(),
        Some(Command::Replay(options)) => !options.verify,
        Some(_) => false,
    };
    let alert = |words: &str| {
        if is_for_a_player {
            crate::alert::show(words);
        }
    };
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| obey(cli))).unwrap_or_else(|cause| {
        alert(&crate::crash::apology(&*cause));
        panic::resume_unwind(cause)
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let prefix = if error.is::<Diagnostics>() { "" } else { "error: " };
    let words = format!("{prefix}{}", error.to_string().trim_end());
    tell(&words);
    alert(&words);
    ExitCode::FAILURE
}

fn obey(cli: Cli) -> Outcome {
    match cli.command {
        Some(Command::Check { mods }) => modding::check(mods),
        Some(Command::NewMod { folder }) => modding::new_mod(&folder),
        Some(Command::Export { folder }) => modding::export(&folder),
        Some(Command::Sounds { folder, mods }) => modding::sounds(&folder, mods),
        Some(Command::Icon { file, size }) => modding::icon(&file, size),
        Some(Command::Simulate(options)) => simulate::simulate(options),
        Some(Command::Replay(options)) => replay::replay(options),
        None => play::play(cli.play),
    }
}

/// Writes to standard error. If that is closed, the status is all that is left to say it.
fn tell(words: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{words}");
}

/// Loads the content, and prints its warnings.
fn load(sources: &Sources) -> Result<Content, Diagnostics> {
    sources.load().inspect(print_warnings)
}

fn print_warnings(content: &Content) {
    content.warnings().iter().for_each(|warning| tell(format_args!("{warning}\n")));
}

/// Starts a career: the one in this save, or else a new one in the app's scene.
fn begin(world: &mut World, save: Option<&Path>, script: &ScriptArgs) -> Outcome {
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

fn run_window(mut app: App) -> Outcome {
    /// Bevy's status for having been asked to stop.
    const INTERRUPTED: u8 = 130;
    match app.run() {
        AppExit::Error(status) if status.get() != INTERRUPTED => {
            Err(crate::graphics::failure().map_or("the game stopped because of the error above", String::as_str).into())
        }
        _ => Ok(()),
    }
}
