//! Makes sure that no other running copy of the game is saving this career too.

use crate::background;
use crate::career::Career;
use crate::folder::DataFolder;
use bevy::prelude::*;
use farhaul_core::{Catalog, Notice, Tone};
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

/// This copy's hold on a career. The system lets go of it if the game is killed.
#[derive(Resource)]
struct Claim {
    career: Career,
    lock: Option<(File, PathBuf)>,
}

impl Claim {
    /// Nothing if another copy has it. A folder that cannot be locked is no reason not to try saving.
    fn on(career: Career, folder: &DataFolder) -> Option<Self> {
        let path = folder.path().join("locks").join(career.0.to_string());
        let opened = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::options().create(true).write(true).truncate(false).open(&path));
        let Ok(file) = opened else { return Some(Self { career, lock: None }) };
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self { career, lock: Some((file, path)) })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Whoever takes it next must find its last save written.
        background::wait();
        if let Some((file, path)) = &self.lock {
            let _ = (fs::remove_file(path), file.unlock());
        }
    }
}

/// Claims the career that is being played or, if another copy is playing it, carries on as a new one.
pub(crate) fn claim(world: &mut World) {
    let wanted = world.get_resource::<Career>().copied();
    if wanted == world.get_resource::<Claim>().map(|claim| claim.career) {
        return;
    }
    world.remove_resource::<Claim>();
    let careers = std::iter::successors(wanted, |_| Some(Career::begin()));
    let Some(claim) = careers.into_iter().find_map(|career| Claim::on(career, world.resource())) else { return };
    if wanted != Some(claim.career) && wanted != Some(Career::TRIAL) {
        let words = world.resource::<Catalog>().say("notice.second_copy", &[]);
        world.write_message(Notice(Tone::Info, words));
    }
    world.insert_resource(claim.career);
    world.insert_resource(claim);
}
