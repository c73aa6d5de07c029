//! Frame rates in a real window at 1280 × 720 on the low preset, beside an empty Bevy window.
//!
//! A process can open only one window, so the benchmark runs itself again for each case.

use crate::measure::{has_display, mean, percentile, table};
use bevy::prelude::*;
use bevy::window::PresentMode;
use farhaul_content::{Action, Graphics, Id, Planet};
use farhaul_core::{Catalog, Chart, Clock, Controls, CorePlugin, Course, Mode, Whereabouts};
use farhaul_math::Rand;
use farhaul_planet::Reshape;
use std::process::Command;

const CASE: &str = "FARHAUL_BENCH_CASE";
/// A planet kind stands for its largest planet.
const CASES: [&str; 11] = [
    "empty without MSAA",
    "start",
    "harbor_ring",
    "mossfall",
    "temperate",
    "ocean",
    "glacial",
    "desert",
    "volcanic",
    "moon",
    "landing",
];
/// Seconds.
const WARM_UP: f32 = 3.0;
const SHORT_RUN: f32 = 3.0;
const LONG_RUN: f32 = 5.0;

pub fn run() {
    if !has_display("frames") {
        return;
    }
    table("Case | Frames a second | Empty window | Ratio | Median frame | Slowest frame");
    let rate = |frames: &[f64]| 1000.0 / mean(frames);
    let mut before = rate(&frame_times("empty"));
    for case in CASES {
        // The empty window runs before and after each case, as a shared machine's speed drifts.
        let (frames, after) = (frame_times(case), rate(&frame_times("empty")));
        let (ours, empty) = (rate(&frames), std::mem::replace(&mut before, after).midpoint(after));
        let (median, slowest) = (percentile(&frames, 0.5), percentile(&frames, 1.0));
        println!("| {case} | {ours:.0} | {empty:.0} | {:.2} | {median:.0} ms | {slowest:.0} ms |", ours / empty);
    }
}

fn frame_times(case: &str) -> Vec<f64> {
    let output = Command::new(std::env::current_exe().unwrap()).env(CASE, case).output().unwrap();
    let frames: Vec<f64> = String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect();
    assert!(!frames.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    frames
}

/// If this process was started for one case, prints that case's frame times in milliseconds.
pub fn run_as_child() -> bool {
    let Ok(case) = std::env::var(CASE) else { return false };
    let mut app = match case.as_str() {
        "empty" => empty_window(Msaa::default()),
        "empty without MSAA" => empty_window(Msaa::Off),
        _ => game(&case),
    };
    let (landing, seconds) =
        (case == "landing", if case == "landing" || case == "empty" { SHORT_RUN } else { LONG_RUN });
    let record = move |time: Res<Time<Real>>,
                       place: Option<Res<Whereabouts>>,
                       mut recorded: Local<f32>,
                       mut exit: MessageWriter<AppExit>| {
        if if landing { place.is_some_and(|place| place.mode() == Mode::Planet) } else { time.elapsed_secs() > WARM_UP }
        {
            println!("{}", time.delta_secs() * 1000.0);
            *recorded += time.delta_secs();
        }
        if *recorded > seconds {
            exit.write(AppExit::Success);
        }
    };
    // Bevy holds a window without focus to 60 frames a second, which would flatter the ratios.
    app.insert_resource(bevy::winit::WinitSettings::continuous()).add_systems(Last, record).run();
    true
}

fn empty_window(msaa: Msaa) -> App {
    let (mut app, window) = (App::new(), Window { present_mode: PresentMode::AutoNoVsync, ..default() });
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }));
    app.world_mut().spawn((Camera2d, msaa));
    app
}

fn game(case: &str) -> App {
    let scene = match case {
        "start" | "landing" => "start",
        "harbor_ring" => case,
        _ => "mossfall",
    };
    let core = CorePlugin::base_game(scene)
        .unwrap()
        .with_settings(|settings| (settings.vsync, settings.graphics) = (false, Graphics::Low));
    let mut app = farhaul::windowed(core).unwrap();
    if let Some(kind) = app.world().resource::<Catalog>().get(&Id::new(case)).cloned() {
        let mut planet = Planet::generate(&Id::new(case), &kind, &mut Rand::chacha(1));
        (planet.radius, planet.relief) = (kind.radius.1, kind.radius.1 * kind.relief.1);
        app.world_mut().write_message(Reshape(planet));
    }
    if case == "landing" {
        app.add_systems(Update, |chart: Res<Chart>, clock: Res<Clock>, mut course: ResMut<Course>| {
            if clock.steps() < 30 {
                *course = Course { target: chart.find(&Id::new("mossfall")).cloned(), autopilot: true };
            }
        });
    } else {
        app.world_mut().resource_mut::<Controls>().hold([Action::Thrust, Action::Right].into_iter().collect());
    }
    app
}
