//! Conditions that are never true, effects that do nothing, and conversations that never end.

use crate::check::{At, suggest};
use crate::{Condition, Content, Dialogue, DialogueNode, Effect, Id, Mission, Scene};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn unset_flag(flag: &str, at: &At) {
    const OPENING: &str = "nothing sets the flag";
    let message = format!("{OPENING} `{flag}`");
    if !Effect::might_set(flag, at) && !at.has_warned(&message) {
        let nearest = suggest(flag, at.content().flags().iter().map(String::as_str)).filter(|it| it.ends_with('?'));
        at.warn(message, nearest.unwrap_or("check its spelling: some effect must `Set` it".into()));
    }
}

pub(crate) fn outside_a_stage(condition: &Condition, at: &At) {
    let is_a_stages =
        matches!(condition, Condition::Arrived | Condition::Used | Condition::Cleared | Condition::Did(..));
    if is_a_stages && at.name() != "until" {
        at.warn("this is never true outside a stage's `until`", "have the stage `Set` a flag, and ask for that here");
    }
}

pub(crate) fn unused_openings(dialogue: &Dialogue, at: &At) {
    let Some(last) = dialogue.openings.iter().position(|id| is_certain(dialogue.node(id), at)) else { return };
    for (index, opening) in dialogue.openings.iter().enumerate().skip(last + 1) {
        let certain = &dialogue.openings[last];
        let message = format!("the opening `{opening}` is never used, as `{certain}` comes first and is always true");
        let help = format!("list it before `{certain}`; in a patch, write the whole list in Replace([…])");
        at.field("openings").item(index).warn(message, help);
    }
}

fn is_certain(node: Option<&DialogueNode>, at: &At) -> bool {
    node.is_some_and(|node| node.when.is_always(true, at))
}

/// The conversations that a node calls, if it can open one and nothing that it does could stop it opening again.
fn repeatable_calls<'d>(dialogue: &Dialogue, node: &'d DialogueNode, at: &At) -> Vec<(usize, &'d Id<Dialogue>)> {
    let only_speaks = |effect: &Effect| matches!(effect, Effect::Call(..) | Effect::Radio(..) | Effect::Banner(..));
    let always_opens = dialogue.openings.first() == Some(&node.id) && is_certain(Some(node), at);
    if !(always_opens || dialogue.openings.contains(&node.id) && node.effects.iter().all(only_speaks)) {
        return Vec::new();
    }
    let call =
        |(index, effect): (usize, &'d Effect)| if let Effect::Call(_, id) = effect { Some((index, id)) } else { None };
    node.effects.iter().enumerate().filter_map(call).collect()
}

pub(crate) fn endless_calls(dialogue: &Dialogue, at: &At) {
    let Some(own) = at.own_id::<Dialogue>() else { return };
    let called_by = |id: &Id<Dialogue>| {
        let Some(other) = at.content().get(id) else { return Vec::new() };
        other.nodes.iter().flat_map(|node| repeatable_calls(other, node, at)).map(|(_, id)| id.clone()).collect()
    };
    for (index, node) in dialogue.nodes.iter().enumerate() {
        for (effect, called) in repeatable_calls(dialogue, node, at) {
            if reachable([called.clone()], called_by).contains(&own) {
                let message = "this call leads straight back to this conversation, so the game cuts it off";
                let help = "put the `Call` in a reply's effects, or use `goto`";
                at.field("nodes").item(index).field("effects").item(effect).warn(message, help);
            }
        }
    }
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

/// What can start each mission.
#[derive(Clone, Debug, Default)]
pub(crate) struct Starters {
    missions: BTreeMap<Id<Mission>, Vec<Id<Mission>>>,
    /// Those that a scene, a conversation or a site starts.
    first: BTreeSet<Id<Mission>>,
}

impl Starters {
    pub fn of(content: &Content) -> Self {
        let mut starters = Self::default();
        for (id, mission) in content.all::<Mission>() {
            for started in started_by(mission.effects()) {
                starters.missions.entry(started).or_default().push(id.clone());
            }
        }
        starters.first.extend(content.all::<Scene>().flat_map(|(_, scene)| scene.missions.iter().cloned()));
        starters.first.extend(started_by(content.effects_outside_missions()));
        starters
    }

    /// Whether every way for `later` to start goes through `earlier`.
    fn always_precedes(&self, earlier: &Id<Mission>, later: &Id<Mission>) -> bool {
        let before = |id: &Id<Mission>| self.missions.get(id).filter(|_| id != earlier).cloned().unwrap_or_default();
        let ways = reachable([later.clone()], before);
        ways.contains(earlier) && ways.iter().all(|id| id == earlier || !self.first.contains(id))
    }
}

pub(crate) fn second_start(started: &Id<Mission>, at: &At) {
    if at.own_id().is_some_and(|own| at.content().starters().always_precedes(started, &own)) {
        let message = format!("this does nothing: `{started}` has always begun by now, and a mission runs only once");
        at.warn(message, "start another mission, or remove this");
    }
}
