//! Keeps saves from the bot's career, to become a release's fixtures. docs/releasing.md says how.

use super::facts::facts;
use crate::bot::Bot;
use crate::support::{Game, scene};
use bevy::prelude::*;
use farhaul_core::{Armed, Conversation, Mode, Progress, Whereabouts};
use farhaul_planet::Landed;
use farhaul_save::SaveFile;
use std::path::{Path, PathBuf};

/// Steps that a situation has lasted when it is saved, so that something has happened in it.
const SETTLED: u32 = 100;

pub fn folder() -> Option<PathBuf> {
    std::env::var_os("FARHAUL_KEEP_SAVES").map(PathBuf::from)
}

/// Writes `name.ron` unless it exists, and beside it the facts that loading it gives.
fn keep(world: &mut World, folder: &Path, name: &str) {
    let path = folder.join(name).with_extension("ron");
    if !path.exists() {
        SaveFile::take(world).write(&path).unwrap();
        let mut loaded = Game::new(scene("probe_void"));
        SaveFile::open(&path, loaded.world()).unwrap().resume(loaded.world()).unwrap();
        std::fs::write(path.with_extension("json"), format!("{}\n", facts(&mut loaded))).unwrap();
    }
}

/// From now on, keeps the first save of each situation in each mission of the story.
pub fn keep_the_story(bot: &mut Bot, folder: PathBuf) {
    let watch = move |world: &mut World, mut lasted: Local<(String, u32)>| {
        let Some(name) = situation(world) else { return };
        *lasted = (name.clone(), if lasted.0 == name { lasted.1 + 1 } else { 0 });
        if lasted.1 == SETTLED {
            keep(world, &folder, &name);
        }
    };
    bot.0.add_systems(FixedLast, watch);
}

fn situation(world: &mut World) -> Option<String> {
    let is_fight = world.query::<&Armed>().iter(world).any(|armed| armed.hostile && armed.wanted.is_some());
    let situation = match world.resource::<Whereabouts>().mode() {
        _ if world.resource::<Conversation>().0.is_some() => "talk",
        _ if world.get_resource::<Landed>().is_some_and(|landed| landed.next_gate().is_some()) => "race",
        _ if is_fight => "fight",
        Mode::Space => "space",
        Mode::Station => "station",
        Mode::Planet => "planet",
    };
    let progress = world.resource::<Progress>();
    Some(format!("{:02}_{}_{situation}", progress.done.len(), progress.stages.keys().next()?))
}
