//! Moves each job from stage to stage, and out of the list.

use crate::jobs::{Job, Jobs, Source};
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Condition, Deed, Effect, Stage, Subject, Sun};
use farhaul_core::{Chart, DeedDone, JobId, Mark, Place, Progress, Tone, Used, Whereabouts};
use farhaul_math::Position;
use std::collections::BTreeSet;

/// Units from the edge of a place with no dock within which the player has arrived.
const ARRIVAL_RANGE: f32 = 450.0;

fn is_near(place: &Place, ship: Position) -> bool {
    let heat = if place.subject() == Subject::Sun { place.radius * (Sun::HEAT_REACH - 1.0) } else { 0.0 };
    place.port().is_none() && place.gap(ship) < ARRIVAL_RANGE + heat
}

fn has_arrived(stage: &Stage, world: &World, ship: Position) -> bool {
    let Some(place) = stage.place.as_ref().and_then(|id| world.resource::<Chart>().find(id)) else { return false };
    world.resource::<Whereabouts>().place().map_or_else(|| is_near(place, ship), |inside| inside.id == place.id)
}

impl Turn<'_> {
    /// Ends each stage whose condition is true, beginning with the job that is being followed.
    pub fn finish_stages(&mut self, uses: &[Used]) {
        let catalog = self.catalog.clone();
        let begun = self.jobs().list.iter().filter(|job| job.present_stage(&catalog).is_some());
        let begun: Vec<_> = begun.filter_map(|job| Some((job.id, job.mission(&catalog)?.clone(), job.index))).collect();
        for (id, mission, index) in begun {
            let stage = &mission.stages[index];
            let is_done = self.holds_or(&stage.until, &|condition, world, ship| {
                let job = || world.resource::<Jobs>().list.iter().find(|job| job.id == id);
                let is_its =
                    |used: &Used| stage.place.as_ref() == Some(&used.place) && used.marks.contains(&Mark::of(stage));
                match condition {
                    Condition::Arrived => has_arrived(stage, world, ship),
                    Condition::Used => uses.iter().any(is_its),
                    Condition::Cleared => {
                        job().is_some_and(|job| (0..stage.foes.len()).all(|foe| job.defeated.contains(&foe)))
                    }
                    Condition::Did(deed, times) => job().is_some_and(|job| job.tally(deed) >= *times),
                    _ => false,
                }
            });
            if is_done && let Some(job) = self.jobs().get_mut(id) {
                job.await_stage(index + 1);
                self.cause_for(id, &stage.effects);
            }
        }
    }

    /// Begins each job's next stage that applies, or pays for the job if it has none left.
    pub fn enter_stages(&mut self) {
        let catalog = self.catalog.clone();
        let is_waiting = |job: &&Job| job.stage.is_none() && !job.is_set_aside && job.mission(&catalog).is_some();
        // It ends, as a mission starts only once.
        while let Some(job) = self.jobs().list.iter().find(is_waiting).cloned() {
            let Some(mission) = job.mission(&catalog) else { return };
            let mut left = mission.stages.iter().enumerate().skip(job.index);
            let Some((index, stage)) =
                left.find(|(_, stage)| !job.passed.contains(&stage.id) && self.holds(&stage.when))
            else {
                self.complete(&job);
                continue;
            };
            if let Some(job) = self.jobs().get_mut(job.id) {
                job.be_at(mission, index);
            }
            if let Source::Story(id) = &job.source {
                self.world.resource_mut::<Progress>().stages.insert(id.clone(), stage.id.clone());
            }
            self.cause_for(job.id, &stage.begin);
        }
    }

    /// Causes those of a stage's effects that the job has not caused already.
    fn cause_for(&mut self, job: JobId, effects: &[Effect]) {
        let receipts = self.jobs().get_mut(job).and_then(|job| job.receipts.as_mut());
        let due = receipts.map_or_else(|| effects.to_vec(), |receipts| receipts.pass(effects));
        self.lend(job, &due);
    }

    /// Causes effects, and notes the crates that they really put aboard or take back as the job's.
    pub fn lend(&mut self, job: JobId, effects: &[Effect]) {
        let before = self.cargo();
        self.cause(effects.to_vec());
        let after = self.cargo();
        let moved = effects.iter().filter_map(|effect| match effect {
            Effect::Give(id, _) | Effect::Take(id, _) => Some(id),
            _ => None,
        });
        let Some(job) = self.jobs().get_mut(job) else { return };
        for id in BTreeSet::from_iter(moved) {
            let lent = job.lent.entry(id.clone()).or_default();
            *lent = lent.saturating_add(after.count(id)).saturating_sub(before.count(id));
        }
    }

    fn complete(&mut self, job: &Job) {
        let Some(mission) = job.mission(&self.catalog).cloned() else { return };
        self.end(job);
        self.announce(Tone::Gain, "notice.mission_done", &[("mission", &mission.title)]);
        let mut effects = vec![Effect::Pay(mission.reward)];
        match &job.source {
            Source::Story(id) => self.jobs().played_through.extend(mission.skip.is_some().then(|| id.clone())),
            Source::Contract(_, employer) => {
                effects.push(Effect::Standing(employer.clone(), self.catalog.tuning.career.contract_standing as i32));
                self.world.write_message(DeedDone(Deed::Contract, 1));
            }
        }
        self.cause(effects);
    }

    /// Drops a contract, or skips a mission that allows it.
    pub fn abandon(&mut self, id: JobId) {
        let Some(job) = self.jobs().get_mut(id).filter(|job| !job.is_set_aside).cloned() else { return };
        let Some(mission) = job.mission(&self.catalog).cloned() else { return };
        let mut instead = match (&job.source, &mission.skip) {
            (Source::Contract(_, employer), _) => {
                vec![Effect::Standing(employer.clone(), self.catalog.tuning.career.drop_standing as i32)]
            }
            (Source::Story(_), Some(effects)) => effects.clone(),
            (Source::Story(_), None) => return,
        };
        // A skip that asks for the loan back gets it only once.
        instead.retain(|effect| !matches!(effect, Effect::Take(id, _) if job.lent.contains_key(id)));
        self.end(&job);
        self.announce(Tone::Info, "notice.abandoned", &[("mission", &mission.title)]);
        self.cause(job.return_of_loans().chain(instead).collect());
    }

    pub fn end(&mut self, job: &Job) {
        self.jobs().list.retain(|other| other.id != job.id);
        if let Source::Story(id) = &job.source {
            let mut progress = self.world.resource_mut::<Progress>();
            progress.stages.remove(id);
            progress.done.push(id.clone());
        }
    }
}
