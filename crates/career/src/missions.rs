//! Moves missions from stage to stage, and points the player at the next thing to do.

use bevy::prelude::*;
use farhaul_core::*;

pub(crate) fn begin(setup: Res<Setup>, mut progress: ResMut<Progress>) {
    progress.missions.extend(setup.scene.missions.iter().map(|id| (id.clone(), 0)));
}

pub(crate) fn advance(
    mut story: ParamSet<(ResMut<Progress>, Facts)>,
    mut visits: MessageReader<SiteUsed>,
    catalog: Res<Catalog>,
    mut happenings: MessageWriter<Happen>,
    mut notices: MessageWriter<Notice>,
) {
    story.p0().visiting = visits.read().last().cloned();
    for (id, done) in story.p0().missions.clone() {
        let Some(mission) = catalog.get(&id) else { continue };
        if let Some(stage) = mission.stages.get(done).filter(|stage| story.p1().hold(&stage.until)) {
            happenings.write(Happen(stage.effects.clone()));
            if done + 1 == mission.stages.len() {
                notices.write(Notice(Tone::Gain, catalog.say("notice.mission_done", &[("mission", &mission.title)])));
            }
            story.p0().missions.insert(id, done + 1);
        }
    }
}

pub(crate) fn point(
    progress: Res<Progress>,
    (catalog, chart): (Res<Catalog>, Res<Chart>),
    mut objective: ResMut<Objective>,
    mut course: ResMut<Course>,
) {
    let goal = progress.missions.iter().find_map(|(id, &done)| {
        let mission = catalog.get(id)?;
        let stage = mission.stages.get(done)?;
        let (title, text) = (mission.title.clone(), stage.text.clone());
        Some(Goal { title, text, reward: mission.reward, place: stage.place.clone(), spot: stage.spot.clone() })
    });
    if objective.set_if_neq(Objective(goal)) && !course.autopilot {
        let place = objective.0.as_ref().and_then(|goal| chart.find(goal.place.as_ref()?));
        course.target = place.cloned().or(course.target.take());
    }
}
