//! The time that missions have left.

use crate::clock::STEPS_PER_SECOND;
use crate::goal::{Goal, JobId};
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Id, Mission};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Deadlines>();
}

/// Seconds left at which the player is warned, unless that is more than half of the time allowed.
const WARNINGS: [u64; 3] = [60, 30, 10];

/// The whole steps that these seconds come to.
pub fn whole_steps(seconds: f32) -> u64 {
    (f64::from(seconds) * f64::from(STEPS_PER_SECOND)).round() as u64
}

/// When some time runs out. Steps are counted as [`Surroundings::now`](crate::Surroundings::now) counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline {
    due: u64,
    allowed: u64,
}

impl Deadline {
    /// So many seconds after a step.
    pub fn new(since: u64, seconds: f32) -> Self {
        Self { due: since.saturating_add(whole_steps(seconds)), allowed: whole_steps(seconds) }
    }

    /// Steps until it is too late.
    pub fn steps_left(self, now: u64) -> u64 {
        self.due.saturating_sub(now)
    }

    /// Whether the player is to be warned in this step.
    pub fn warns_at(self, now: u64) -> bool {
        self.warnings().any(|left| left == self.steps_left(now))
    }

    /// Whether they have been.
    pub fn is_near(self, now: u64) -> bool {
        self.warnings().any(|left| left >= self.steps_left(now))
    }

    fn warnings(self) -> impl Iterator<Item = u64> {
        let steps = WARNINGS.map(|seconds| seconds * STEPS_PER_SECOND as u64);
        let [.., last] = steps;
        let half = self.allowed / 2;
        steps.into_iter().filter(move |&left| left <= half).chain((half < last).then_some(half))
    }
}

/// The deadline of each goal that has one.
#[derive(Resource, Debug, Default)]
pub struct Deadlines(BTreeMap<JobId, JobDeadlines>);

#[derive(Debug)]
struct JobDeadlines {
    /// A contract has none.
    mission: Option<Id<Mission>>,
    /// By the stage's index.
    stages: Vec<(usize, Deadline)>,
    /// The first that would fail the mission.
    fatal: Option<Deadline>,
}

impl Deadlines {
    /// Replaces a job's: each open stage's by its index, and the first that would fail the mission.
    pub fn set(
        &mut self,
        job: JobId,
        mission: Option<&Id<Mission>>,
        stages: Vec<(usize, Deadline)>,
        fatal: Option<Deadline>,
    ) {
        self.clear(job);
        self.0.extend((!stages.is_empty()).then(|| (job, JobDeadlines { mission: mission.cloned(), stages, fatal })));
    }

    /// Forgets a job's.
    pub fn clear(&mut self, job: JobId) {
        self.0.remove(&job);
    }

    /// When a goal must be done by.
    pub fn of(&self, goal: &Goal) -> Option<Deadline> {
        self.0.get(&goal.job)?.stages.iter().find(|(index, _)| *index == goal.index).map(|(_, deadline)| *deadline)
    }

    pub(crate) fn of_mission(&self, id: &str) -> Option<Deadline> {
        self.0.values().find(|job| job.mission.as_ref().is_some_and(|mission| mission.as_str() == id))?.fatal
    }
}
