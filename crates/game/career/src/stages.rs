//! Moves each job from stage to stage.

use crate::job::Job;
use crate::loop_guard::Repeated;
use crate::turn::Turn;
use crate::verdicts::{Cause, Question, Verdict};
use farhaul_content::{Effect, Id, Mission, Pilot, Stage};
use farhaul_core::{CargoHold, Deadlines, JobId, Progress, Tone, Used, credits_text};
use std::collections::BTreeSet;
use std::sync::Arc;

fn pilots_directed(effects: &[Effect]) -> impl Iterator<Item = &Id<Pilot>> {
    effects.iter().filter_map(|effect| match effect {
        Effect::Summon(pilot, ..) | Effect::Assign(pilot, _) => Some(pilot),
        _ => None,
    })
}

impl Turn<'_> {
    /// Ends each stage that is done or lost. None begins meanwhile, so this ends.
    pub fn finish_stages(&mut self, uses: &[Used]) {
        while let Some((job, verdict)) = self.next_verdict(uses) {
            let Some(mission) = self.mission_of(job) else { return };
            match verdict {
                Verdict::Done(index) => self.finish_stage(job, &mission, index),
                Verdict::StageLost(index, cause) if mission.stages[index].is_side_goal() => {
                    self.lose_side_goal(job, &mission, index, cause);
                }
                Verdict::StageLost(index, cause) => self.fail(job, Some(index), cause),
                Verdict::MissionLost(cause) => self.fail(job, None, cause),
            }
        }
    }

    pub fn finish_stage(&mut self, id: JobId, mission: &Mission, index: usize) {
        let stage = &mission.stages[index];
        self.change_job(id, |job| {
            job.close_stage(mission, index);
            job.won.extend(stage.is_side_goal().then(|| stage.id.clone()));
        });
        match stage.bonus.and(self.jobs().get_mut(id).map(|job| job.bonus_for(stage))) {
            // The assist has forfeited it.
            Some(0) => {}
            Some(bonus) => {
                let (goal, credits) = (self.fill(&stage.text), credits_text(&self.catalog, bonus));
                self.announce(Tone::Gain, "notice.bonus_won", &[("goal", &goal), ("credits", &credits)]);
            }
            None => _ = self.jobs().aimed.take_if(|(aimed, _)| *aimed == id),
        }
        self.cause_for(id, &stage.effects);
        // A duty that is given as the mission ends is meant to outlast it.
        if let Some(job) = self.jobs().get_mut(id).filter(|job| job.index == mission.stages.len()) {
            pilots_directed(&stage.effects).for_each(|pilot| _ = job.pilots.remove(pilot));
        }
    }

    fn lose_side_goal(&mut self, id: JobId, mission: &Mission, index: usize, cause: Cause) {
        let stage = &mission.stages[index];
        let why = crate::failure::explanation(&stage.failure, &stage.fail_when, cause).unwrap_or(&stage.text);
        let why = self.fill(why);
        self.change_job(id, |job| job.close_stage(mission, index));
        self.announce(Tone::Danger, "notice.bonus_lost", &[("why", &why)]);
    }

    /// Begins each job's next stages, or pays for the job if it has none left. The loop guard sees that this ends.
    pub fn enter_stages(&mut self) {
        while let Some(id) = self.jobs().list.iter().find(|job| job.is_between_stages()).map(|job| job.id) {
            self.take_up_new_choices(id);
            let Some(job) = self.jobs().get_mut(id) else { return };
            let (from, is_sent) = (job.index, std::mem::take(&mut job.is_sent));
            let Some(mission) = job.mission().cloned() else { return };
            let mut left = mission.stages.iter().enumerate().skip(from);
            match left.find(|&(index, stage)| self.applies(id, stage, is_sent && index == from)) {
                Some((index, _)) => self.enter_together(id, &mission, index),
                None => self.complete(id),
            }
        }
    }

    /// Begins a stage, and those after it that are done in any order with it.
    fn enter_together(&mut self, id: JobId, mission: &Mission, first: usize) {
        self.enter(id, mission, first);
        let others = (first + 1..mission.stages.len()).take_while(|&index| mission.stages[index].any_order);
        for index in others.filter(|_| mission.stages[first].any_order) {
            // An effect may have ended the job, or sent it elsewhere.
            if self.jobs().get_mut(id).is_none_or(|job| job.stage.is_none()) {
                return;
            }
            let stage = &mission.stages[index];
            if self.applies(id, stage, false) {
                self.enter(id, mission, index);
            } else {
                self.change_job(id, |job| _ = job.passed.insert(stage.id.clone()));
            }
        }
    }

    fn applies(&mut self, id: JobId, stage: &Stage, is_sent: bool) -> bool {
        let game = self.luck();
        let is_due =
            |job: &&mut Job| !job.passed.contains(&stage.id) && !job.won.contains(&stage.id) && !job.is_open(stage);
        let Some(luck) = self.jobs().get_mut(id).filter(is_due).map(|job| job.luck_for(stage, game)) else {
            return false;
        };
        is_sent || self.holds(&stage.when, luck.of_part(Question::When as u64))
    }

    fn enter(&mut self, id: JobId, mission: &Mission, index: usize) {
        let (now, luck) = (self.now(), self.luck());
        self.change_job(id, |job| job.open_stage(mission, index, now, luck));
        if self.may_go_on(id, Repeated::Stage(index)) {
            self.cause_for(id, &mission.stages[index].begin);
        }
    }

    pub fn mission_of(&mut self, id: JobId) -> Option<Arc<Mission>> {
        self.jobs().get_mut(id)?.mission().cloned()
    }

    /// Changes a job, and what conditions and text read of it.
    pub fn change_job(&mut self, id: JobId, change: impl FnOnce(&mut Job)) {
        let Some(job) = self.jobs().get_mut(id) else { return };
        change(job);
        if job.is_set_aside {
            return;
        }
        let mission = job.story().cloned();
        let deadlines = job.open_stages().filter_map(|(open, stage)| {
            let whole = job.deadline().filter(|_| !stage.is_side_goal());
            Some((open.index, open.deadline(stage).into_iter().chain(whole).min()?))
        });
        let deadlines: Vec<_> = deadlines.collect();
        let mains = job.open_stages().filter(|(_, stage)| !stage.is_side_goal());
        let fatal = mains.filter_map(|(open, stage)| open.deadline(stage)).chain(job.deadline()).min();
        let (first, open) = (job.stage.clone(), job.open.iter().map(|open| open.id.clone()).collect());

        self.world.resource_mut::<Deadlines>().set(id, mission.as_ref(), deadlines, fatal);
        let Some(mission) = mission else { return };
        let mut progress = self.world.resource_mut::<Progress>();
        // Between stages it is still at the last one, which is what that stage's effects expect.
        let present = progress.stages.entry(mission.clone()).or_default();
        *present = first.unwrap_or(std::mem::take(present));
        progress.open_stages.insert(mission, open);
    }

    /// Causes those of a stage's effects that the job has not caused already.
    fn cause_for(&mut self, id: JobId, effects: &[Effect]) {
        let Some(job) = self.jobs().get_mut(id) else { return };
        job.pilots.extend(pilots_directed(effects).cloned());
        let due = job.receipts.as_mut().map_or_else(|| effects.to_vec(), |receipts| receipts.pass(effects));
        // A failure takes crates back, so the loans must be up to date before it and must not count it.
        let fails = |effect: &Effect| matches!(effect, Effect::Fail(_));
        due.chunk_by(|a, b| !fails(a) && !fails(b)).for_each(|effects| self.lend(id, effects));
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
            let owned = |hold: &CargoHold| hold.count(id) + hold.dropped(id);
            *lent = lent.saturating_add(owned(&after)).saturating_sub(owned(&before));
        }
    }
}
