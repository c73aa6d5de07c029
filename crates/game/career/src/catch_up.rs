//! Fits a game's jobs to content that has changed since it was saved.
//!
//! With unchanged content, all that it does is begin the scene's missions in a new game.

use crate::drafting::is_possible;
use crate::job::{Job, Source};
use crate::jobs::Jobs;
use crate::receipts::{Receipts, moving};
use crate::relocate::{Found, relocate};
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Condition, Effect, Id, Mission, PlaceId, Site, Stage};
use farhaul_core::{BeganFrom, CargoHold, Changes, Chart, EffectHandlers, Player, Progress, Setup, find_place};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Turn<'_> {
    pub fn catch_up(&mut self) {
        self.follow_titles();
        self.drop_doubles();
        let mut progress = self.world.resource_mut::<Progress>();
        (progress.stages, progress.open_stages) = default();
        for mut job in self.jobs().list.clone() {
            if job.since.is_none() {
                job.restart_clocks(self.now());
            }
            match job.source.clone() {
                Source::Story(id) => self.fit_mission(job, &id),
                Source::Contract(..) => self.fit_contract(job),
            }
        }

        let scene = self.world.resource::<Setup>().scene.clone();
        if self.is_new_game() {
            self.jobs().jumped.extend(scene.done.iter().cloned());
        }
        let known = BTreeSet::from_iter(self.jobs().list.iter().map(|job| job.id));
        self.missed_effects().iter().for_each(|effect| self.make_up(effect));
        // What was missed queues behind what the player is following.
        self.jobs().list.sort_by_key(|job| (!known.contains(&job.id)).then_some(job.id));
        scene.missions.iter().rev().for_each(|id| self.make_up(&Effect::Start(id.clone())));
    }

    fn make_up(&mut self, effect: &Effect) {
        if let Effect::Start(id) = effect {
            if self.world.resource::<Jobs>().has_begun(id, self.world.resource()) {
                return;
            }
            if let Some(mission) = self.catalog.get(id).filter(|_| !self.is_new_game()).cloned() {
                Changes::note(self.world, "change.new_mission", &[("mission", &mission.title)]);
            }
        }
        EffectHandlers::apply(self.world, effect);
    }

    pub fn is_new_game(&self) -> bool {
        self.world.resource::<BeganFrom>().section("jobs").is_none()
    }

    /// A mission that has gone is taken to be the one that has its title now, if only one has and it has not begun.
    fn follow_titles(&mut self) {
        let (catalog, done) = (self.catalog.clone(), self.world.resource::<Progress>().done.clone());
        let known: Vec<_> = self.jobs().list.iter().filter_map(Job::story).cloned().chain(done).collect();
        for old in known.iter().filter(|id| catalog.get(id).is_none()) {
            let title = Changes::former_name(self.world, old);
            let heirs: Vec<_> = catalog.all::<Mission>().filter(|(_, mission)| mission.title == title).collect();
            let [(new, _)] = heirs[..] else { continue };
            if self.world.resource::<Jobs>().has_begun(new, self.world.resource()) {
                continue;
            }
            let done = &mut self.world.resource_mut::<Progress>().into_inner().done;
            done.iter_mut().filter(|id| *id == old).for_each(|id| id.clone_from(new));
            let jobs = self.jobs();
            for job in jobs.list.iter_mut().filter(|job| job.story() == Some(old)) {
                job.source = Source::Story(new.clone());
            }
            for set in [&mut jobs.played_through, &mut jobs.jumped] {
                if set.remove(old) {
                    set.insert(new.clone());
                }
            }
        }
    }

    /// `renamed` may have made two missions one. The player keeps what is finished, or else what they were playing.
    fn drop_doubles(&mut self) {
        let mut seen = BTreeSet::from_iter(self.world.resource::<Progress>().done.clone());
        seen.retain(|id| self.catalog.get(id).is_none_or(|mission| !mission.repeatable));
        let mut jobs = self.jobs().list.clone();
        jobs.sort_by_key(|job| job.is_set_aside);
        for job in jobs.iter().filter(|job| job.story().is_some_and(|id| !seen.insert(id.clone()))) {
            self.jobs().list.retain(|other| other.id != job.id);
            self.cause(job.return_of_loans().filter(|_| !job.is_set_aside).collect());
        }
    }

    fn store(&mut self, job: &Job) {
        self.change_job(job.id, |stored| stored.clone_from(job));
    }

    fn fit_contract(&mut self, mut job: Job) {
        let (catalog, chart) = (self.catalog.clone(), self.world.resource::<Chart>());
        let Source::Contract(mission, _) = &mut job.source else { return };
        for spot in Arc::make_mut(mission).stages.iter_mut().filter_map(|stage| stage.spot.as_mut()) {
            *spot = catalog.new_name::<Site>(spot).unwrap_or(spot).to_owned();
        }
        let mission = mission.clone();
        job.find_open_stages(&mission);
        if is_possible(&mission.stages[job.index..], |id| chart.find(id).map(|place| &**place), &catalog) {
            return self.store(&job);
        }
        self.end(&job);
        self.cause(job.return_of_loans().collect());
        Changes::note_loss(self.world, "change.contract", &[("mission", &mission.title)]);
    }

    fn fit_mission(&mut self, mut job: Job, id: &Id<Mission>) {
        let catalog = self.catalog.clone();
        if let Some(written) = catalog.get(id) {
            self.fit_choices(&mut job, written);
        }
        let mission = job.mission().cloned();
        let found = mission.as_ref().map(|mission| relocate(&mut job, id, mission, &catalog));
        let title = mission.as_ref().map_or_else(|| Changes::former_name(self.world, id), |it| it.title.clone());
        let Some(mission) = mission.filter(|mission| !self.needs_absent_place(mission, job.index)) else {
            if !std::mem::replace(&mut job.is_set_aside, true) {
                self.cause(job.return_of_loans().collect());
                Changes::note_loss(self.world, "change.set_aside", &[("mission", &title)]);
            }
            return self.store(&job);
        };
        if std::mem::take(&mut job.is_set_aside) {
            self.load_loans(&job);
            job.restart_clocks(self.now());
            Changes::note(self.world, "change.taken_up", &[("mission", &title)]);
        }
        let behind: Vec<_> = job.effects_behind(&mission).collect();
        if job.receipts.is_none() && !self.jobs().jumped.contains(id) {
            job.receipts = Some(Receipts::presumed(&behind, &job.lent, &catalog));
        }
        let mut corrections = job.receipts.as_mut().map(|it| it.settle(&behind, &catalog)).unwrap_or_default();
        // What a stage behind the player has had handed over is not theirs to be given, or to give back.
        let delivered = mission.stages[..job.index].iter().filter_map(|stage| stage.deliver.as_ref());
        delivered.for_each(|delivery| _ = corrections.remove(&delivery.cargo));
        self.store(&job);
        if found != Some(Found::Same) || !corrections.is_empty() {
            let lent = |id| job.lent.get(id).copied().map_or(0, i64::from);
            let effects: Vec<_> = corrections.iter().map(|(id, crates)| moving(id, (*crates).max(-lent(id)))).collect();
            self.lend(job.id, &effects);
            Changes::note(self.world, "change.mission", &[("mission", &title)]);
        }
    }

    /// Puts back aboard the crates that waited with a job while it was set aside.
    fn load_loans(&mut self, job: &Job) {
        let mut holds = self.world.query_filtered::<&mut CargoHold, With<Player>>();
        let Ok(mut hold) = holds.single_mut(self.world) else { return };
        for (id, &crates) in job.lent.iter().filter(|(id, _)| self.catalog.get(id).is_some()) {
            let room = CargoHold::MOST_CRATES.saturating_sub(hold.used());
            hold.add(id, crates.min(room), 0);
        }
    }

    /// The missions that should have started and the flags that should be set, from stages that are behind the player.
    fn missed_effects(&self) -> Vec<Effect> {
        let (jobs, progress) = (self.world.resource::<Jobs>(), self.world.resource::<Progress>());
        let finished = progress.done.iter().filter(|id| !jobs.jumped.contains(id)).filter_map(|id| {
            self.catalog.get(id).filter(|mission| mission.skip.is_none() || jobs.played_through.contains(id))
        });
        let stages = finished.flat_map(|mission| &mission.stages).filter(|stage| is_unavoidable(stage));
        let finished = stages.flat_map(|stage| stage.begin.iter().chain(&stage.effects));
        let active = jobs.list.iter().filter(|job| !job.is_set_aside && job.receipts.is_some());
        let behind = active.filter_map(|job| Some(job.effects_behind(job.mission()?))).flatten();
        let under_way = behind.filter_map(|past| past.is_certain.then_some(past.effect));
        let cleared =
            self.catalog.effects().filter_map(|it| if let Effect::Clear(flag) = it { Some(flag) } else { None });
        let cleared: BTreeSet<&String> = cleared.collect();
        let is_missed = |effect: &&Effect| match effect {
            Effect::Start(id) => !jobs.has_begun(id, progress),
            Effect::Set(flag) => !progress.flags.contains(flag) && !cleared.contains(flag),
            _ => false,
        };
        finished.chain(under_way).filter(is_missed).cloned().collect()
    }

    fn needs_absent_place(&mut self, mission: &Mission, from: usize) -> bool {
        let is_unchosen = |id: &PlaceId| mission.choose.iter().any(|choice| choice.id == id.as_str());
        let mut is_absent =
            |id| is_unchosen(id) || !self.catalog.story_makes_place(id) && find_place(self.world, id).is_none();
        let needs_it = |part: &&Condition| {
            matches!(
                part,
                Condition::Arrived | Condition::Used | Condition::Delivered | Condition::Cleared | Condition::At(_)
            )
        };
        let mut ahead =
            mission.stages[from..].iter().enumerate().filter(|(index, stage)| *index == 0 || is_unavoidable(stage));
        ahead.any(|(_, stage)| {
            stage.until.parts().iter().any(needs_it) && stage.place.as_ref().is_some_and(&mut is_absent)
        })
    }
}

fn is_unavoidable(stage: &Stage) -> bool {
    stage.when == Condition::Always && !stage.is_side_goal()
}
