//! Effects that begin a mission, move it, or end it.

use crate::choosing::Fussiness;
use crate::job::Source;
use crate::turn::{SensesState, Turn};
use crate::verdicts::Cause;
use bevy::prelude::*;
use farhaul_content::{Effect, Id, Mission, StoryEvent};
use farhaul_core::{EffectApp, Fleet, Progress};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Start(id) = effect { Some(id.clone()) } else { None }, start)
        .add_effect_handler(
            |effect| if let Effect::Goto(id, to) = effect { Some((id.clone(), to.clone())) } else { None },
            go_to,
        )
        .add_effect_handler(|effect| if let Effect::Fail(id) = effect { Some(id.clone()) } else { None }, fail)
        .add_effect_handler(|effect| if let Effect::Finish(id) = effect { Some(id.clone()) } else { None }, finish);
}

fn start(In(id): In<Id<Mission>>, world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::within_an_effect(world, senses);
    let Some(mission) = turn.catalog.get(&id).cloned() else { return };
    if turn.jobs().is_listed(&id) || !mission.repeatable && turn.world.resource::<Progress>().done.contains(&id) {
        return;
    }
    // It may have been started by hand, in place of the event that chooses where it happens.
    let (catalog, chosen) = (turn.catalog.clone(), &turn.world.resource::<Progress>().places);
    let is_own = |id: &str| mission.choose.iter().any(|choice| choice.id == id);
    let starters = catalog.all::<StoryEvent>().filter(|(_, event)| event.effects.contains(&Effect::Start(id.clone())));
    let inherited =
        starters.flat_map(|(_, event)| &event.choose).filter(|it| !chosen.contains_key(&it.id) && !is_own(&it.id));
    let choices: Vec<_> = inherited.chain(&mission.choose).cloned().collect();
    if !turn.choose_places(&choices, Fussiness::TakesTheNearest) {
        return turn.report_fault(&id, "fault.no_place");
    }
    let mut progress = turn.world.resource_mut::<Progress>();
    progress.failed.remove(&id);
    let places = mission.choices_among(&progress.places).into_iter().map(|(id, place)| (id.clone(), place.clone()));
    let (places, now) = (places.collect(), turn.now());
    // The ship that was lost on the last try must not fail this one.
    for effect in mission.effects() {
        if let Effect::Summon(pilot, ..) = effect {
            turn.world.resource_mut::<Fleet>().retain(|id, report| id != pilot || !report.is_destroyed());
        }
    }
    let job = turn.jobs().start(Source::Story(id), now).id;
    turn.change_job(job, |job| {
        job.places = places;
        job.bind(&mission);
    });
}

fn go_to(In((id, stage)): In<(Id<Mission>, String)>, world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::within_an_effect(world, senses);
    let Some((job, mission)) = turn.jobs().of_mission(&id).and_then(|job| Some((job.id, job.mission()?.clone())))
    else {
        return;
    };
    let Some(index) = mission.stages.iter().position(|it| it.id == stage) else { return };
    turn.jobs().jumped.insert(id);
    turn.change_job(job, |job| job.send_to(&mission, index));
}

fn fail(In(id): In<Id<Mission>>, world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::within_an_effect(world, senses);
    let Some(job) = turn.jobs().of_mission(&id) else { return };
    // In a stage's own effects the job has just left that stage.
    let (job, stage) = (job.id, if job.stage.is_some() { Some(job.index) } else { job.index.checked_sub(1) });
    turn.fail(job, stage, Cause::Rule);
}

fn finish(In(id): In<Id<Mission>>, world: &mut World, senses: &mut SensesState) {
    let mut turn = Turn::within_an_effect(world, senses);
    let Some(job) = turn.jobs().of_mission(&id) else { return };
    job.is_sent = false;
    let job = job.id;
    turn.jobs().jumped.insert(id);
    turn.complete(job);
}
