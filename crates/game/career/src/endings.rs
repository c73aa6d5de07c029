//! Takes a job off the list: finished, dropped or skipped.

use crate::job::{Job, Source};
use crate::turn::Turn;
use farhaul_content::{Deed, Duty, Effect};
use farhaul_core::{Deadlines, DeedDone, JobId, Progress, Tone};

impl Turn<'_> {
    /// Pays for a job, and for the side goals that were won.
    pub fn complete(&mut self, id: JobId) {
        let Some(mission) = self.mission_of(id) else { return };
        while let Some(index) = self.side_goal_won_at_the_end(id) {
            self.finish_stage(id, &mission, index);
        }
        // Their effects may have ended it, or sent it back.
        let Some(job) = self.jobs().get_mut(id).filter(|job| !job.is_sent).cloned() else { return };
        let mut effects = self.end_as_done(&job);
        self.announce(Tone::Gain, "notice.mission_done", &[("mission", &mission.title)]);
        let bonuses =
            mission.stages.iter().filter(|stage| job.won.contains(&stage.id)).map(|stage| job.bonus_for(stage));
        effects.extend([mission.reward.saturating_sub(job.docked)].into_iter().chain(bonuses).map(Effect::Pay));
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
        let Some(mission) = job.mission() else { return };
        let mut instead = match (&job.source, &mission.skip) {
            (Source::Contract(_, employer), _) => {
                vec![Effect::Standing(employer.clone(), self.catalog.tuning.career.drop_standing as i32)]
            }
            (Source::Story(_), Some(effects)) => effects.clone(),
            (Source::Story(_), None) => return,
        };
        // A skip that asks for the loan back gets it only once.
        instead.retain(|effect| !matches!(effect, Effect::Take(id, _) if job.lent.contains_key(id)));
        let farewells = self.end_as_done(&job);
        self.announce(Tone::Info, "notice.abandoned", &[("mission", &mission.title)]);
        self.cause(farewells.into_iter().chain(job.return_of_loans()).chain(instead).collect());
    }

    fn end_as_done(&mut self, job: &Job) -> Vec<Effect> {
        if let Some(id) = job.story().filter(|_| job.mission().is_none_or(|mission| !mission.is_encounter)) {
            let done = &mut self.world.resource_mut::<Progress>().into_inner().done;
            done.retain(|earlier| earlier != id);
            done.push(id.clone());
        }
        self.end(job)
    }

    /// Returns the effects that send its pilots away.
    pub fn end(&mut self, job: &Job) -> Vec<Effect> {
        self.jobs().list.retain(|other| other.id != job.id);
        self.world.resource_mut::<Deadlines>().clear(job.id);
        if let Some(id) = job.story() {
            let mut progress = self.world.resource_mut::<Progress>();
            progress.stages.remove(id);
            progress.open_stages.remove(id);
        }
        let others = &self.jobs().list;
        let idle = job.pilots.iter().filter(|pilot| others.iter().all(|other| !other.pilots.contains(pilot)));
        idle.map(|pilot| Effect::Assign(pilot.clone(), Duty::Leave)).collect()
    }
}
