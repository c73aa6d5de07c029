//! What a mission has paid, given and taken so far, so that a changed one neither does it twice nor leaves it undone.

use farhaul_content::{Commodity, Condition, Content, Effect, Id, Mission};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Receipts {
    /// As they were written, whether or not they found room.
    done: Vec<Effect>,
    /// Those that a change has moved ahead of the player. They are passed over when their turn comes.
    #[serde(skip)]
    early: Vec<Effect>,
}

/// An effect that may have happened to anyone who has come as far as a job has.
#[derive(Clone, Copy)]
pub(crate) struct PastEffect<'m> {
    pub effect: &'m Effect,
    /// Whether it surely has, as its stage cannot be passed over.
    pub is_certain: bool,
}

/// Removes one, and tells whether there was one.
fn cross_off(list: &mut Vec<Effect>, effect: &Effect) -> bool {
    list.iter().position(|listed| listed == effect).map(|index| list.remove(index)).is_some()
}

fn is_counted(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Pay(_)
            | Effect::Charge(_)
            | Effect::Give(..)
            | Effect::Take(..)
            | Effect::Fit(_)
            | Effect::Standing(..)
            | Effect::Count(..)
            | Effect::Crates(..)
            | Effect::Stock(..)
    )
}

/// Cargo that has gone counts as sealed.
fn is_sealed(id: &Id<Commodity>, content: &Content) -> bool {
    content.get(id).is_none_or(|cargo| cargo.sealed)
}

/// The crates that it puts aboard, if it moves sealed cargo.
fn sealed_crates<'e>(effect: &'e Effect, content: &Content) -> Option<(&'e Id<Commodity>, i64)> {
    let moved = match effect {
        Effect::Give(id, crates) => (id, i64::from(*crates)),
        Effect::Take(id, crates) => (id, -i64::from(*crates)),
        _ => return None,
    };
    is_sealed(moved.0, content).then_some(moved)
}

/// Whether anything would ever ask for it. If not, it would only be in the way.
fn is_wanted(cargo: &Id<Commodity>, content: &Content) -> bool {
    let stages = content.all::<Mission>().flat_map(|(_, mission)| &mission.stages);
    stages.clone().any(|stage| stage.deliver.as_ref().is_some_and(|delivery| delivery.cargo == *cargo))
        || stages
            .flat_map(|stage| stage.until.parts())
            .any(|it| matches!(it, Condition::Carrying(id, _) if id == cargo))
        || content.effects().any(|effect| matches!(effect, Effect::Take(id, _) if id == cargo))
}

impl Receipts {
    /// For a save in format 1, which has none. Its loans say what the mission gave, less what it took.
    pub fn presumed(behind: &[PastEffect], lent: &BTreeMap<Id<Commodity>, u32>, content: &Content) -> Self {
        let is_told_by_loan = |id: &Id<Commodity>| {
            is_sealed(id, content)
                && !behind.iter().any(|past| matches!(past.effect, Effect::Take(taken, _) if taken == id))
        };
        let has_happened = |effect: &Effect| match effect {
            Effect::Give(id, _) | Effect::Take(id, _) => lent.contains_key(id) && !is_told_by_loan(id),
            _ => is_counted(effect),
        };
        let certain = behind.iter().filter(|past| past.is_certain && has_happened(past.effect));
        let loans = lent.iter().filter(|(id, _)| is_told_by_loan(id)).map(|(id, n)| Effect::Give(id.clone(), *n));
        Self { done: certain.map(|past| past.effect.clone()).chain(loans).collect(), early: Vec::new() }
    }

    /// Notes these, and returns those that have yet to happen.
    pub fn pass(&mut self, effects: &[Effect]) -> Vec<Effect> {
        let due: Vec<_> = effects.iter().filter(|effect| !cross_off(&mut self.early, effect)).cloned().collect();
        self.done.extend(due.iter().filter(|effect| is_counted(effect)).cloned());
        due
    }

    /// Compares these with the stages that are behind the player now. The result is the crates of sealed cargo to
    /// give, or to take back, for the player to have what anyone who had come this far would.
    pub fn settle(&mut self, behind: &[PastEffect], content: &Content) -> BTreeMap<Id<Commodity>, i64> {
        self.early = self.done.iter().filter(|effect| sealed_crates(effect, content).is_none()).cloned().collect();
        behind.iter().for_each(|past| _ = cross_off(&mut self.early, past.effect));

        let moved = behind.iter().map(|past| past.effect).chain(&self.done).filter_map(|it| sealed_crates(it, content));
        let correction = |id: &Id<Commodity>| {
            let crates = |effect| sealed_crates(effect, content).filter(|it| it.0 == id).map_or(0, |it| it.1);
            let (mut least, mut most) = (0, 0);
            for &PastEffect { effect, is_certain } in behind {
                least += if is_certain { crates(effect) } else { crates(effect).min(0) };
                most += if is_certain { crates(effect) } else { crates(effect).max(0) };
            }
            let had: i64 = self.done.iter().map(crates).sum();
            (id.clone(), had.clamp(least, most) - had)
        };
        let corrections = BTreeSet::from_iter(moved.map(|it| it.0)).into_iter().map(correction);
        let is_needed = |(id, crates): &(_, i64)| *crates < 0 || *crates > 0 && is_wanted(id, content);
        let corrections: BTreeMap<_, _> = corrections.filter(is_needed).collect();
        self.done.extend(corrections.iter().map(|(id, crates)| moving(id, *crates)));
        corrections
    }
}

/// The effect that gives this many crates or, if that is negative, takes them.
pub(crate) fn moving(id: &Id<Commodity>, crates: i64) -> Effect {
    let amount = crates.unsigned_abs().try_into().unwrap_or(u32::MAX);
    if crates < 0 { Effect::Take(id.clone(), amount) } else { Effect::Give(id.clone(), amount) }
}
