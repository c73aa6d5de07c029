//! The rules that keep the plugins apart.

use crate::support::{CONTENT, Game, root, scene};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use farhaul_core::Clock;
use std::fs;
use std::path::{Path, PathBuf};

/// A crate may import only from a lower floor.
fn floor(name: &str) -> u32 {
    match name {
        "math" => 0,
        "nav" | "terrain" => 1,
        "content" => 2,
        "core" => 3,
        "draw" | "input" | "save" => 4,
        _ => 5,
    }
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
        assert!(floor(name) >= floor("core") || !manifest.contains("\nbevy"), "{name} imports Bevy");
    }
}

#[test]
fn the_order_of_a_step_is_not_ambiguous() {
    let mut app = farhaul::headless(scene("start"), 60.0);
    app.edit_schedule(FixedUpdate, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    });
    let mut game = Game::start(app);
    game.hold(&[], 1);
    assert_eq!(game.get::<Clock>().steps(), 1);
}

#[test]
fn the_code_and_the_text_file_have_the_same_keys() {
    let shipped = sources(&root().join("crates")).into_iter().filter(|path| path.iter().any(|part| part == "src"));
    let code: String = shipped.map(|path| fs::read_to_string(path).unwrap()).collect();
    let is_key = |word: &&str| {
        let groups = ["unit.", "hud.", "key.", "prompt.", "notice.", "talk.", "shop.", "stat.", "journal.", "menu."];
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
