//! Records what goes into each step.

use crate::career::Career;
use crate::fault::WriteError;
use crate::recording::{CHECKPOINT_STEPS, Part, Recording, digest};
use bevy::prelude::*;
use farhaul_core::{BeganFrom, Catalog, Controls, GameStart, Gesture, Order, Request, SimSet, state_hash};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

const CHECKPOINTS_PER_MINUTE: u64 = 60;

/// Steps between writes of the file, in case the game is killed. They thin out as it grows, to one a minute.
fn write_gap(steps: u64) -> u64 {
    CHECKPOINT_STEPS * (1 + steps / (CHECKPOINTS_PER_MINUTE * CHECKPOINT_STEPS)).min(CHECKPOINTS_PER_MINUTE)
}

/// As a plugin, records every step taken while there is a [`Career`]. It needs `CorePlugin`.
///
/// Its clones share one recording, so a panic hook can keep one.
#[derive(Resource, Clone, Default)]
pub struct Recorder {
    tape: Arc<Mutex<Tape>>,
    file: Option<PathBuf>,
}

#[derive(Default)]
struct Tape {
    recording: Option<Recording>,
    /// Whether the game that is running is the last part.
    is_running: bool,
}

impl Recorder {
    /// Keeps every game, and writes them to this file now and then. The default keeps only the latest, in memory.
    pub fn to_file(path: PathBuf) -> Self {
        Self { file: Some(path), ..default() }
    }

    /// Writes what there is so far. It never waits, so it is safe inside a panic.
    pub fn write_copy(&self, path: &Path) -> Result<(), WriteError> {
        let tape = self.tape.try_lock().ok();
        tape.as_ref().and_then(|tape| tape.recording.as_ref()).map_or(Ok(()), |recording| recording.write(path))
    }

    /// Adds a checkpoint for the state now, and writes the file if there is one.
    pub fn finish(world: &mut World) -> Result<(), WriteError> {
        let (hash, recorder) = (state_hash(world), world.resource::<Self>());
        recorder.with_part(|part| part.mark(hash));
        recorder.file.as_ref().map_or(Ok(()), |file| recorder.write_copy(file))
    }

    fn tape(&self) -> std::sync::MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_part<T>(&self, change: impl FnOnce(&mut Part) -> T) -> Option<T> {
        let tape = &mut *self.tape();
        tape.recording.as_mut().filter(|_| tape.is_running)?.parts.last_mut().map(change)
    }
}

impl Part {
    fn mark(&mut self, hash: String) {
        if self.hashes.last().is_none_or(|last| last.0 < self.steps) {
            self.hashes.push((self.steps, hash));
        }
    }
}

impl Plugin for Recorder {
    fn build(&self, app: &mut App) {
        let note = (begin_part.run_if(resource_exists::<Fresh>), note_requests, note_inputs).chain();
        app.insert_resource(self.clone())
            .add_systems(GameStart, end_part.in_set(SimSet::End))
            .add_systems(FixedUpdate, note.after(SimSet::Input).before(SimSet::Begin))
            .add_systems(FixedLast, checkpoint)
            .add_systems(Last, write.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
    }
}

/// Exists from when a game begins until its first step.
#[derive(Resource)]
struct Fresh;

fn end_part(mut commands: Commands, recorder: Res<Recorder>) {
    recorder.tape().is_running = false;
    commands.insert_resource(Fresh);
}

fn begin_part(
    mut commands: Commands,
    recorder: Res<Recorder>,
    career: Option<Res<Career>>,
    start: Res<BeganFrom>,
    catalog: Res<Catalog>,
) {
    commands.remove_resource::<Fresh>();
    if career.is_some() {
        let (gestures, orders, requests, hashes) = default();
        let part =
            Part { content: digest(&catalog), start: (*start).clone(), steps: 0, gestures, orders, requests, hashes };
        let mut tape = recorder.tape();
        let earlier = tape.recording.take().filter(|_| recorder.file.is_some());
        let mut recording = earlier.unwrap_or_else(|| Recording::new(&catalog));
        recording.parts.push(part);
        *tape = Tape { recording: Some(recording), is_running: true };
    }
}

fn note_requests(world: &mut World) {
    let requests = Request::take(world);
    world.resource::<Recorder>().with_part(|part| {
        part.requests.extend(requests.into_iter().map(|request| (part.steps, request)));
    });
}

/// The step is counted before it runs, so that a recording has the step that crashed.
fn note_inputs(recorder: Res<Recorder>, controls: Res<Controls>, mut orders: MessageReader<Order>) {
    let orders = orders.read().cloned().collect::<Vec<_>>();
    recorder.with_part(|part| {
        if part.gestures.last().map_or(Gesture::default(), |last| last.1) != controls.gesture {
            part.gestures.push((part.steps, controls.gesture));
        }
        part.orders.extend(orders.into_iter().map(|order| (part.steps, order)));
        part.steps += 1;
    });
}

fn checkpoint(world: &mut World) {
    let recorder = world.resource::<Recorder>().clone();
    match recorder.with_part(|part| part.steps) {
        Some(steps) if steps.is_multiple_of(write_gap(steps)) => write(world),
        Some(steps) if steps.is_multiple_of(CHECKPOINT_STEPS) => {
            let hash = state_hash(world);
            recorder.with_part(|part| part.mark(hash));
        }
        _ => {}
    }
}

fn write(world: &mut World) {
    if let Err(cause) = Recorder::finish(world) {
        error!("{cause}");
    }
}
