//! Effects that name what is not there, or do nothing.

use super::cargo::never_taken;
use super::flags::unset_flag;
use super::story::{reachable, started_by};
use crate::effects::effects_outside_missions;
use crate::{Effect, Mission, Scene};
use farhaul_loader::{At, Catalog, Check, Id, Summary};
use std::collections::{BTreeMap, BTreeSet};

impl Check for Effect {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        match self {
            Self::Give(id, crates) | Self::Take(id, crates) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
                if matches!(self, Self::Give(..)) {
                    never_taken(id, &first);
                }
            }
            Self::Fit(id) => id.check(&first),
            Self::Standing(id, _) => id.check(&first),
            Self::Chart(id) => id.check(&first),
            Self::Clear(flag) => unset_flag(flag, &first),
            Self::Start(id) => {
                id.check(&first);
                second_start(id, at);
            }
            Self::Radio(id, words) => {
                id.check(&first);
                words.check(&second);
            }
            Self::Banner(heading, line) => {
                heading.check(&first);
                line.check(&second);
            }
            Self::Call(id, dialogue) => {
                id.check(&first);
                dialogue.check(&second);
            }
            Self::ChartNearby(reach) => at.number("reach", reach, 0.0, 36_000.0),
            _ => {}
        }
    }
}

/// What can start each mission.
#[derive(Default)]
struct Starters {
    missions: BTreeMap<Id<Mission>, Vec<Id<Mission>>>,
    /// Those that a scene, a conversation or a site starts.
    first: BTreeSet<Id<Mission>>,
}

impl Summary for Starters {
    fn of(catalog: &Catalog) -> Self {
        let mut starters = Self::default();
        for (id, mission) in catalog.all::<Mission>() {
            for started in started_by(mission.effects()) {
                starters.missions.entry(started).or_default().push(id.clone());
            }
        }
        starters.first.extend(catalog.all::<Scene>().flat_map(|(_, scene)| scene.missions.iter().cloned()));
        starters.first.extend(started_by(effects_outside_missions(catalog)));
        starters
    }
}

impl Starters {
    /// Whether every way for `later` to start goes through `earlier`.
    fn always_precedes(&self, earlier: &Id<Mission>, later: &Id<Mission>) -> bool {
        let before = |id: &Id<Mission>| self.missions.get(id).filter(|_| id != earlier).cloned().unwrap_or_default();
        let ways = reachable([later.clone()], before);
        ways.contains(earlier) && ways.iter().all(|id| id == earlier || !self.first.contains(id))
    }
}

fn second_start(started: &Id<Mission>, at: &At) {
    if at.own_id().is_some_and(|own| at.catalog().summary::<Starters>().always_precedes(started, &own)) {
        let message = format!("this does nothing: `{started}` has always begun by now, and a mission runs only once");
        at.warn(message, "start another mission, or remove this");
    }
}
