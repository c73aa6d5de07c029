//! What a great many events and missions add to a step, and a great many mods to the start.

use crate::measure::{mean, percentile, table, timed};
use bevy::prelude::*;
use farhaul_content::{Content, ModState, Sources};
use farhaul_core::{CorePlugin, Progress};
use std::path::{Path, PathBuf};
use std::{env, fs};

const EVENTS: usize = 1000;
const MISSIONS: usize = 200;
const STEPS: usize = 3600;
const RUNS: usize = 5;

pub fn scratch() -> PathBuf {
    env::temp_dir().join(format!("farhaul-bench-rules-{}", std::process::id()))
}

pub fn write(folder: &Path, path: &str, text: &str) {
    fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
    fs::write(folder.join(path), text).unwrap();
}

/// One try in fifty comes up. Each asks about a flag, a counter and where the ship is.
fn event(number: usize, every: f32) -> String {
    format!(
        r#"(every: {every}, when: All([Not(Flag("off")), AtLeast("n{number}", 0), Near("depot", 9000), Chance({chance})]), effects: [Count("n{number}", 1)])"#,
        chance = 0.02 * every
    )
}

/// It has a deadline, a way to fail and a side goal, and goes round every 20 to 40 seconds.
fn mission(number: usize) -> String {
    format!(
        r#"(title: "M{number}", stages: [
            (id: "side", text: "Keep whole", bonus: 5, fail_when: Damaged, until: Finished),
            (id: "go", text: "Go", place: "depot", deadline: 900, fail_when: Flag("off"),
                until: Any([All([Carrying("iron", 3), Arrived]), Elapsed({seconds})]), effects: [Goto("m{number}", "go")]),
        ])"#,
        seconds = 20.0 + number as f32 / 10.0
    )
}

fn game(events: usize, every: f32, missions: usize) -> App {
    let folder = scratch();
    let under_way: Vec<_> = (0..missions).map(|number| format!("m{number}")).collect();
    let places = r#"[Station(id: "depot", at: (3000, 0))]"#;
    write(&folder, "mod.ron", r#"(name: "Busy")"#);
    write(&folder, "stations/depot.ron", r#"(name: "Depot", generated: 1)"#);
    write(
        &folder,
        "scenes/busy.ron",
        &format!(r#"(ship: "courier", start: Space(), places: {places}, missions: {under_way:?})"#),
    );
    (0..events).for_each(|number| write(&folder, &format!("events/e{number}.ron"), &event(number, every)));
    (0..missions).for_each(|number| write(&folder, &format!("missions/m{number}.ron"), &mission(number)));
    let content = Content::load(std::slice::from_ref(&folder)).unwrap();
    fs::remove_dir_all(folder).unwrap();
    let mut app = farhaul::headless(CorePlugin::new(content, "busy").unwrap(), 60.0);
    app.update();
    app
}

pub fn steps() {
    table("Events | Tried | Missions | Step | With neither | They add | 99.9th percentile");
    for (every, tried) in [(1.0, "Each second"), (0.1, "Ten times a second")] {
        let (mut busy, mut idle) = (game(EVENTS, every, MISSIONS), game(0, every, 0));
        let (with, without): (Vec<_>, Vec<_>) =
            (0..STEPS).map(|_| (timed(|| busy.update()), timed(|| idle.update()))).unzip();
        let progress = busy.world().resource::<Progress>();
        assert!(progress.stages.len() == MISSIONS && progress.counters.len() > EVENTS / 2);
        let (step, base, slow) = (mean(&with), mean(&without), percentile(&with, 0.999));
        println!(
            "| {EVENTS} | {tried} | {MISSIONS} | {step:.3} ms | {base:.3} ms | {:.3} ms | {slow:.2} ms |",
            step - base
        );
    }
}

/// Each mod has a commodity, an event and a mission, patches the new game, and asks to load before the next.
pub fn mods() {
    table("Mods | Loading | For each mod");
    let load = |folder: &Path| {
        let once = |_| {
            timed(|| {
                assert!(
                    Sources::default()
                        .with_installed(folder.into())
                        .load()
                        .unwrap()
                        .mods()
                        .iter()
                        .all(|it| it.state == ModState::Loaded)
                )
            })
        };
        percentile(&Vec::from_iter((0..RUNS).map(once)), 0.5)
    };
    let (folder, mut written) = (scratch(), 0);
    fs::create_dir_all(&folder).unwrap();
    let base = load(&folder);
    println!("| 0 | {base:.0} ms | |");
    for count in [125, 250, 500, 1000] {
        for number in std::mem::replace(&mut written, count)..count {
            let own = folder.join(format!("mod{number:04}"));
            write(&own, "mod.ron", &format!(r#"(name: "Mod {number}", before: ["mod{:04}"])"#, number + 1));
            write(&own, &format!("commodities/c{number}.ron"), r##"(name: "C", color: "#ffffff", price: 9)"##);
            write(&own, &format!("events/e{number}.ron"), &format!(r#"(effects: [Start("m{number}")])"#));
            write(
                &own,
                &format!("missions/m{number}.ron"),
                &format!(r#"(title: "M", stages: [(id: "a", text: "", until: Carrying("c{number}", 1))])"#),
            );
            write(&own, "scenes/start.patch.ron", &format!(r#"(flags: Add(["f{number}"]))"#));
        }
        let took = load(&folder);
        println!("| {count} | {took:.0} ms | {:.2} ms |", (took - base) / count as f64);
    }
    fs::remove_dir_all(folder).unwrap();
}
