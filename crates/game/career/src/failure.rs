//! Fails a mission, and tells the player why and what they can do now.

use crate::jobs::limit_loans;
use crate::loop_guard::Repeated;
use crate::turn::Turn;
use crate::verdicts::Cause;
use bevy::prelude::*;
use farhaul_content::{Condition, Effect, Id, Mission};
use farhaul_core::{Banner, JobId, Notice, Progress, Tone};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Untold>();
}

/// This step's failures. What the player can do is known only once all that follows from them has happened.
#[derive(Resource, Default)]
struct Untold(Vec<Failure>);

struct Failure {
    id: Id<Mission>,
    mission: Arc<Mission>,
    why: String,
}

/// Words beside a `fail_when` are about that, and do not explain running out of time.
pub(crate) fn explanation<'a>(words: &'a str, fail_when: &Condition, cause: Cause) -> Option<&'a str> {
    Some(words).filter(|words| !words.is_empty() && (cause == Cause::Rule || *fail_when == Condition::Never))
}

impl Turn<'_> {
    /// `stage` is the one at fault, if it is not the mission's own limit that was passed.
    pub fn fail(&mut self, job: JobId, stage: Option<usize>, cause: Cause) {
        if !self.may_go_on(job, Repeated::Failure) {
            return;
        }
        self.world.run_system_cached(limit_loans).ok();
        let Some(job) = self.jobs().get_mut(job).cloned() else { return };
        let (Some(id), Some(mission)) = (job.story(), job.mission()) else { return };
        let of_stage =
            |index: usize| mission.stages.get(index).and_then(|it| explanation(&it.failure, &it.fail_when, cause));
        let of_mission = || explanation(&mission.failure, &mission.fail_when, cause);
        let why = match stage.and_then(of_stage).or_else(of_mission).or_else(|| of_stage(job.index)) {
            Some(words) => self.fill(words),
            None if cause == Cause::OutOfTime => self.catalog.say("failure.out_of_time", &[]),
            None => self.catalog.say("failure.unexplained", &[]),
        };
        let farewells = self.end(&job);
        if mission.is_encounter {
            self.world.write_message(Notice(Tone::Info, why));
        } else {
            self.world.resource_mut::<Progress>().failed.insert(id.clone(), why.clone());
            let untold = &mut self.world.resource_mut::<Untold>().into_inner().0;
            untold.retain(|earlier| earlier.id != *id);
            untold.push(Failure { id: id.clone(), mission: mission.clone(), why });
        }
        self.cause(farewells.into_iter().chain(job.return_of_loans()).chain(mission.on_fail.iter().cloned()).collect());
    }

    pub fn tell_of_failures(&mut self) {
        for Failure { id, mission, why } in std::mem::take(&mut self.world.resource_mut::<Untold>().0) {
            let what_now = match () {
                _ if !mission.after_failure.is_empty() => self.fill(&mission.after_failure),
                _ if self.jobs().is_listed(&id) => self.catalog.say("failure.restarted", &[]),
                _ => self.catalog.say("failure.retry", &[]),
            };
            self.world.write_message(Banner(self.catalog.say("failure.title", &[("mission", &mission.title)]), why));
            self.world.write_message(Notice(Tone::Info, what_now));
        }
    }

    pub fn retry(&mut self, id: Id<Mission>) {
        let is_offered = self.catalog.get(&id).is_some_and(|mission| mission.after_failure.is_empty());
        if is_offered && self.world.resource::<Progress>().failed.contains_key(&id) {
            self.cause(vec![Effect::Start(id)]);
        }
    }
}
