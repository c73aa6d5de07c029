//! The rules that keep the plugins apart.

use crate::support::{CONTENT, root, scene};
use bevy::app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::prelude::*;
use farhaul_core::GameStart;
use farhaul_save::{Playback, Recorder, Recording};
use std::fs;
use std::path::{Path, PathBuf};

/// A crate may import only from a lower floor. In `base`, `shared` and `tools`, some crates stand on others.
fn floor(name: &str) -> (usize, usize) {
    let folders = ["base", "plugins", "shared", "game", "tools"];
    let folder = folders.iter().position(|folder| root().join("crates").join(folder).join(name).is_dir());
    let shelf = match name {
        "nav" | "terrain" | "language" | "media" | "content" => 1,
        "core" => 2,
        "draw" | "input" | "save" | "editor" | "lsp" => 3,
        _ => 0,
    };
    (folder.unwrap_or_else(|| panic!("{name} is on no floor")), shelf)
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_only_point_down() {
    let manifests: Vec<_> =
        sources(&root().join("crates")).into_iter().filter(|path| path.ends_with("Cargo.toml")).collect();
    assert!(manifests.len() >= 15);
    for path in manifests {
        let (name, manifest) =
            (path.parent().unwrap().file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        for import in manifest.lines().filter_map(|line| line.strip_prefix("farhaul_")?.split(['.', ' ']).next()) {
            assert!(floor(import) < floor(name), "{name} imports {import}");
        }
        let is_plain = floor(name) < floor("core") && !path.starts_with(root().join("crates/plugins"));
        assert!(!is_plain || !manifest.contains("\nbevy"), "{name} imports Bevy");
    }
}

#[test]
fn no_schedule_that_the_simulation_uses_is_ambiguous() {
    let recording = Recording::read(&root().join("tests/fixtures/format_1/recording.ron")).unwrap();
    for is_replay in [false, true] {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, scene("start"), farhaul::SimulationPlugins));
        let fixed = app.world().resource::<FixedMainScheduleOrder>().labels.clone();
        let startup = app.world().resource::<MainScheduleOrder>().startup_labels.clone();
        let labels = [startup, fixed, vec![GameStart.intern(), RunFixedMainLoop.intern()]].concat();
        match is_replay {
            true => Playback::install(&mut app, recording.clone()).unwrap(),
            false => _ = app.add_plugins(Recorder::default()),
        }
        for label in labels {
            let _ = app.world_mut().try_schedule_scope(label, |world, schedule| {
                // Only a schedule that has changed is checked again.
                schedule.configure_sets(Unused);
                schedule
                    .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
                if let Err(error) = schedule.initialize(world) {
                    panic!("{label:?}: {}", error.to_string(schedule.graph(), world));
                }
            });
        }
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Unused;

/// std's differ from one system to the next. `libm`, and Bevy's `ops`, do not.
#[test]
fn nothing_that_is_generated_or_simulated_uses_the_systems_sines() {
    let calls =
        ["sin", "cos", "sin_cos", "tan", "asin", "acos", "atan", "atan2", "exp", "exp2", "ln", "powf", "hypot", "cbrt"];
    let only_shows = [
        "view",
        "view.rs",
        "draw",
        "ui",
        "menus",
        "audio",
        "editor",
        "app",
        "tests",
        "tests.rs",
        "Cargo.toml",
        "README.md",
    ];
    let crates = root().join("crates");
    let is_simulated = |path: &PathBuf| {
        !path.strip_prefix(&crates).unwrap().iter().any(|part| only_shows.iter().any(|it| part == *it))
    };
    for path in sources(&crates).into_iter().filter(is_simulated) {
        let code = fs::read_to_string(&path).unwrap();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let found = calls.iter().find(|call| code.contains(&format!(".{call}(")));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn the_code_and_the_text_file_have_the_same_keys() {
    let shipped = sources(&root().join("crates")).into_iter().filter(|path| path.iter().any(|part| part == "src"));
    let code: String = shipped.map(|path| fs::read_to_string(path).unwrap()).collect();
    let is_key = |word: &&str| {
        let groups = [
            "unit.", "hud.", "key.", "prompt.", "notice.", "talk.", "shop.", "stat.", "journal.", "menu.", "change.",
            "editor.",
        ];
        groups.iter().any(|group| {
            word.strip_prefix(group).is_some_and(|rest| {
                !rest.is_empty() && rest != "ron" && rest.chars().all(|c| c.is_ascii_lowercase() || c == '_')
            })
        })
    };
    for key in code.split('"').filter(is_key) {
        assert_ne!(CONTENT.text(key), key, "it has no text");
    }
    for key in fs::read_to_string(root().join("assets/text/en.ron")).unwrap().split('"').filter(is_key) {
        assert!(code.contains(&format!("\"{key}\"")), "nothing uses {key}");
    }
}

#[test]
fn the_libraries_examples_import_nothing_of_the_game() {
    for library in ["flight", "chunks", "interior", "globe"] {
        let code = fs::read_to_string(root().join(format!("examples/{library}.rs"))).unwrap();
        assert!(code.contains("DefaultPlugins") && code.contains(&format!("use farhaul_{library}::")));
        assert_eq!(code.matches("farhaul").count(), code.matches(&format!("farhaul_{library}")).count(), "{library}");
    }
}
