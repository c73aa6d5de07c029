//! Turns the jobs into the goals that the rest of the game sees.

use crate::job::{Job, OpenStage, Source};
use crate::jobs::Jobs;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Deed, Stage};
use farhaul_core::{Body, Catalog, Chart, Course, Facts, Goal, Landmark, Objective, Parked, Player};
use std::collections::BTreeSet;

/// Tells the rest of the game what there is to do, and puts its places on the map.
pub(crate) fn publish(
    facts: Facts,
    catalog: Res<Catalog>,
    landmarks: Query<Ref<Landmark>>,
    jobs: Res<Jobs>,
    mut objective: ResMut<Objective>,
    mut chart: ResMut<Chart>,
) {
    let mut goals = Vec::with_capacity(objective.len());
    for job in &jobs.list {
        goals.extend(job.open_stages().filter_map(|(open, stage)| goal(job, open, stage, &catalog, &facts)));
    }
    if objective.set_if_neq(Objective(goals)) || landmarks.iter().any(|place| place.is_added()) {
        let wanted: BTreeSet<_> = objective.iter().filter_map(|goal| goal.stage().place.as_ref()).collect();
        let mut places: Vec<_> = landmarks.iter().filter(|place| wanted.contains(&place.id)).collect();
        places.sort_by(|a, b| a.id.cmp(&b.id));
        places.iter().for_each(|place| _ = chart.mark(place));
    }
}

/// Sets the course when the followed goal changes, or the ship is at its target or has none. Of several that can be
/// done in any order, it takes the nearest.
pub(crate) fn aim(
    objective: Res<Objective>,
    chart: Res<Chart>,
    ship: Single<(&Body, Option<&Parked>), With<Player>>,
    mut jobs: ResMut<Jobs>,
    mut course: ResMut<Course>,
) {
    // What is met on the way leaves the course alone, unless it leads somewhere.
    let leads = |goals: &&[Goal]| !goals[0].mission.is_encounter || goals[0].stage().place.is_some();
    let goals = objective.by_job().find(leads).unwrap_or_default();
    let followed = goals.first().map(|goal| (goal.job, goal.index));
    let (ship, parked) = *ship;
    let has_arrived = parked.zip(course.target.as_ref()).is_some_and(|(Parked(port), target)| port.id == target.id);
    // The autopilot is left to finish its trip first.
    if course.autopilot || jobs.aimed == followed && !has_arrived && course.target.is_some() {
        return;
    }
    let stages = goals.iter().map(Goal::stage);
    let wanted = stages.filter(|stage| !stage.is_side_goal()).filter_map(|stage| stage.place.as_ref());
    let nearest = wanted.clone().filter_map(|id| chart.find(id)).min_by_key(|place| place.gap(ship.position) as i64);
    // A place that has yet to come is aimed at when it does.
    if nearest.is_some() || wanted.count() == 0 {
        jobs.aimed = followed;
        course.target = nearest.cloned().or(course.target.take());
    }
}

fn goal(job: &Job, open: &OpenStage, stage: &Stage, content: &Content, facts: &Facts) -> Option<Goal> {
    let count = |condition: &Condition| match condition {
        Condition::Did(Deed::Hold(_), _) => None,
        // It is handed over all at once.
        Condition::Carrying(id, _) if content.get(id).is_some_and(|cargo| cargo.sealed) => None,
        // A shopping list is counted as one.
        Condition::All(parts) if parts.iter().all(|part| matches!(part, Condition::Carrying(..))) => {
            let counts = parts.iter().filter_map(|part| facts.count(part));
            counts
                .map(|(has, needs)| (has.min(needs), needs))
                .reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)))
        }
        _ => open.count(condition, stage).or_else(|| facts.count(condition)),
    };
    let mut mission = job.mission()?.clone();
    if job.docked > 0 {
        let reward = &mut std::sync::Arc::make_mut(&mut mission).reward;
        *reward = reward.saturating_sub(job.docked);
    }
    Some(Goal {
        job: job.id,
        mission,
        index: open.index,
        is_contract: matches!(job.source, Source::Contract(..)),
        count: stage.until.find_part(&mut |part| count(part).filter(|(has, needs)| has < needs)),
        foes_left: (0..stage.foes.len()).filter(|foe| !open.defeated.contains(foe)).collect(),
    })
}
