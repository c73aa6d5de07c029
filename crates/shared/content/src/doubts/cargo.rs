//! Sealed cargo that can never come aboard, or never leave.

use crate::check::At;
use crate::{Belt, Commodity, Content, Contract, Derelict, Dialogue, Effect, Fighter, Id, Mission, Site};
use std::collections::BTreeSet;

/// The commodities that something other than a market supplies, and those that an effect takes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handled {
    supplied: BTreeSet<Id<Commodity>>,
    taken: BTreeSet<Id<Commodity>>,
}

impl Handled {
    pub fn of(content: &Content) -> Self {
        let mut handled = Self::default();
        for effect in content.effects() {
            match effect {
                Effect::Give(id, _) => _ = handled.supplied.insert(id.clone()),
                Effect::Take(id, _) => _ = handled.taken.insert(id.clone()),
                _ => {}
            }
        }
        handled.supplied.extend(content.all::<Contract>().flat_map(|(_, it)| it.cargo.clone()));
        handled.supplied.extend(content.all::<Derelict>().flat_map(|(_, it)| it.cargo.clone()));
        handled.supplied.extend(content.all::<Fighter>().flat_map(|(_, it)| it.loot.clone()));
        handled.supplied.extend(content.all::<Belt>().flat_map(|(_, it)| it.ores.clone()));
        handled
    }
}

/// A faulty file may be the one that handles it.
fn may_doubt(id: &Id<Commodity>, at: &At) -> bool {
    let is_sealed = at.content().get(id).is_some_and(|cargo| cargo.sealed);
    is_sealed && at.all_sound::<Mission>() && at.all_sound::<Dialogue>() && at.all_sound::<Site>()
}

pub(crate) fn never_given(id: &Id<Commodity>, at: &At) {
    if may_doubt(id, at) && !at.content().handled().supplied.contains(id) {
        at.warn(format!("nothing gives `{id}`, and no market sells what is sealed"), "have some effect `Give` it");
    }
}

pub(crate) fn never_taken(id: &Id<Commodity>, at: &At) {
    if may_doubt(id, at) && !at.content().handled().taken.contains(id) {
        at.warn(
            format!("nothing takes `{id}`, and as it is sealed it stays in the hold"),
            "have some effect `Take` it",
        );
    }
}
