//! What each command does. Results go to standard output, and diagnostics to standard error.

mod bench;
mod common;
mod modding;
mod play;
mod replay;
mod sharing;
mod simulate;

use crate::cli::{Cli, Command, Play};
use clap::Parser;
use common::{Outcome, tell};
use farhaul_content::Diagnostics;
use std::process::ExitCode;
use std::{io, panic};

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
        Some(Command::Edit { folder, graphics, world }) => play::edit(&folder, Play::in_world(world, graphics)),
        Some(Command::Lsp { data_dir, .. }) => modding::lsp(data_dir),
        Some(Command::Pack { folder, zip, mods }) => sharing::pack(&folder, &zip, mods),
        Some(Command::Translate { language, folder, mods, mods_only }) => {
            sharing::translate(&language, &folder, mods, mods_only)
        }
        Some(Command::Export { folder }) => modding::export(&folder),
        Some(Command::Sounds { folder, mods }) => modding::sounds(&folder, mods),
        Some(Command::Icon { file, size }) => modding::icon(&file, size),
        Some(Command::Simulate(options)) => simulate::simulate(*options),
        Some(Command::Replay(options)) => replay::replay(options),
        Some(Command::Bench(options)) => bench::bench(&options),
        None => play::play(cli.play),
    }
}
