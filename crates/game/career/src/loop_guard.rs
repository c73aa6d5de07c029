//! Cuts off a mission that goes round and round without waiting for anything.

use crate::job::Job;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Id, Mission};
use farhaul_core::{JobId, StateApp};
use std::collections::{BTreeMap, BTreeSet};

/// It is not saved, so a mission goes on once its file is put right.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<LoopGuard>().on_reset(|world| world.insert_resource(LoopGuard::default()));
}

/// Times that one thing may happen to a mission in one step.
const MOST_IN_A_STEP: u32 = 100;
/// Steps in a row in which a mission may move on. It is three times the most stages that one can have.
const MOST_STEPS: u32 = 300;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repeated {
    /// The stage with this index begins.
    Stage(usize),
    Failure,
}

#[derive(Resource, Default)]
pub(crate) struct LoopGuard {
    runs: BTreeMap<Id<Mission>, Run>,
    halted: BTreeSet<Id<Mission>>,
}

/// Steps in a row in which a mission has moved.
#[derive(Default)]
struct Run {
    last: u64,
    steps: u32,
    in_the_last: BTreeMap<Repeated, u32>,
}

impl LoopGuard {
    pub fn has_halted(&self, job: &Job) -> bool {
        job.story().is_some_and(|id| self.halted.contains(id))
    }
}

impl Run {
    /// False if that is once too often.
    fn count(&mut self, what: Repeated, now: u64) -> bool {
        if self.last != now {
            *self = Self { steps: if self.last + 1 == now { self.steps + 1 } else { 0 }, last: now, ..default() };
        }
        let times = self.in_the_last.entry(what).or_default();
        *times += 1;
        *times <= MOST_IN_A_STEP && self.steps <= MOST_STEPS
    }
}

impl Turn<'_> {
    /// Counts something that is about to happen to a job. False if its mission is cut off, so that it must not.
    pub fn may_go_on(&mut self, job: JobId, what: Repeated) -> bool {
        let Some(id) = self.jobs().get_mut(job).and_then(|job| job.story().cloned()) else { return true };
        let now = self.now();
        let mut guard = self.world.resource_mut::<LoopGuard>();
        if guard.halted.contains(&id) {
            return false;
        }
        let may_go_on = guard.runs.entry(id.clone()).or_default().count(what, now);
        if !may_go_on {
            guard.halted.insert(id.clone());
            self.report_fault(&id, "fault.endless_mission");
        }
        may_go_on
    }
}
