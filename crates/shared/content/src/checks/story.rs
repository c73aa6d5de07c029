//! What the checks of missions, conversations and effects share.

use crate::story_names::StoryNames;
use crate::{Dialogue, Effect, Mission, Pilot, Scene, Site, StoryEvent};
use farhaul_loader::{At, Check, Id};
use std::collections::BTreeSet;

/// Whether no file that can hold an effect is faulty.
pub(super) fn is_story_sound(at: &At) -> bool {
    at.all_sound::<Mission>()
        && at.all_sound::<Dialogue>()
        && at.all_sound::<Site>()
        && at.all_sound::<crate::Structure>()
        && at.all_sound::<crate::Growth>()
        && at.all_sound::<crate::Fighter>()
        && at.all_sound::<StoryEvent>()
        && at.all_sound::<Scene>()
}

/// These, and whatever they lead to.
pub(super) fn reachable<T: Clone + Ord>(from: impl IntoIterator<Item = T>, next: impl Fn(&T) -> Vec<T>) -> BTreeSet<T> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(one) = pending.pop() {
        if reached.insert(one.clone()) {
            pending.extend(next(&one));
        }
    }
    reached
}

pub(super) fn started_by<'e>(effects: impl Iterator<Item = &'e Effect>) -> Vec<Id<Mission>> {
    effects.filter_map(|effect| if let Effect::Start(id) = effect { Some(id.clone()) } else { None }).collect()
}

pub(super) fn expect_stage(mission: &Id<Mission>, stage: &str, at: &At) {
    if let Some(mission) = at.catalog().get(mission) {
        at.expect_known("stage", stage, mission.stages.iter().map(|stage| stage.id.as_str()));
    }
}

pub(super) fn expect_summoned(pilot: &Id<Pilot>, at: &At) {
    pilot.check(at);
    if is_story_sound(at) && !at.catalog().summary::<StoryNames>().pilots.contains(pilot) {
        at.warn(format!("nothing summons the pilot `{pilot}`"), "have some effect `Summon` them");
    }
}
