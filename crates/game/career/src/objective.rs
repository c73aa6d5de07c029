//! Turns the jobs into the goals that the rest of the game sees.

use crate::jobs::{Job, Jobs, Source};
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Deed};
use farhaul_core::{Catalog, Chart, Course, Facts, Goal, Landmark, Objective};

/// Tells the rest of the game what there is to do, and sets the course when the followed goal changes.
pub(crate) fn publish(
    facts: Facts,
    catalog: Res<Catalog>,
    landmarks: Query<&Landmark>,
    mut jobs: ResMut<Jobs>,
    mut objective: ResMut<Objective>,
    mut chart: ResMut<Chart>,
    mut course: ResMut<Course>,
) {
    let goals = jobs.list.iter().filter_map(|job| goal(job, &catalog, &facts)).collect();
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

fn goal(job: &Job, content: &Content, facts: &Facts) -> Option<Goal> {
    let (mission, stage) = (job.mission(content)?, job.present_stage(content)?);
    let count = |condition: &Condition| match condition {
        Condition::Did(Deed::Hold(_), _) => None,
        // It is handed over all at once.
        Condition::Carrying(id, _) if content.get(id).is_some_and(|cargo| cargo.sealed) => None,
        Condition::Did(deed, needed) => Some((job.tally(deed), *needed)),
        Condition::Cleared => Some((job.defeated.len() as u32, stage.foes.len() as u32)),
        _ => facts.count(condition),
    };
    Some(Goal {
        job: job.id,
        mission: mission.clone(),
        index: job.index,
        is_contract: matches!(job.source, Source::Contract(..)),
        count: stage.until.parts().into_iter().filter_map(count).find(|(has, needs)| has < needs),
        foes_left: (0..stage.foes.len()).filter(|foe| !job.defeated.contains(foe)).collect(),
    })
}
