//! Cargo holds.

use crate::crates::Crate;
use crate::digest::DigestApp;
use crate::state::Section;
use crate::wear::Wear;
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<CargoHold>();
}

/// The crates that a ship, a rover or anything else carries. The player's hold is on their ship, and its
/// counts take in the crates that are on their rover.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Hold")]
pub struct CargoHold {
    /// It is not saved, as it follows from the carrier.
    #[serde(skip)]
    pub(crate) capacity: u32,
    /// Of its crates, how many ride in pods on the tow line. Nor is this saved.
    #[serde(skip)]
    in_tow: u32,
    pub(crate) lots: BTreeMap<Id<Commodity>, Lot>,
    /// Crates of commodities that a mod has taken away. They are out of the game unless those come back.
    #[serde(default)]
    pub(crate) put_by: BTreeMap<Id<Commodity>, u32>,
    /// Those in the hold itself that are not whole, best first.
    #[serde(default)]
    pub(crate) worn: BTreeMap<Id<Commodity>, Vec<(Wear, u32)>>,
    #[serde(default)]
    pub(crate) outside: Vec<Crate>,
    /// The latest `CrateId`.
    #[serde(default)]
    pub(crate) numbered: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lot {
    pub crates: u32,
    /// Credits paid for them all.
    pub cost: u32,
}

impl Section for CargoHold {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.lots.retain(|_, lot| lot.crates > 0);
        self.mend_crates();
        if self.used() <= Self::MOST_CRATES { Ok(()) } else { Err("no hold takes that many crates".into()) }
    }
}

impl CargoHold {
    /// The most crates that there can be aboard, sealed ones included.
    pub const MOST_CRATES: u32 = 10_000_000;
    /// The most that there can be on the rover and dropped, on all planets together.
    pub const MOST_OUTSIDE: usize = 600;

    /// An empty one that takes this many crates. A ship's is sized by [`refit`](crate::refit) instead.
    pub fn with_capacity(capacity: u32) -> Self {
        Self { capacity, ..default() }
    }

    /// Crates that it takes.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// Crates that it has. Sealed cargo can take this over the capacity.
    pub fn used(&self) -> u32 {
        self.lots.values().fold(0, |total, lot| total.saturating_add(lot.crates))
    }

    /// Crates that would still fit.
    pub fn room(&self) -> u32 {
        self.capacity.saturating_sub(self.used() - self.in_tow())
    }

    /// Of those that it has, how many ride in pods on the tow line and so take no room.
    pub fn in_tow(&self) -> u32 {
        self.in_tow.min(self.used())
    }

    /// Sets that.
    pub fn set_in_tow(&mut self, crates: u32) {
        self.in_tow = crates;
    }

    /// Crates of one commodity.
    pub fn count(&self, commodity: &Id<Commodity>) -> u32 {
        self.lots.get(commodity).map_or(0, |lot| lot.crates)
    }

    /// Credits paid for each of them, on average.
    pub fn paid(&self, commodity: &Id<Commodity>) -> u32 {
        self.lots.get(commodity).map_or(0, |lot| lot.cost / lot.crates)
    }

    /// Every commodity aboard, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&Id<Commodity>, u32)> {
        self.lots.iter().map(|(id, lot)| (id, lot.crates))
    }

    /// The same, without what is sealed.
    pub fn goods(&self, content: &Content) -> Vec<(Id<Commodity>, u32)> {
        let goods = self.iter().filter(|(id, _)| content.get(id).is_none_or(|commodity| !commodity.sealed));
        goods.map(|(id, crates)| (id.clone(), crates)).collect()
    }

    /// Adds crates that cost this many credits in all, whether or not they fit.
    pub fn add(&mut self, commodity: &Id<Commodity>, crates: u32, cost: u32) {
        if crates > 0 {
            let lot = self.lots.entry(commodity.clone()).or_default();
            *lot = Lot { crates: lot.crates.saturating_add(crates), cost: lot.cost.saturating_add(cost) };
        }
    }

    pub(crate) fn reduce_lot(&mut self, commodity: &Id<Commodity>, crates: u32) {
        let (left, paid) = (self.count(commodity).saturating_sub(crates), self.paid(commodity));
        self.lots.remove(commodity);
        self.add(commodity, left, paid * left);
    }

    /// Removes up to this many: from the rover first, and then the best in the hold.
    pub fn remove(&mut self, commodity: &Id<Commodity>, crates: u32) {
        self.forget_first(commodity, crates);
        self.reduce_lot(commodity, crates);
        if let Some(put_by) = self.put_by.remove(commodity).filter(|put_by| *put_by > crates) {
            self.put_by.insert(commodity.clone(), put_by - crates);
        }
    }
}
