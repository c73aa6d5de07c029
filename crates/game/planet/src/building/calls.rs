//! The prompt at a plan, a structure or a settlement.

use crate::memory::Rewards;
use crate::sites::{Prompter, is_owed_at, within_reach};
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::{Condition, Function, Occasion};
use farhaul_core::{Age, CargoHold, Consignments, Cue, Holdings, Objective, Player};
use farhaul_terrain::shaping::Crossing;

/// Metres from a depot's edge within which the rover can load.
const LOADING_RANGE: f32 = 6.0;

impl Landed {
    /// Whether it is at the ship or at a depot.
    pub(crate) fn can_load(&self, rover: &Rover) -> bool {
        let mut depots = self
            .ground
            .structures()
            .iter()
            .filter(|it| it.is_finished && matches!(it.structure.function, Function::Depot(_)));
        self.is_at_ship(rover) || depots.any(|it| it.lot.gap(rover.position) < LOADING_RANGE)
    }

    /// The nearest risky crossing to the pad, while a job is waiting for a plan on this planet.
    pub(crate) fn crossing_to_improve(&self, objective: &Objective) -> Option<&Crossing> {
        objective
            .awaited(|it| matches!(it, Condition::Planned(planet, _) if *planet == self.place.id).then_some(()))?;
        let risky = self.surface.crossings().iter().filter(|it| !it.kind.is_safe());
        risky.min_by_key(|it| it.middle.distance(self.pad()) as u32)
    }

    /// Whether a site is waiting for something that the player has.
    pub(crate) fn is_expected_at(&self, site: &str, hold: &CargoHold) -> bool {
        self.wants.iter().chain(&self.wanted_by_depots).any(|(at, cargo, _)| at == site && hold.count(cargo) > 0)
    }
}

pub(crate) fn attend(
    mut prompter: Prompter,
    mut hold: Single<&mut CargoHold, With<Player>>,
    holdings: Res<Holdings>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    age: Res<Age>,
    mut landed: ResMut<Landed>,
    mut rewards: Rewards,
    mut cues: MessageWriter<Cue>,
) {
    let Some(holding) = holdings.on(&landed.place.id) else { return };
    let (surface, place, catalog) = (landed.surface.clone(), landed.place.clone(), prompter.catalog.clone());
    let site = within_reach(prompter.rover.0, &landed, &rewards.memory, &objective).map(|index| &surface.sites[index]);
    // A job's delivery comes first.
    let Some(site) = site.filter(|it| landed.is_own(it) && !is_owed_at(it, &place, &consignments)) else {
        return;
    };
    let has_depot = holding.has_depot_by(&site.id, &catalog);
    let wants = holding.wants(&catalog).filter(|want| want.0 == site.id).map(|(_, cargo, crates)| (cargo, crates));
    let at_hand = |cargo| if has_depot { hold.count(cargo) } else { hold.loaded(cargo) };
    let brought = catalog
        .crates_text(wants.clone().map(|(cargo, crates)| (cargo, crates.min(at_hand(cargo)))).filter(|it| it.1 > 0));
    // Nothing that is built beside the ship may keep the player from taking off.
    if brought.is_empty() && landed.is_at_ship(prompter.rover.0) && landed.driven_to.as_ref() != Some(&site.id) {
        return;
    }
    let built = holding.structure(&site.id).filter(|_| holding.settlement(&site.id).is_none());
    let function = built.filter(|it| it.is_finished()).and_then(|it| catalog.get(&it.kind)).map(|it| &it.function);
    let say = |key, list: &str| catalog.say(key, &[("list", &list), ("name", &site.name)]);
    let (text, is_ready) = match (built, function) {
        _ if !brought.is_empty() => (say("prompt.supply", &brought), true),
        (None, _) => (say("prompt.call_at", ""), true),
        (Some(_), None) if wants.clone().count() == 0 => (say("prompt.raise", ""), true),
        (Some(_), None) => (say("prompt.needs", &catalog.crates_text(wants)), false),
        (Some(pad), Some(Function::Pad)) => {
            let index =
                surface.pads().iter().position(|it| pad.lot.gap(it.1) < 0.0).filter(|index| *index != landed.pad);
            if let Some(index) = index.filter(|_| prompter.offer(say("prompt.call_ship", ""), true)) {
                landed.pad = index;
                cues.write(Cue::new(Occasion::Dock));
            }
            return;
        }
        (_, Some(Function::Depot(_))) => {
            let crates: u32 = landed.usual_load(&hold, &consignments).iter().map(|(_, crates)| crates).sum();
            if crates > 0 && prompter.offer(catalog.say("prompt.load", &[("n", &crates)]), true) {
                landed.load_as_usual(&mut hold, &consignments);
                cues.write(Cue::new(Occasion::Hoist));
            }
            return;
        }
        (Some(mine), _) => match mine.heap(**age, &catalog).filter(|(_, crates, _)| *crates > 0) {
            Some((ore, crates, _)) => (say("prompt.collect", &catalog.crates_text([(ore, crates)])), true),
            None => (say("prompt.digging", ""), false),
        },
    };
    if prompter.offer(text, is_ready) {
        rewards.call_at(&place, site);
    }
}
