//! Sealed cargo that can never come aboard, or never leave.

use super::story::is_story_sound;
use crate::effects::every_effect;
use crate::{Belt, Commodity, Contract, Derelict, Effect, Fighter, Growth, Load, Mission, Scene, Structure};
use farhaul_loader::{At, Catalog, Id, Summary};
use std::collections::BTreeSet;

/// The commodities that something other than a market supplies, and those that an effect takes.
#[derive(Default)]
struct Handled {
    supplied: BTreeSet<Id<Commodity>>,
    taken: BTreeSet<Id<Commodity>>,
}

impl Summary for Handled {
    fn of(catalog: &Catalog) -> Self {
        let mut handled = Self::default();
        for effect in every_effect(catalog) {
            match effect {
                Effect::Give(id, _) | Effect::Crates(id, ..) => _ = handled.supplied.insert(id.clone()),
                Effect::Take(id, _) => _ = handled.taken.insert(id.clone()),
                _ => {}
            }
        }
        handled.supplied.extend(catalog.all::<Contract>().flat_map(|(_, it)| it.cargo.clone()));
        handled.supplied.extend(catalog.all::<Derelict>().flat_map(|(_, it)| it.cargo.clone()));
        handled.supplied.extend(catalog.all::<Fighter>().flat_map(|(_, it)| it.loot.clone()));
        handled.supplied.extend(catalog.all::<Belt>().flat_map(|(_, it)| it.ores.clone()));
        handled
            .supplied
            .extend(catalog.all::<Scene>().flat_map(|(_, it)| it.cargo.keys().chain(it.loaded.keys()).cloned()));
        handled.supplied.extend(catalog.all::<Scene>().flat_map(|(_, it)| it.towed.keys().cloned()));
        handled.supplied.extend(catalog.all::<Load>().flat_map(|(_, it)| it.cargo.keys().cloned()));
        let stages = catalog.all::<Mission>().flat_map(|(_, mission)| &mission.stages);
        handled.taken.extend(stages.filter_map(|stage| Some(stage.deliver.as_ref()?.cargo.clone())));
        handled.taken.extend(catalog.all::<Growth>().flat_map(|(_, it)| it.wants.keys().cloned()));
        handled.taken.extend(catalog.all::<Structure>().flat_map(|(_, it)| it.materials.keys().cloned()));
        handled.taken.extend(catalog.all::<Commodity>().filter(|(_, it)| it.settles).map(|(id, _)| id.clone()));
        handled
    }
}

/// A faulty file may be the one that handles it.
fn may_doubt(id: &Id<Commodity>, at: &At) -> bool {
    let is_sealed = at.catalog().get(id).is_some_and(|cargo| cargo.sealed);
    is_sealed && is_story_sound(at)
}

pub(super) fn never_given(id: &Id<Commodity>, at: &At) {
    if may_doubt(id, at) && !at.catalog().summary::<Handled>().supplied.contains(id) {
        at.warn(format!("nothing gives `{id}`, and no market sells what is sealed"), "have some effect `Give` it");
    }
}

pub(super) fn never_taken(id: &Id<Commodity>, at: &At) {
    if may_doubt(id, at) && !at.catalog().summary::<Handled>().taken.contains(id) {
        at.warn(
            format!("nothing takes `{id}`, and as it is sealed it stays in the hold"),
            "have some effect `Take` it",
        );
    }
}
