//! The missions and contracts that are under way.

use crate::job::{Job, Source};
use bevy::prelude::*;
use farhaul_content::{Content, Id, Mission};
use farhaul_core::{CargoHold, JobId, Player, Progress, Section, StateApp};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Jobs>("jobs");
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Jobs {
    /// The first is the one being followed.
    pub list: Vec<Job>,
    begun: u32,
    /// The job and stage that the course was last set for.
    pub aimed: Option<(JobId, usize)>,
    /// Missions that could have been skipped, and were not.
    #[serde(default)]
    pub played_through: BTreeSet<Id<Mission>>,
    /// Missions that were not played from stage to stage, so that how far they have come says nothing of what they did.
    #[serde(default)]
    pub jumped: BTreeSet<Id<Mission>>,
}

impl Section for Jobs {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.list.iter_mut().for_each(Job::migrate);
        let ids: BTreeSet<JobId> = self.list.iter().map(|job| job.id).collect();
        let is_numbered = ids.len() == self.list.len() && ids.last().is_none_or(|last| last.0 <= self.begun);
        if is_numbered && self.begun < u32::MAX / 2 { Ok(()) } else { Err("its jobs are wrongly numbered".into()) }
    }
}

impl Jobs {
    /// Begins a job, and follows it.
    pub fn start(&mut self, source: Source, now: u64) -> &mut Job {
        self.begun += 1;
        self.list.insert(0, Job::new(JobId(self.begun), source, now));
        &mut self.list[0]
    }

    pub fn get_mut(&mut self, id: JobId) -> Option<&mut Job> {
        self.list.iter_mut().find(|job| job.id == id)
    }

    /// The job of a mission that is being played.
    pub fn of_mission(&mut self, id: &Id<Mission>) -> Option<&mut Job> {
        self.list.iter_mut().find(|job| job.story() == Some(id) && !job.is_set_aside)
    }

    pub fn follow(&mut self, id: JobId) {
        if let Some(index) = self.list.iter().position(|job| job.id == id) {
            self.list[..=index].rotate_right(1);
            self.aimed = None;
        }
    }

    pub fn is_listed(&self, id: &Id<Mission>) -> bool {
        self.list.iter().any(|job| job.story() == Some(id))
    }

    /// Whether it ever has, however that ended.
    pub fn has_begun(&self, id: &Id<Mission>, progress: &Progress) -> bool {
        progress.done.contains(id) || progress.failed.contains_key(id) || self.is_listed(id)
    }

    pub fn contracts(&self) -> usize {
        self.list.iter().filter(|job| matches!(job.source, Source::Contract(..))).count()
    }
}

/// A lent crate that the player no longer has anywhere is not owed, so that a job never takes the player's own in its place.
pub(crate) fn limit_loans(hold: Single<&CargoHold, With<Player>>, mut jobs: ResMut<Jobs>) {
    let mut unclaimed = BTreeMap::new();
    for (id, lent) in jobs.list.iter_mut().filter(|job| !job.is_set_aside).flat_map(|job| &mut job.lent) {
        let aboard = unclaimed.entry(id).or_insert_with(|| hold.count(id) + hold.dropped(id));
        *lent = (*lent).min(*aboard);
        *aboard -= *lent;
    }
}
