//! Saves without being asked: on docking, landing and quitting, every few minutes, and when the player looks away.

use crate::background;
use crate::career::Career;
use crate::claim::claim;
use crate::fault::WriteError;
use crate::file::SaveFile;
use crate::folder::DataFolder;
use crate::slot::Slot;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::{CursorLeft, ExitSystems, WindowFocused};
use farhaul_core::{Age, Began, Catalog, Mode, Notice, STEPS_PER_SECOND, Tone, Whereabouts};
use std::sync::{Arc, Mutex, PoisonError};

/// Steps after which a trial of a scene is somebody's game.
const LONGEST_TRIAL: u64 = 10 * 60 * STEPS_PER_SECOND as u64;
/// Steps between saves for the mouse's leaving the window, which it may do all the time.
const CURSOR_GAP: u64 = 5 * STEPS_PER_SECOND as u64;

/// Autosaves into this folder while there is a [`Career`]. It needs `CorePlugin`.
pub struct AutosavePlugin(pub DataFolder);

impl Plugin for AutosavePlugin {
    fn build(&self, app: &mut App) {
        let finish = background::wait.run_if(on_message::<AppExit>);
        app.insert_resource(self.0.clone())
            .init_resource::<Finished>()
            .add_message::<Saved>()
            .add_message::<WindowFocused>()
            .add_message::<CursorLeft>()
            .add_message::<KeyboardInput>()
            .add_systems(Last, (claim, autosave.run_if(is_due), finish, report).chain().after(ExitSystems));
    }
}

/// A save that [`save_in_background`] began is on the disk, or has failed.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// Which.
    pub slot: Slot,
    /// How it went.
    pub outcome: Result<(), WriteError>,
}

/// Those that have yet to be reported.
#[derive(Resource, Default)]
struct Finished(Arc<Mutex<Vec<Saved>>>);

/// The system can end the game with no further frame, but it still drops the world.
impl Drop for Finished {
    fn drop(&mut self) {
        background::wait();
    }
}

/// Saves the game in the [`DataFolder`], and waits for the disk.
pub fn save_to(world: &mut World, slot: &Slot) -> Result<(), WriteError> {
    let slot = leave_trial(world, slot.clone());
    SaveFile::take(world).write(&world.resource::<DataFolder>().file_of(&slot))
}

/// The same without waiting. [`Saved`] tells how it went. It needs [`AutosavePlugin`].
pub fn save_in_background(world: &mut World, slot: Slot) {
    let slot = leave_trial(world, slot);
    let (save, path) = (SaveFile::take_lazily(world), world.resource::<DataFolder>().file_of(&slot));
    let finished = world.resource::<Finished>().0.clone();
    background::run(move || {
        let outcome = save().write_now(&path);
        finished.lock().unwrap_or_else(PoisonError::into_inner).push(Saved { slot, outcome });
    });
}

/// Makes a trial a career of its own, if this save shows it to be one, and gives the slot to use.
fn leave_trial(world: &mut World, slot: Slot) -> Slot {
    let is_brief = matches!(slot, Slot::Auto(_)) && **world.resource::<Age>() < LONGEST_TRIAL;
    if is_brief || world.get_resource() != Some(&Career::TRIAL) {
        return slot;
    }
    let career = Career::begin();
    world.insert_resource(career);
    match slot {
        Slot::Auto(_) => Slot::Auto(career),
        Slot::Quick(_) => Slot::Quick(career),
        named => named,
    }
}

/// Logging off Windows and quitting from macOS end a program with no further frame. These come before either.
#[derive(SystemParam)]
struct QuitWarnings<'w, 's> {
    focus_changes: MessageReader<'w, 's, WindowFocused>,
    keys: MessageReader<'w, 's, KeyboardInput>,
    cursor_exits: MessageReader<'w, 's, CursorLeft>,
}

impl QuitWarnings<'_, '_> {
    fn call_for_saving(&mut self, unsaved_steps: u64) -> bool {
        let is_command = |key: &&KeyboardInput| matches!(key.key_code, KeyCode::SuperLeft | KeyCode::SuperRight);
        let commands = self.keys.read().filter(is_command).filter(|key| key.state.is_pressed() && !key.repeat).count();
        let focus_losses = self.focus_changes.read().filter(|now| !now.focused).count();
        // The menu bar and the Dock take no focus.
        let is_reaching = self.cursor_exits.read().count() > 0 && cfg!(target_os = "macos");
        commands + focus_losses > 0 && unsaved_steps > 0 || is_reaching && unsaved_steps >= CURSOR_GAP
    }
}

fn is_due(
    whereabouts: Res<Whereabouts>,
    age: Res<Age>,
    catalog: Res<Catalog>,
    mut begun: MessageReader<Began>,
    mut exits: MessageReader<AppExit>,
    mut warnings: QuitWarnings,
    mut last_mode: Local<Mode>,
    mut last_saved: Local<u64>,
) -> bool {
    if begun.read().count() > 0 {
        (*last_mode, *last_saved) = (whereabouts.mode(), **age);
    }
    let has_arrived =
        std::mem::replace(&mut *last_mode, whereabouts.mode()) == Mode::Space && *last_mode != Mode::Space;
    let unsaved = age.saturating_sub(*last_saved);
    let is_time = unsaved >= catalog.tuning.career.autosave_steps.into();
    let is_due = warnings.call_for_saving(unsaved) || has_arrived || is_time || exits.read().count() > 0;
    if is_due {
        *last_saved = **age;
    }
    is_due
}

fn autosave(world: &mut World) {
    if let Some(&career) = world.get_resource() {
        save_in_background(world, Slot::Auto(career));
    }
}

fn report(
    finished: Res<Finished>,
    catalog: Res<Catalog>,
    mut saves: MessageWriter<Saved>,
    mut notices: MessageWriter<Notice>,
) {
    for saved in finished.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        if let (Slot::Auto(_), Err(error)) = (&saved.slot, &saved.outcome) {
            error!("{error}");
            notices.write(Notice(Tone::Danger, catalog.say("notice.not_saved", &[("cause", &error.cause)])));
        }
        saves.write(saved);
    }
}
