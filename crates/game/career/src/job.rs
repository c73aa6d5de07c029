//! One mission or contract that is under way, and how far it has come.

use crate::receipts::{PastEffect, Receipts};
use crate::tally::Tally;
use bevy::prelude::*;
use farhaul_content::{ChosenPlace, Commodity, Condition, Culture, Deed, Effect, Id, Mission, Pilot, Stage};
use farhaul_core::{Deadline, JobId, Luck, shared};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub id: JobId,
    pub source: Source,
    /// The first stage that it waits for or, with none open, the first whose turn has yet to come.
    pub index: usize,
    /// That stage's id, once it has begun. Saves go by this, so that a mission can gain or lose stages.
    pub stage: Option<String>,
    /// In order, with the side goals last.
    #[serde(default)]
    pub open: Vec<OpenStage>,
    /// Older saves have these two for their one open stage.
    #[serde(default, skip_serializing)]
    tallies: BTreeMap<Deed, u32>,
    #[serde(default, skip_serializing)]
    defeated: BTreeSet<usize>,
    /// Crates that it has put aboard and that are still there, or that wait with it while it is set aside.
    pub lent: BTreeMap<Id<Commodity>, u32>,
    /// The ids of all the stages, and the present one's text, by which it is found again in a changed mission.
    #[serde(default)]
    pub outline: (Vec<String>, String),
    /// Stages after `index` that have had their turn: out of order, or before a change moved them there.
    #[serde(default)]
    pub passed: BTreeSet<String>,
    /// Format 1 has none, and nor has a job that a `Goto` has moved.
    #[serde(default)]
    pub receipts: Option<Receipts>,
    /// Its mission, or a place that it needs, has gone. It waits in case that comes back.
    #[serde(default)]
    pub is_set_aside: bool,
    /// The step at which it began.
    #[serde(default)]
    pub since: Option<u64>,
    /// Stages begun so far, which gives each its own luck.
    #[serde(default)]
    pub entries: u64,
    /// The side goals that are won.
    #[serde(default)]
    pub won: BTreeSet<String>,
    /// The chosen places that its mission mentions. It keeps them, whatever is chosen later.
    #[serde(default)]
    pub places: BTreeMap<String, ChosenPlace>,
    /// Those that it has given a duty. They leave when it ends.
    #[serde(default)]
    pub pilots: BTreeSet<Id<Pilot>>,
    /// Credits that deliveries have taken off its reward.
    #[serde(default)]
    pub docked: u32,
    /// The share of a promise's bonus that its delivery earned, once that is made.
    #[serde(default)]
    pub promise_share: Option<f32>,
    #[serde(default)]
    pub is_assisted: bool,
    /// A `Goto` has sent it to `index`.
    #[serde(skip)]
    pub is_sent: bool,
    #[serde(skip)]
    bound: Bound,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    Story(Id<Mission>),
    Contract(#[serde(with = "shared")] Arc<Mission>, Id<Culture>),
}

/// A stage that has begun and not ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OpenStage {
    pub id: String,
    pub index: usize,
    /// The step at which it began.
    pub since: u64,
    pub luck: Luck,
    pub tallies: BTreeMap<Deed, u32>,
    pub defeated: BTreeSet<usize>,
    #[serde(default)]
    pub tally: Tally,
}

/// A story mission with the job's places in it.
#[derive(Clone, Default)]
struct Bound(Option<Arc<Mission>>);

/// It follows from the content and the places, so the state's hash has no need of it.
impl std::fmt::Debug for Bound {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl OpenStage {
    pub fn tally(&self, deed: &Deed) -> u32 {
        self.tallies.get(deed).copied().unwrap_or(0)
    }

    /// How much is done and how much is needed, if the condition is an amount that only a stage knows.
    pub fn count(&self, condition: &Condition, stage: &Stage) -> Option<(u32, u32)> {
        match condition {
            Condition::Did(deed, needed) => Some((self.tally(deed), *needed)),
            Condition::Cleared => Some((self.defeated.len() as u32, stage.foes.len() as u32)),
            _ => None,
        }
    }

    pub fn deadline(&self, stage: &Stage) -> Option<Deadline> {
        stage.deadline.map(|seconds| Deadline::new(self.since, seconds))
    }
}

impl Job {
    pub fn new(id: JobId, source: Source, now: u64) -> Self {
        let (index, stage, open, tallies, defeated, lent, outline, passed, is_set_aside) = default();
        let (entries, won, places, pilots, is_sent, bound, docked, promise_share, is_assisted) = default();
        let (receipts, since) = (Some(default()), Some(now));
        Self {
            id,
            source,
            index,
            stage,
            open,
            tallies,
            defeated,
            lent,
            outline,
            passed,
            receipts,
            is_set_aside,
            since,
            entries,
            won,
            places,
            pilots,
            docked,
            promise_share,
            is_assisted,
            is_sent,
            bound,
        }
    }

    /// Reads a job from before several stages could be open.
    pub fn migrate(&mut self) {
        let (tallies, defeated) = (std::mem::take(&mut self.tallies), std::mem::take(&mut self.defeated));
        if let Some(id) = self.stage.clone().filter(|_| self.open.is_empty()) {
            self.open.push(OpenStage { id, index: self.index, tallies, defeated, ..default() });
        }
    }

    pub fn story(&self) -> Option<&Id<Mission>> {
        if let Source::Story(id) = &self.source { Some(id) } else { None }
    }

    /// Its mission as it is played. A story's has to be [bound](Self::bind) first.
    pub fn mission(&self) -> Option<&Arc<Mission>> {
        match &self.source {
            Source::Story(_) => self.bound.0.as_ref(),
            Source::Contract(mission, _) => Some(mission),
        }
    }

    pub fn bind(&mut self, written: &Mission) {
        self.bound = Bound(self.story().map(|id| Arc::new(written.bound(id, &self.places))));
    }

    /// Whether a stage has to begin, or the job to end, before the step does.
    pub fn is_between_stages(&self) -> bool {
        self.stage.is_none() && !self.is_set_aside && self.mission().is_some()
    }

    pub fn open_stages(&self) -> impl Iterator<Item = (&OpenStage, &Stage)> + Clone {
        let stages = self.mission().filter(|_| !self.is_set_aside).map_or(&[][..], |mission| &mission.stages);
        self.open.iter().filter_map(|open| Some((open, stages.get(open.index)?)))
    }

    pub fn is_open(&self, stage: &Stage) -> bool {
        self.open.iter().any(|open| open.id == stage.id)
    }

    /// For the whole of it.
    pub fn deadline(&self) -> Option<Deadline> {
        Some(Deadline::new(self.since?, self.mission()?.deadline?))
    }

    pub fn restart_clocks(&mut self, now: u64) {
        self.since = Some(now);
        self.open.iter_mut().for_each(|open| open.since = now);
    }

    /// The luck of a stage whose turn has come.
    pub fn luck_for(&self, stage: &Stage, game: Luck) -> Luck {
        let own = self.story().map_or(game.of_part(self.id.0.into()), |id| game.of(id.as_str()));
        own.of_part(self.since.unwrap_or(0)).of_part(self.entries).of(&stage.id)
    }

    /// Takes a stage to have begun, without its `begin`.
    pub fn open_stage(&mut self, mission: &Mission, index: usize, now: u64, game: Luck) {
        let stage = &mission.stages[index];
        let luck = self.luck_for(stage, game);
        self.open.push(OpenStage { id: stage.id.clone(), index, since: now, luck, ..default() });
        self.entries = self.entries.wrapping_add(1);
        self.passed.extend(stage.is_side_goal().then(|| stage.id.clone()));
        self.take_bearings(mission, index + 1);
    }

    pub fn close_stage(&mut self, mission: &Mission, index: usize) {
        let stage = &mission.stages[index];
        self.open.retain(|open| open.index != index);
        self.passed.insert(stage.id.clone());
        self.take_bearings(mission, if stage.is_side_goal() { self.index } else { index + 1 });
    }

    /// Leaves every stage but the side goals, and takes the way from this one on to be new.
    pub fn send_to(&mut self, mission: &Mission, index: usize) {
        self.open.retain(|open| mission.stages[open.index].is_side_goal());
        (self.passed, self.receipts, self.is_sent) = (default(), None, true);
        self.take_bearings(mission, index);
    }

    /// Finds each open stage again by its id, and forgets those that have gone.
    pub fn find_open_stages(&mut self, mission: &Mission) {
        let mut seen = BTreeSet::new();
        self.open.retain_mut(|open| {
            let Some(index) = mission.stages.iter().position(|stage| stage.id == open.id) else { return false };
            open.index = index;
            open.defeated.retain(|&foe| foe < mission.stages[index].foes.len());
            seen.insert(index)
        });
        self.take_bearings(mission, self.index.min(mission.stages.len()));
    }

    /// Points `index` and `stage` at the first stage that it waits for or, if there is none, `index` at `next`.
    fn take_bearings(&mut self, mission: &Mission, next: usize) {
        let stages = &mission.stages;
        self.open.sort_by_key(|open| (stages[open.index].is_side_goal(), open.index));
        let first = self.open.first().filter(|open| !stages[open.index].is_side_goal());
        (self.index, self.stage) = (first.map_or(next, |open| open.index), first.map(|open| open.id.clone()));
        self.passed.retain(|id| stages[self.index..].iter().any(|stage| stage.id == *id));
        if self.stage.is_some() && self.story().is_some() {
            self.outline = (stages.iter().map(|stage| stage.id.clone()).collect(), stages[self.index].text.clone());
        }
    }

    /// The effects that may have happened to anyone who has come this far.
    pub fn effects_behind<'m>(&self, mission: &'m Mission) -> impl Iterator<Item = PastEffect<'m>> {
        mission.stages.iter().enumerate().flat_map(|(index, stage)| {
            let (is_open, is_passed) = (self.is_open(stage), self.passed.contains(&stage.id));
            let is_won = self.won.contains(&stage.id);
            let has_had_turn = index < self.index || is_passed;
            let is_done = if stage.is_side_goal() { is_won } else { has_had_turn && !is_open };
            let is_certain = is_open || is_won || stage.when == Condition::Always || is_passed && !stage.any_order;
            let begun = stage.begin.iter().filter(move |_| has_had_turn || is_open);
            begun
                .chain(stage.effects.iter().filter(move |_| is_done))
                .map(move |effect| PastEffect { effect, is_certain })
        })
    }

    pub fn return_of_loans(&self) -> impl Iterator<Item = Effect> {
        self.lent.iter().filter(|(_, crates)| **crates > 0).map(|(id, &crates)| Effect::Take(id.clone(), crates))
    }
}
