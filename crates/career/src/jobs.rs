//! The missions and contracts that are under way.

use bevy::prelude::*;
use farhaul_content::{Commodity, Condition, Content, Culture, Deed, Effect, Id, Mission};
use farhaul_core::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Jobs {
    /// The first is the one being followed.
    pub list: Vec<Job>,
    begun: u32,
    /// The job and stage that the course was last set for.
    aimed: Option<(JobId, usize)>,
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
    /// Crates that it has put aboard and not yet taken back.
    pub lent: BTreeMap<Id<Commodity>, u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    Story(Id<Mission>),
    Contract(#[serde(with = "shared")] Arc<Mission>, Id<Culture>),
}

impl Section for Jobs {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        for job in &mut self.list {
            let Some(mission) = job.mission(content).cloned() else { continue };
            match mission.stages.iter().position(|stage| Some(&stage.id) == job.stage.as_ref()) {
                Some(index) => job.index = index,
                None => (job.index, job.stage) = (job.index.min(mission.stages.len()), None),
            }
        }
        Ok(())
    }
}

impl Jobs {
    /// Begins a job, and follows it.
    pub fn start(&mut self, source: Source) {
        self.begun = self.begun.wrapping_add(1);
        let (stage, tallies, defeated, lent) = default();
        self.list.insert(0, Job { id: JobId(self.begun), source, index: 0, stage, tallies, defeated, lent });
    }

    pub fn start_story(&mut self, id: &Id<Mission>, progress: &Progress) {
        let is_it = |job: &Job| matches!(&job.source, Source::Story(begun) if begun == id);
        if !progress.done.contains(id) && !self.list.iter().any(is_it) {
            self.start(Source::Story(id.clone()));
        }
    }

    pub fn contracts(&self) -> usize {
        self.list.iter().filter(|job| matches!(job.source, Source::Contract(..))).count()
    }
}

impl Job {
    /// A job whose mission's file has gone is kept, in case the file comes back.
    pub fn mission<'a>(&'a self, content: &'a Content) -> Option<&'a Arc<Mission>> {
        match &self.source {
            Source::Story(id) => content.get(id),
            Source::Contract(mission, _) => Some(mission),
        }
    }

    /// The effects, having noted what they lend and take back.
    pub fn cause(&mut self, effects: &[Effect]) -> Happen {
        for effect in effects {
            if let Effect::Give(id, crates) | Effect::Take(id, crates) = effect {
                let lent = self.lent.entry(id.clone()).or_default();
                let gives = matches!(effect, Effect::Give(..));
                *lent = if gives { lent.saturating_add(*crates) } else { lent.saturating_sub(*crates) };
            }
        }
        Happen(effects.to_vec())
    }

    pub fn tally(&self, deed: &Deed) -> u32 {
        self.tallies.get(deed).copied().unwrap_or(0)
    }

    fn goal(&self, content: &Content, facts: &Facts) -> Option<Goal> {
        let mission = self.mission(content).filter(|_| self.stage.is_some())?;
        let stage = mission.stages.get(self.index)?;
        let count = |condition: &Condition| match condition {
            Condition::Did(Deed::Hold(_), _) => None,
            // It is handed over all at once.
            Condition::Carrying(id, _) if content.get(id).is_some_and(|cargo| cargo.sealed) => None,
            Condition::Did(deed, needed) => Some((self.tally(deed), *needed)),
            Condition::Cleared => Some((self.defeated.len() as u32, stage.foes.len() as u32)),
            _ => facts.count(condition),
        };
        Some(Goal {
            job: self.id,
            mission: mission.clone(),
            index: self.index,
            is_contract: matches!(self.source, Source::Contract(..)),
            count: stage.until.parts().into_iter().filter_map(count).find(|(has, needs)| has < needs),
            foes_left: (0..stage.foes.len()).filter(|foe| !self.defeated.contains(foe)).collect(),
        })
    }
}

/// A mission that an edit has added to the scene begins too.
pub(crate) fn begin(setup: Res<Setup>, progress: Res<Progress>, mut jobs: ResMut<Jobs>) {
    setup.scene.missions.iter().rev().for_each(|id| jobs.start_story(id, &progress));
}

/// Follows, drops and skips jobs.
pub(crate) fn obey(
    mut orders: MessageReader<Order>,
    catalog: Res<Catalog>,
    (mut jobs, mut progress): (ResMut<Jobs>, ResMut<Progress>),
    (mut happenings, mut notices): (MessageWriter<Happen>, MessageWriter<Notice>),
) {
    for order in orders.read() {
        let (Order::Track(id) | Order::Abandon(id)) = order else { continue };
        let Some(index) = jobs.list.iter().position(|job| job.id == *id) else { continue };
        if matches!(order, Order::Track(_)) {
            jobs.list[..=index].rotate_right(1);
            jobs.aimed = None;
            continue;
        }
        let job = &jobs.list[index];
        let Some(mission) = job.mission(&catalog) else { continue };
        let instead = match (&job.source, &mission.skip) {
            (Source::Contract(_, employer), _) => {
                vec![Effect::Standing(employer.clone(), catalog.tuning.career.drop_standing as i32)]
            }
            (Source::Story(id), Some(effects)) => {
                progress.stages.remove(id);
                progress.done.push(id.clone());
                effects.clone()
            }
            (Source::Story(_), None) => continue,
        };
        let returned = job.lent.iter().map(|(id, &crates)| Effect::Take(id.clone(), crates));
        happenings.write(Happen(returned.chain(instead).collect()));
        notices.write(Notice(Tone::Info, catalog.say("notice.abandoned", &[("mission", &mission.title)])));
        jobs.list.remove(index);
    }
}

/// Tells the rest of the game what there is to do, and sets the course when the followed goal changes.
pub(crate) fn publish(
    (facts, catalog, landmarks): (Facts, Res<Catalog>, Query<&Landmark>),
    (mut jobs, mut objective): (ResMut<Jobs>, ResMut<Objective>),
    (mut chart, mut course): (ResMut<Chart>, ResMut<Course>),
) {
    let goals = jobs.list.iter().filter_map(|job| job.goal(&catalog, &facts)).collect();
    if objective.set_if_neq(Objective(goals)) {
        for place in landmarks.iter().sort_by::<&Landmark>(|a, b| a.id.cmp(&b.id)) {
            if objective.iter().any(|goal| goal.is_at(place)) {
                chart.mark(place);
            }
        }
    }
    let followed = objective.first().map(|goal| (goal.job, goal.index));
    // The autopilot is left to finish its trip first.
    if !course.autopilot && std::mem::replace(&mut jobs.aimed, followed) != followed {
        let place = objective.first().and_then(|goal| chart.find(goal.stage().place.as_ref()?));
        course.target = place.cloned().or(course.target.take());
    }
}
