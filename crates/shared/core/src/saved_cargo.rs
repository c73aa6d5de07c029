//! Saves the player's cargo, and puts it back in a game whose content may have changed.

use crate::cargo::{CargoHold, Lot};
use crate::catalog::Catalog;
use crate::changes::Changes;
use crate::crates::Crate;
use crate::ship::player_ship;
use crate::state::{Section, StateApp};
use crate::wallet::refund;
use crate::wear::Wear;
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.save_section("hold", SavedHold::take, SavedHold::put);
}

/// The names are read as text, as two that a mod has renamed to one must be added up.
#[derive(Serialize, Deserialize)]
struct SavedHold {
    lots: BTreeMap<String, Lot>,
    #[serde(default)]
    put_by: BTreeMap<String, u32>,
    #[serde(default)]
    worn: BTreeMap<String, Vec<(Wear, u32)>>,
    #[serde(default)]
    outside: Vec<Crate>,
    #[serde(default)]
    numbered: u32,
}

impl Section for SavedHold {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.hold(content).fit(content)
    }
}

impl SavedHold {
    fn hold(&self, content: &Content) -> CargoHold {
        let mut hold = CargoHold::default();
        let put_by = self.put_by.iter().map(|(name, &crates)| (name, Lot { crates, cost: 0 }));
        for (name, lot) in self.lots.iter().map(|(name, lot)| (name, *lot)).chain(put_by) {
            hold.add(&present_id(name, content), lot.crates, lot.cost);
        }
        for (name, batches) in &self.worn {
            hold.worn.entry(present_id(name, content)).or_default().extend(batches);
        }
        (hold.outside, hold.numbered) = (self.outside.clone(), self.numbered);
        hold.mend_crates();
        hold
    }

    fn take(world: &mut World) -> Self {
        let ship = player_ship(world);
        let hold = ship.get::<CargoHold>().expect("the player's ship has a hold");
        Self {
            lots: hold.lots.iter().map(|(id, lot)| (id.to_string(), *lot)).collect(),
            put_by: hold.put_by.iter().map(|(id, crates)| (id.to_string(), *crates)).collect(),
            worn: hold.worn.iter().map(|(id, batches)| (id.to_string(), batches.clone())).collect(),
            outside: hold.outside.clone(),
            numbered: hold.numbered,
        }
    }

    /// What could never leave the hold again is taken out. It is paid back if it was bought, and else put by.
    fn put(world: &mut World, saved: Self) {
        let content = world.resource::<Catalog>().clone();
        let mut hold = saved.hold(&content);
        let unknown = hold.outside.iter().filter(|it| content.get(&it.commodity).is_none());
        unknown.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|id| hold.stow(id));
        let is_stuck = |id: &Id<Commodity>, lot: &mut Lot| content.get(id).is_none_or(|it| it.sealed && lot.cost > 0);
        for (id, lot) in hold.lots.extract_if(.., is_stuck) {
            let name = Changes::former_name(world, &id);
            let was_outside = saved.outside.iter().any(|it| it.commodity == id);
            if was_outside || saved.lots.keys().any(|saved| present_id(saved, &content) == id) {
                let key = if lot.cost > 0 { "change.cargo" } else { "change.cargo_put_by" };
                Changes::note_loss(world, key, &[("cargo", &name), ("n", &lot.crates)]);
            }
            refund(world, &name, lot.cost);
            hold.put_by.extend((lot.cost == 0).then_some((id, lot.crates)));
        }
        hold.mend_crates();
        for commodity in saved.put_by.keys().filter_map(|name| content.get(&present_id(name, &content))) {
            Changes::note(world, "change.cargo_back", &[("cargo", &commodity.name)]);
        }
        let mut ship = player_ship(world);
        hold.capacity = ship.get::<CargoHold>().map_or(0, CargoHold::capacity);
        ship.insert(hold);
    }
}

fn present_id(name: &str, content: &Content) -> Id<Commodity> {
    Id::new(content.new_name::<Commodity>(name).unwrap_or(name))
}
