//! `farhaul bench`.
//!
//! A process can open only one window, so it runs itself again for each case, and for the empty window.

use super::common::{Outcome, run_window};
use crate::cli::{Bench, Case};
use crate::offscreen::Output;
use crate::window::game_window;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::common_conditions::on_real_timer;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;
use clap::ValueEnum;
use farhaul_content::{Action, Id};
use farhaul_core::{Chart, Clock, Controls, CorePlugin, Course, Mode, Whereabouts};
use farhaul_save::{AutosavePlugin, Career, DataFolder, Slot, save_in_background};
use farhaul_station::{Resident, SpawnCrowd};
use serde::{Deserialize, Serialize};
use std::io::{Write, stdout};
use std::process::Command;
use std::time::Duration;

const USUAL: [Case; 5] = [Case::Space, Case::Battle, Case::Station, Case::Planet, Case::Village];
/// Seconds before frames count.
const WARM_UP: f32 = 3.0;
const PEOPLE: usize = 40;
/// The step by which a scene has charted its places.
const CHARTED: u64 = 30;

#[derive(Serialize, Deserialize, Default)]
struct Figures {
    case: String,
    adapter: String,
    fps: f32,
    empty_fps: f32,
    median_ms: f32,
    slowest_ms: f32,
    /// Where the system says.
    peak_mb: Option<u64>,
}

pub(super) fn bench(options: &Bench) -> Outcome {
    if let (true, &[case]) = (options.here, &options.cases[..]) {
        return measure_here(case, options);
    }
    let mut before = None;
    for &case in if options.cases.is_empty() { &USUAL[..] } else { &options.cases } {
        // The game's own window comes first, as it says best why there can be none.
        let (figures, after) = (measure_apart(case, options)?, measure_apart(Case::Empty, options)?.fps);
        // A shared machine's speed drifts, so the empty window is taken from both sides of a case.
        let empty_fps = before.replace(after).unwrap_or(after).midpoint(after);
        let [fps, empty_fps, median_ms, slowest_ms] =
            [figures.fps, empty_fps, figures.median_ms, figures.slowest_ms].map(|it| (it * 10.0).round() / 10.0);
        let figures = Figures { case: name(case), fps, empty_fps, median_ms, slowest_ms, ..figures };
        writeln!(stdout(), "{}", serde_json::to_string(&figures)?)?;
    }
    Ok(())
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|it| it.get_name().into()).unwrap_or_default()
}

fn measure_apart(case: Case, options: &Bench) -> Outcome<Figures> {
    let (graphics, seconds) = (name(options.graphics), options.seconds.to_string());
    let arguments = ["bench", "--here", &name(case), "--graphics", &graphics, "--seconds", &seconds];
    let output = Command::new(std::env::current_exe()?)
        .args(arguments)
        .args(options.offscreen.then_some("--offscreen"))
        .output()?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        match String::from_utf8_lossy(&output.stderr).rsplit_once("error: ") {
            Some((_, cause)) => cause.into(),
            None => format!("the window closed before `{}` was measured", name(case)).into(),
        }
    })
}

fn measure_here(case: Case, options: &Bench) -> Outcome {
    let (output, seconds) = (Output::of_flag(options.offscreen), options.seconds);
    let mut app = if case == Case::Empty { empty_window(output) } else { game(case, options, output)? };
    let saves = std::env::temp_dir().join(format!("farhaul-bench-{}", std::process::id()));
    let is_arrival = matches!(case, Case::Landing | Case::Docking);
    if is_arrival || case == Case::Autosave {
        app.add_plugins(AutosavePlugin(DataFolder::at(&saves))).insert_resource(Career::TRIAL);
    }
    let record = move |time: Res<Time<Real>>,
                       place: Option<Res<Whereabouts>>,
                       adapter: Res<RenderAdapterInfo>,
                       mut frames: Local<Vec<f32>>,
                       mut exit: MessageWriter<AppExit>| {
        let is_there = !is_arrival || place.is_some_and(|place| place.mode() != Mode::Space);
        let was_done = frames.iter().sum::<f32>() >= seconds;
        frames.extend((is_there && time.elapsed_secs() > WARM_UP).then_some(time.delta_secs()));
        let total: f32 = frames.iter().sum();
        if total >= seconds && !was_done {
            frames.sort_by(f32::total_cmp);
            let fps = frames.len() as f32 / total;
            let [median_ms, slowest_ms] = [frames.len() / 2, frames.len() - 1].map(|rank| frames[rank] * 1000.0);
            let figures = Figures {
                adapter: adapter.name.clone(),
                fps,
                median_ms,
                slowest_ms,
                peak_mb: peak_megabytes(),
                ..default()
            };
            // Whoever started this process says so if it is missing.
            let _ = serde_json::to_writer(stdout(), &figures);
            exit.write(AppExit::Success);
        }
    };
    // Bevy holds a window without focus to 60 frames a second, which would flatter the game beside it.
    app.insert_resource(WinitSettings::continuous()).add_systems(Last, record);
    run_window(app)?;
    // Most cases have made none.
    let _ = std::fs::remove_dir_all(saves);
    Ok(stdout().flush()?)
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
    kilobytes.map(|kilobytes| kilobytes / 1024)
}

fn empty_window(output: Output) -> App {
    let (mut app, window) = (App::new(), Window { present_mode: PresentMode::AutoNoVsync, ..default() });
    app.add_plugins(output.plugins().set(WindowPlugin { primary_window: Some(window), ..default() }));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app
}

fn game(case: Case, options: &Bench, output: Output) -> Outcome<App> {
    let (scene, held): (_, &[Action]) = match case {
        Case::Battle => ("skirmish", &[Action::Fire, Action::Thrust, Action::TurnLeft]),
        Case::Station => ("harbor_ring", &[Action::Right]),
        Case::Planet => ("mossfall", &[Action::Thrust]),
        Case::Village | Case::Autosave => ("village", &[]),
        Case::Landing | Case::Docking => ("start", &[]),
        _ => ("start", &[Action::Thrust]),
    };
    let core = CorePlugin::base_game(scene).map_err(|error| error.to_string())?;
    let mut app =
        game_window(core.with_settings(|it| (it.vsync, it.graphics) = (false, options.graphics.into())), output)?;
    app.world_mut().resource_mut::<Controls>().hold(held.iter().copied().collect());
    let fill = |people: Query<(), With<Resident>>, mut crowds: MessageWriter<SpawnCrowd>| {
        crowds.write(SpawnCrowd(PEOPLE.saturating_sub(people.count())));
    };
    let port = Id::new(if case == Case::Docking { "harbor_ring" } else { "mossfall" });
    let set_out = move |chart: Res<Chart>, mut course: ResMut<Course>| {
        *course = Course { target: chart.find(&port).cloned(), autopilot: true };
    };
    let save = |world: &mut World| save_in_background(world, Slot::Auto(Career::TRIAL));
    let is_charted =
        |clock: Res<Clock>, mut was: Local<bool>| clock.steps() >= CHARTED && !std::mem::replace(&mut *was, true);
    match case {
        Case::Station => _ = app.add_systems(Update, fill.run_if(is_charted)),
        Case::Landing | Case::Docking => _ = app.add_systems(Update, set_out.run_if(is_charted)),
        Case::Autosave => _ = app.add_systems(Update, save.run_if(on_real_timer(Duration::from_secs(1)))),
        _ => {}
    }
    Ok(app)
}
