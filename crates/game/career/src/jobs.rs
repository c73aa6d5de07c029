//! The missions and contracts that are under way.

use crate::receipts::{PastEffect, Receipts};
use bevy::prelude::*;
use farhaul_content::{Commodity, Condition, Content, Culture, Deed, Effect, Id, Mission, Stage};
use farhaul_core::{CargoHold, EffectApp, JobId, Player, Progress, Section, StateApp, shared};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Jobs>("jobs").add_effect_handler(
        |effect| if let Effect::Start(id) = effect { Some(id.clone()) } else { None },
        start_mission,
    );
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub id: JobId,
    pub source: Source,
    pub index: usize,
    /// The stage's id, once it has begun. Saves go by this, so that a mission can gain or lose stages.
    pub stage: Option<String>,
    pub tallies: BTreeMap<Deed, u32>,
    pub defeated: BTreeSet<usize>,
    /// Crates that it has put aboard and that are still there, or that wait with it while it is set aside.
    pub lent: BTreeMap<Id<Commodity>, u32>,
    /// The ids of all the stages, and the present one's text, by which it is found again in a changed mission.
    #[serde(default)]
    pub outline: (Vec<String>, String),
    /// Stages that are behind the player, although a change has put them later in the mission.
    #[serde(default)]
    pub passed: BTreeSet<String>,
    /// Format 1 has none.
    #[serde(default)]
    pub receipts: Option<Receipts>,
    /// Its mission, or a place that it needs, has gone. It waits in case that comes back.
    #[serde(default)]
    pub is_set_aside: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    Story(Id<Mission>),
    Contract(#[serde(with = "shared")] Arc<Mission>, Id<Culture>),
}

impl Section for Jobs {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        let ids: BTreeSet<JobId> = self.list.iter().map(|job| job.id).collect();
        let is_numbered = ids.len() == self.list.len() && ids.last().is_none_or(|last| last.0 <= self.begun);
        if is_numbered && self.begun < u32::MAX / 2 { Ok(()) } else { Err("its jobs are wrongly numbered".into()) }
    }
}

impl Jobs {
    /// Begins a job, and follows it.
    pub fn start(&mut self, source: Source) {
        self.begun += 1;
        let (index, stage, tallies, defeated, lent, outline, passed, is_set_aside) = default();
        let (id, receipts) = (JobId(self.begun), Some(default()));
        let job = Job { id, source, index, stage, tallies, defeated, lent, outline, passed, receipts, is_set_aside };
        self.list.insert(0, job);
    }

    pub fn get_mut(&mut self, id: JobId) -> Option<&mut Job> {
        self.list.iter_mut().find(|job| job.id == id)
    }

    pub fn follow(&mut self, id: JobId) {
        if let Some(index) = self.list.iter().position(|job| job.id == id) {
            self.list[..=index].rotate_right(1);
            self.aimed = None;
        }
    }

    pub fn has_begun(&self, id: &Id<Mission>, progress: &Progress) -> bool {
        progress.done.contains(id) || self.list.iter().any(|job| job.story() == Some(id))
    }

    pub fn contracts(&self) -> usize {
        self.list.iter().filter(|job| matches!(job.source, Source::Contract(..))).count()
    }
}

impl Job {
    pub fn story(&self) -> Option<&Id<Mission>> {
        if let Source::Story(id) = &self.source { Some(id) } else { None }
    }

    pub fn mission<'a>(&'a self, content: &'a Content) -> Option<&'a Arc<Mission>> {
        match &self.source {
            Source::Story(id) => content.get(id),
            Source::Contract(mission, _) => Some(mission),
        }
    }

    pub fn present_stage<'a>(&'a self, content: &'a Content) -> Option<&'a Stage> {
        self.mission(content).filter(|_| self.stage.is_some() && !self.is_set_aside)?.stages.get(self.index)
    }

    /// Takes a stage to have begun, without its `begin`.
    pub fn be_at(&mut self, mission: &Mission, index: usize) {
        let stage = &mission.stages[index];
        (self.index, self.stage) = (index, Some(stage.id.clone()));
        if matches!(self.source, Source::Story(_)) {
            self.outline = (mission.stages.iter().map(|stage| stage.id.clone()).collect(), stage.text.clone());
        }
    }

    /// Leaves the present stage. The next to begin is the first that applies from this one on.
    pub fn await_stage(&mut self, index: usize) {
        (self.index, self.stage, self.tallies, self.defeated) = (index, None, default(), default());
    }

    /// The effects that may have happened to anyone who has come this far.
    pub fn effects_behind<'m>(&self, mission: &'m Mission) -> impl Iterator<Item = PastEffect<'m>> {
        let played = mission.stages.iter().enumerate().filter_map(|(index, stage)| {
            let is_passed = self.passed.contains(&stage.id);
            (index < self.index || is_passed).then_some((stage, is_passed || stage.when == Condition::Always))
        });
        let played = played.flat_map(|(stage, is_certain)| {
            stage.begin.iter().chain(&stage.effects).map(move |effect| PastEffect { effect, is_certain })
        });
        let present = mission.stages.get(self.index).filter(|_| self.stage.is_some());
        let begun = present.into_iter().flat_map(|stage| &stage.begin);
        played.chain(begun.map(|effect| PastEffect { effect, is_certain: true }))
    }

    pub fn return_of_loans(&self) -> impl Iterator<Item = Effect> {
        self.lent.iter().filter(|(_, crates)| **crates > 0).map(|(id, &crates)| Effect::Take(id.clone(), crates))
    }

    pub fn tally(&self, deed: &Deed) -> u32 {
        self.tallies.get(deed).copied().unwrap_or(0)
    }
}

fn start_mission(In(id): In<Id<Mission>>, progress: Res<Progress>, mut jobs: ResMut<Jobs>) {
    if !jobs.has_begun(&id, &progress) {
        jobs.start(Source::Story(id));
    }
}

/// A lent crate that has left the hold is not owed, so that a job never takes the player's own in its place.
pub(crate) fn limit_loans(hold: Single<&CargoHold, With<Player>>, mut jobs: ResMut<Jobs>) {
    let mut unclaimed = BTreeMap::new();
    for (id, lent) in jobs.list.iter_mut().filter(|job| !job.is_set_aside).flat_map(|job| &mut job.lent) {
        let aboard = unclaimed.entry(id).or_insert_with(|| hold.count(id));
        *lent = (*lent).min(*aboard);
        *aboard -= *lent;
    }
}
