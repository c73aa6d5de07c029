//! Finds a job's stage in a mission whose stages may have been renamed, added, removed or moved.

use crate::job::Job;
use farhaul_content::{Content, Id, Mission};

/// What became of the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Found {
    /// It and all the others have their old ids, or those that `renamed` gives. There may be new side goals.
    Same,
    /// It is among other stages now.
    Moved,
    /// Another seems to have taken its place. That counts as begun, so nothing is paid or given twice.
    Replaced,
    /// The job goes on to the next.
    Gone,
}

/// Afterwards the job's index is within the mission, or at its end.
pub(crate) fn relocate(job: &mut Job, id: &Id<Mission>, mission: &Mission, content: &Content) -> Found {
    let renamed = |old: &String| content.new_name::<Mission>(&format!("{id}#{old}")).unwrap_or(old).to_owned();
    let position = |id: &String| mission.stages.iter().position(|stage| stage.id == *id);
    job.won = job.won.iter().map(renamed).collect();
    job.open.iter_mut().for_each(|open| open.id = renamed(&open.id));
    let Some(present) = job.stage.as_ref().map(renamed) else {
        job.find_open_stages(mission);
        return Found::Same;
    };
    let old: Vec<String> = job.outline.0.iter().map(renamed).collect();
    let (behind, ahead) = old.split_at(job.index.min(old.len()));

    // It can only have become a new stage between its nearest neighbours that are still there.
    let anchor = behind.iter().enumerate().rev().find_map(|(was, id)| Some((was + 1, position(id)? + 1)));
    let (first_was, first) = anchor.unwrap_or((0, 0));
    let end = ahead.iter().filter_map(position).find(|&index| index >= first).unwrap_or(mission.stages.len());
    let mut candidates = (first..end).filter(|&index| !old.contains(&mission.stages[index].id));
    let by_text = candidates.clone().find(|&index| mission.stages[index].text == job.outline.1);
    let heir = by_text.or_else(|| candidates.nth(job.index - first_was));

    let index = position(&present).or(heir);
    let ids =
        mission.stages.iter().filter(|stage| !stage.is_side_goal() || old.contains(&stage.id)).map(|stage| &stage.id);
    let found = match (position(&present), heir) {
        (Some(_), _) if old.is_empty() || old.iter().eq(ids) => Found::Same,
        (Some(_), _) => Found::Moved,
        (None, Some(_)) => Found::Replaced,
        (None, None) => Found::Gone,
    };
    for (open, index) in job.open.iter_mut().filter(|open| open.id == present).zip(index) {
        open.id.clone_from(&mission.stages[index].id);
    }
    job.passed = job.passed.iter().map(renamed).chain(behind.iter().cloned()).filter(|id| *id != present).collect();
    job.index = index.unwrap_or(end);
    job.find_open_stages(mission);
    found
}
