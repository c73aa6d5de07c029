//! Reloads the content when a file changes, and begins the game again from a snapshot of itself.

use crate::career::Career;
use crate::file::SaveFile;
use crate::folder::DataFolder;
use crate::slot::Slot;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use farhaul_content::{Content, Diagnostic, Diagnostics, ModInfo, ModState, Scene, Settings, Sources};
use farhaul_core::{Catalog, Changes, Notice, Options, Setup, Snapshot, Tone};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Between one look at the files and the next.
const POLL: Duration = Duration::from_millis(200);

/// Watches the files that the content came from. It needs `CorePlugin`.
pub struct ReloadPlugin {
    sources: Sources,
    fingerprint: u64,
}

impl ReloadPlugin {
    /// Call it before loading the content, so that an edit made in between is not missed.
    pub fn watching(sources: Sources) -> Self {
        Self { fingerprint: sources.fingerprint(), sources }
    }
}

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        let (world, sources) = (app.world(), self.sources.clone());
        let seen = (self.fingerprint, world.resource::<Options>().settings.clone());
        let known = world.resource::<Catalog>().warnings().to_vec();
        app.insert_resource(Reloader {
            sources,
            seen,
            known,
            looking: None,
            next_look: Duration::ZERO,
            is_quiet: false,
        })
        .init_resource::<Trouble>()
        .add_systems(First, reload);
    }
}

/// What is wrong with the files now, as `farhaul check` would say it. It is empty once they are fixed.
#[derive(Resource, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trouble {
    /// Each diagnostic.
    pub reports: Vec<String>,
    /// Whether the game is still playing the last good content because of them.
    pub is_held_back: bool,
    /// Every error and warning that the files have, old ones too.
    pub faults: Vec<Diagnostic>,
}

/// The files' fingerprint, and the settings that chose among the mods.
type Seen = (u64, Settings);

fn is_same((fingerprint, settings): &Seen, other: &Seen) -> bool {
    (*fingerprint, &settings.mods_off, &settings.mod_order) == (other.0, &other.1.mods_off, &other.1.mod_order)
}

/// What [`ReloadPlugin`] watches.
#[derive(Resource)]
pub struct Reloader {
    sources: Sources,
    seen: Seen,
    /// Warnings that came with the start or with a mod, which are no news.
    known: Vec<Diagnostic>,
    looking: Option<Task<Option<(Seen, Result<Content, Diagnostics>)>>>,
    next_look: Duration,
    /// Whether the next reload was asked for, and so is no news.
    is_quiet: bool,
}

impl Reloader {
    /// Where the content comes from, with the mods that the player has chosen.
    pub fn sources(&self) -> Sources {
        self.sources.clone().as_chosen(&self.seen.1)
    }

    /// Watches these instead, and loads them in the next frame. [`Trouble`] changes when that is done.
    pub fn watch(&mut self, sources: Sources) {
        (self.sources, self.looking, self.next_look, self.is_quiet) = (sources, None, Duration::ZERO, true);
    }
}

fn reload(world: &mut World) {
    let (now, settings) = (world.resource::<Time<Real>>().elapsed(), world.resource::<Options>().settings.clone());
    let watch = world.resource_mut::<Reloader>().into_inner();
    if watch.looking.is_none() && now >= watch.next_look {
        let (sources, seen) = (watch.sources.clone(), (!watch.is_quiet).then(|| watch.seen.clone()));
        watch.looking = Some(IoTaskPool::get().spawn(async move {
            let found = (sources.fingerprint(), settings.clone());
            seen.is_none_or(|seen| !is_same(&seen, &found)).then(|| (found, sources.as_chosen(&settings).load()))
        }));
    }
    let Some(look) = watch.looking.as_mut().and_then(check_ready) else { return };
    (watch.looking, watch.next_look) = (None, now + POLL);
    let Some((seen, loaded)) = look else { return };
    let is_rearranged = !is_same(&(seen.0, watch.seen.1.clone()), &seen);
    watch.seen = seen;
    let is_quiet = std::mem::take(&mut watch.is_quiet);
    let faults = loaded.as_ref().map_or_else(|faults| faults.0.clone(), |content| content.warnings().to_vec());
    let trouble = match loaded
        .map_err(|faults| texts(&faults.0))
        .and_then(|content| adopt(world, content, is_quiet, is_rearranged))
    {
        Ok(reports) => Trouble { reports, is_held_back: false, faults },
        Err(reports) => Trouble { reports, is_held_back: true, faults },
    };
    trouble.reports.iter().filter(|_| !is_quiet).for_each(|report| warn!("\n{report}"));
    world.insert_resource(trouble);
}

fn texts<'a>(faults: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    faults.into_iter().map(Diagnostic::to_string).collect()
}

fn has_come_or_gone(before: &[ModInfo], now: &[ModInfo]) -> bool {
    before.len() != now.len() || now.iter().any(|info| before.iter().all(|old| old.folder != info.folder))
}

/// Plays on with this content and gives its new warnings, or says why not.
fn adopt(world: &mut World, content: Content, is_quiet: bool, is_rearranged: bool) -> Result<Vec<String>, Vec<String>> {
    let playing = world.resource::<Catalog>().mods();
    let is_edit = !is_rearranged && (is_quiet || !has_come_or_gone(playing, content.mods()));
    // Loading skips a broken installed mod, which is right at the start but not in the middle of an edit.
    for info in content.mods().iter().filter(|_| is_edit) {
        let was_loaded = playing.iter().any(|before| before.folder == info.folder && before.state == ModState::Loaded);
        if let (true, ModState::Skipped(faults)) = (was_loaded, &info.state) {
            return Err(texts(faults));
        }
    }
    let known = &mut world.resource_mut::<Reloader>().into_inner().known;
    // The Mods menu tells a player of these. Only an author is shown them over the game.
    let is_in_zip = |warning: &&Diagnostic| {
        content.mods().iter().any(|it| it.folder.is_file() && Path::new(&warning.path).starts_with(&it.folder))
    };
    known.extend(Vec::from_iter(
        content.warnings().iter().filter(|it| (!is_edit || is_in_zip(it)) && !known.contains(it)).cloned(),
    ));
    let warnings = texts(content.warnings().iter().filter(|warning| !known.contains(warning)));
    let words = content.say("notice.reloaded", &[]);
    let refusal =
        |cause: &dyn std::fmt::Display| vec![format!("error: this game cannot go on with the change: {cause}")];
    let (before, career) = (SaveFile::take(world), world.get_resource::<Career>().copied());
    let scene = world.resource::<Setup>().scene_id.as_str();
    let game = match content.find::<Scene>(content.new_name::<Scene>(scene).unwrap_or(scene)) {
        Ok(_) => before.game.clone(),
        // Behind the title screen there is nothing to keep, and a mod may have replaced the scene.
        Err(_) if career.is_none() => Snapshot::behind_title(&content),
        // Whoever is editing a scene does not want to be moved to another.
        Err(cause) => return Err(refusal(&cause)),
    };
    game.restore(world, Arc::new(content)).map_err(|cause| refusal(&cause))?;
    world.write_message_batch((!is_quiet).then_some(Notice(Tone::Info, words)));
    if let Some(career) = career {
        tell_changes(world, &before, career);
    }
    Ok(warnings)
}

/// If the change has cost the player something, the game as it was is kept, and this one goes on as a new career.
fn tell_changes(world: &mut World, before: &SaveFile, career: Career) {
    let changes = world.resource::<Changes>().clone();
    let tone = if changes.has_losses() { Tone::Danger } else { Tone::Info };
    world.write_message_batch(changes.lines().iter().map(|line| Notice(tone, line.clone())));
    if let Some(folder) = world.get_resource::<DataFolder>().filter(|_| changes.has_losses() && career != Career::TRIAL)
    {
        if let Err(cause) = before.write(&folder.file_of(&Slot::Auto(career))) {
            error!("{cause}");
        }
        world.insert_resource(Career::begin());
    }
}
