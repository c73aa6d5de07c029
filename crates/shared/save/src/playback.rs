//! Plays a recording back through the same way in as the player's hands.

use crate::recording::Recording;
use bevy::prelude::*;
use farhaul_core::{Catalog, Clock, Controls, Order, Request, SimSet, Snapshot, Unplayable, state_hash};

/// A recording that is being played. The `Clock` finishes at its end.
#[derive(Resource)]
pub struct Playback {
    recording: Recording,
    part: usize,
    /// Steps done in this part, and in all.
    step: u64,
    total: u64,
    matched: usize,
    mismatch: Option<Mismatch>,
}

/// The first checkpoint at which a replay was not the game that was recorded.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the replay differs at checkpoint {checkpoint}, after step {step}: the hash is {found}, and {recorded:?} was recorded"
)]
#[non_exhaustive]
pub struct Mismatch {
    /// Counted from 1.
    pub checkpoint: usize,
    /// Steps from the start of the recording.
    pub step: u64,
    recorded: String,
    found: String,
}

fn begin(start: &Snapshot, world: &mut World) -> Result<(), Unplayable> {
    start.restore(world, world.resource::<Catalog>().0.clone())
}

impl Playback {
    /// Makes an app play this recording instead of its own game. The app needs `CorePlugin`.
    pub fn install(app: &mut App, recording: Recording) -> Result<(), Unplayable> {
        let world = app.world_mut();
        recording.parts.iter().try_for_each(|part| part.start.check(world, world.resource::<Catalog>()))?;
        let mut requests = recording.parts.iter().flat_map(|part| &part.requests);
        requests.try_for_each(|(_, request)| request.check(world))?;
        recording.parts.iter().take(1).try_for_each(|part| begin(&part.start, world))?;
        let mut clock = world.resource_mut::<Clock>();
        clock.limit = Some(clock.steps() + recording.steps());
        app.insert_resource(Self { recording, part: 0, step: 0, total: 0, matched: 0, mismatch: None })
            .add_systems(FixedUpdate, (feed_requests, feed).chain().in_set(SimSet::Input))
            .add_systems(FixedLast, compare);
        Ok(())
    }

    /// Steps done, and steps in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.total, self.recording.steps())
    }

    /// How many checkpoints have matched, or the first that did not.
    pub fn verdict(&self) -> Result<usize, &Mismatch> {
        self.mismatch.as_ref().map_or(Ok(self.matched), Err)
    }
}

/// Those of a part's entries that are for one step.
fn at_step<T: Clone>(entries: &[(u64, T)], step: u64) -> Vec<T> {
    let from_now = &entries[entries.partition_point(|at| at.0 < step)..];
    from_now.iter().take_while(|at| at.0 == step).map(|at| at.1.clone()).collect()
}

fn feed_requests(world: &mut World) {
    let playback = world.resource::<Playback>();
    let requests = at_step(&playback.recording.parts[playback.part].requests, playback.step);
    Request::replace(world, &requests);
}

fn feed(mut playback: ResMut<Playback>, mut controls: ResMut<Controls>, mut orders: ResMut<Messages<Order>>) {
    let (part, step) = (&playback.recording.parts[playback.part], playback.step);
    let so_far = &part.gestures[..part.gestures.partition_point(|at| at.0 <= step)];
    controls.gesture = so_far.last().map(|at| at.1).unwrap_or_default();
    // Whoever is watching must not be able to click anything.
    orders.clear();
    orders.write_batch(at_step(&part.orders, step));
    (playback.step, playback.total) = (step + 1, playback.total + 1);
}

fn compare(world: &mut World) -> Result {
    world.resource_scope(|world, playback: Mut<Playback>| {
        let Playback { recording, part, step, total, matched, mismatch } = playback.into_inner();
        let hashes = &recording.parts[*part].hashes;
        if let (Ok(index), None) = (hashes.binary_search_by_key(step, |at| at.0), &mismatch) {
            match (hashes[index].1.clone(), state_hash(world)) {
                (recorded, found) if recorded == found => *matched += 1,
                (recorded, found) => {
                    *mismatch = Some(Mismatch { checkpoint: *matched + 1, step: *total, recorded, found })
                }
            }
        }
        if let Some(next) = recording.parts.get(*part + 1).filter(|_| *step == recording.parts[*part].steps) {
            (*part, *step) = (*part + 1, 0);
            begin(&next.start, world)?;
        }
        Ok(())
    })
}
