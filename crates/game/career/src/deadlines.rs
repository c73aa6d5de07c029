//! Warns that time is running out.

use bevy::prelude::*;
use farhaul_core::{Catalog, Deadlines, Facts, Notice, Objective, Surroundings, Tone, time_text};

pub(crate) fn warn(
    objective: Res<Objective>,
    deadlines: Res<Deadlines>,
    here: Res<Surroundings>,
    facts: Facts,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    let mut warnings = Vec::new();
    for goal in objective.iter() {
        let Some(deadline) = deadlines.of(goal).filter(|deadline| deadline.warns_at(here.now())) else { continue };
        let what = facts.fill(if goal.stage().is_side_goal() { &goal.stage().text } else { &goal.mission.title });
        let time = time_text(deadline.steps_left(here.now()));
        warnings.push(catalog.say("notice.time_left", &[("time", &time), ("what", &what)]));
    }
    // Stages that are done in any order share their mission's.
    warnings.dedup();
    notices.write_batch(warnings.into_iter().map(|words| Notice(Tone::Danger, words)));
}
