//! What each command does. Results go to standard output, and diagnostics to standard error.

use crate::cli::{Cli, Command, Play, Simulate, WorldArgs};
use crate::report::report;
use crate::window::{Finale, windowed};
use crate::{headless, script};
use bevy::prelude::*;
use clap::Parser;
use farhaul_content::{Content, Planet, Ship, Station};
use farhaul_core::{Clock, CorePlugin};
use farhaul_input::KeyboardPlugin;
use farhaul_math::Rand;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs the command line. The status is 0 for success, 1 for bad content or a failure, and 2 for bad usage.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(Command::Check { mods }) => check(&mods),
        Some(Command::Simulate(options)) => simulate(options),
        None => play(cli.play),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let prefix = if error.is::<farhaul_content::Diagnostics>() { "" } else { "error: " };
    // If standard error is closed too, the status is all that is left to say it.
    let _ = writeln!(io::stderr(), "{prefix}{}", error.to_string().trim_end());
    ExitCode::FAILURE
}

fn check(mods: &[PathBuf]) -> Outcome {
    let content = Content::load(mods)?;
    let (ships, stations, planets) =
        (content.all::<Ship>().count(), content.all::<Station>().count(), content.all::<Planet>().count());
    let scenes = content.all::<farhaul_content::Scene>().count();
    Ok(writeln!(io::stdout(), "ok: {ships} ships, {stations} stations, {planets} planets, {scenes} scenes")?)
}

fn core(world: &WorldArgs, installed: &[PathBuf], default_seed: u64) -> Outcome<CorePlugin> {
    let content = Content::load(&[installed, &world.mods].concat())?;
    Ok(CorePlugin::new(content, &world.scene)?.with_seed(world.seed.unwrap_or(default_seed)))
}

/// Reports that are due and not yet printed. A frame may hold several steps.
#[derive(Resource, Default)]
struct Reports(Vec<String>);

fn simulate(options: Simulate) -> Outcome {
    let core =
        core(&options.world, &[], 0)?.with_settings(|settings| settings.pacing = farhaul_content::Pacing::Smooth);
    let mut app = headless(core, options.fps);
    script::install(&mut app, options.script)?;
    let due = move |clock: Res<Clock>| {
        options.every.is_some_and(|every| clock.steps().is_multiple_of(every)) && !clock.finished()
    };
    let record = |world: &mut World| {
        let line = report(world);
        world.resource_mut::<Reports>().0.push(line);
    };
    app.init_resource::<Reports>().add_systems(FixedLast, record.run_if(due));
    app.world_mut().resource_mut::<Clock>().limit = Some(options.steps);

    let mut out = io::stdout().lock();
    loop {
        app.update();
        app.world_mut().resource_mut::<Reports>().0.drain(..).try_for_each(|line| writeln!(out, "{line}"))?;
        if app.world().resource::<Clock>().finished() {
            return Ok(writeln!(out, "{}", report(app.world_mut()))?);
        }
    }
}

fn installed_mods(data_dir: &Path) -> Vec<PathBuf> {
    let entries = data_dir.join("mods").read_dir().into_iter().flatten().flatten();
    let mut mods: Vec<_> = entries.map(|entry| entry.path()).filter(|folder| folder.join("mod.ron").exists()).collect();
    mods.sort();
    mods
}

fn play(options: Play) -> Outcome {
    let installed = options.world.data_dir.as_deref().map(installed_mods).unwrap_or_default();
    let seed = if options.steps.is_some() { 0 } else { Rand::chacha_from_clock().next_u32().into() };
    let mut app = windowed(core(&options.world, &installed, seed)?.with_settings(|settings| options.adjust(settings)))?;
    info!("seed {}", options.world.seed.unwrap_or(seed));
    if options.steps.is_none() && options.script.holds.is_empty() {
        app.add_plugins(KeyboardPlugin);
    }
    script::install(&mut app, options.script)?;
    if let Some(steps) = options.steps {
        app.add_plugins(Finale { steps, screenshot: options.screenshot });
    }
    if app.run().is_success() { Ok(()) } else { Err("the game stopped because of the error above".into()) }
}
