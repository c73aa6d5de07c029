//! Missions that can go round for ever with no time passing.

use super::story::reachable;
use crate::{Effect, Mission, Stage};
use farhaul_loader::{At, Id};

/// A mission, and the index of a stage that is beginning.
type Entry = (Id<Mission>, usize);

/// Warns at the first effect of a mission that can lead back to itself without waiting for anything.
pub(super) fn endless_loops(mission: &Mission, at: &At) {
    let Some(own) = at.own_id::<Mission>() else { return };
    let is_jump = |effect: &Effect| matches!(effect, Effect::Goto(..) | Effect::Fail(_) | Effect::Start(_));
    if !mission.effects().any(is_jump) {
        return;
    }
    let stages = at.field("stages");
    for (index, stage) in mission.stages.iter().enumerate() {
        let effects = instant_effects(mission, stage, at).filter(|(.., effect)| is_jump(effect));
        for (field, item, effect) in effects {
            if reachable(entries_after(effect, at), |entry| next_entries(entry, at)).contains(&(own.clone(), index)) {
                let message =
                    format!("this can lead back to `{}` with no time passing, so the game cuts it off", stage.id);
                let help = "have a stage on the way wait for something, such as `until: Elapsed(1)`";
                let stage = stages.item(index);
                return if field == "on_fail" { at } else { &stage }.field(field).item(item).warn(message, help);
            }
        }
    }
}

/// The effects that follow at once when a stage begins, each with its field and its index there.
fn instant_effects<'m>(
    mission: &'m Mission,
    stage: &'m Stage,
    at: &At,
) -> impl Iterator<Item = (&'static str, usize, &'m Effect)> + use<'m> {
    let is_done = stage.until.is_always(true, at);
    let is_out_of_time = [stage.deadline, mission.deadline].contains(&Some(0.0));
    let fails = is_out_of_time || stage.fail_when.is_always(true, at) || mission.fail_when.is_always(true, at);
    let lists = [
        ("begin", &stage.begin, true),
        ("effects", &stage.effects, is_done),
        ("on_fail", &mission.on_fail, fails && !is_done && !stage.is_side_goal()),
    ];
    let lists = lists.into_iter().filter(|(.., follows)| *follows);
    lists.flat_map(|(field, effects, _)| effects.iter().enumerate().map(move |(item, effect)| (field, item, effect)))
}

/// The stages that an effect can begin.
fn entries_after(effect: &Effect, at: &At) -> Vec<Entry> {
    let direct = |effect: &Effect, may_restart: bool| match effect {
        Effect::Goto(id, stage) => {
            Some((id.clone(), at.catalog().get(id)?.stages.iter().position(|it| it.id == *stage)?))
        }
        Effect::Start(id) if may_restart || can_restart_at_once(id, at) => Some((id.clone(), 0)),
        _ => None,
    };
    match effect {
        Effect::Fail(id) => {
            let on_fail = at.catalog().get(id).into_iter().flat_map(|mission| &mission.on_fail);
            on_fail.filter_map(|effect| direct(effect, true)).collect()
        }
        _ => Vec::from_iter(direct(effect, false)),
    }
}

fn can_restart_at_once(id: &Id<Mission>, at: &At) -> bool {
    let restarts = |mission: &Mission| {
        let fails_itself = mission.effects().any(|effect| *effect == Effect::Fail(id.clone()));
        mission.repeatable || fails_itself || mission.on_fail.contains(&Effect::Start(id.clone()))
    };
    at.catalog().get(id).is_some_and(|mission| restarts(mission))
}

fn next_entries((id, index): &Entry, at: &At) -> Vec<Entry> {
    let Some((mission, stage)) = at.catalog().get(id).and_then(|it| Some((it, it.stages.get(*index)?))) else {
        return Vec::new();
    };
    let effects: Vec<_> = instant_effects(mission, stage, at).map(|(.., effect)| effect).collect();
    let mut next: Vec<_> = effects.iter().flat_map(|effect| entries_after(effect, at)).collect();
    let goes_on = stage.is_side_goal() || stage.until.is_always(true, at) && !effects.iter().any(|it| leaves(it, id));
    // A stage with a `when` is how a loop ends, so only one that is sure to begin is followed.
    let following = mission.stages.iter().enumerate().skip(index + 1).find(|(_, it)| !it.when.is_always(false, at));
    next.extend(
        following.filter(|(_, it)| goes_on && it.when.is_always(true, at)).map(|(index, _)| (id.clone(), index)),
    );
    next
}

/// Whether it takes this mission off its way to the next stage.
pub(super) fn leaves(effect: &Effect, mission: &Id<Mission>) -> bool {
    matches!(effect, Effect::Goto(id, _) | Effect::Fail(id) | Effect::Finish(id) if id == mission)
}
