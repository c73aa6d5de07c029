//! What the player owns.

use crate::DigestApp;
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Wallet>().init_resource::<Hold>().digest_resource::<Wallet>().digest_resource::<Hold>();
}

/// The player's money.
#[derive(Resource, Debug, Default)]
pub struct Wallet {
    /// Credits.
    pub credits: u32,
}

/// The player's cargo, which goes along on the rover too.
#[derive(Resource, Debug, Default)]
pub struct Hold {
    capacity: u32,
    crates: BTreeMap<Id<Commodity>, u32>,
}

impl Hold {
    pub(crate) fn new(capacity: u32) -> Self {
        Self { capacity, crates: BTreeMap::new() }
    }

    /// Crates that it takes.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// Crates that it has.
    pub fn used(&self) -> u32 {
        self.crates.values().sum()
    }

    /// Crates that would still fit.
    pub fn room(&self) -> u32 {
        self.capacity.saturating_sub(self.used())
    }

    /// Crates of one commodity.
    pub fn count(&self, commodity: &Id<Commodity>) -> u32 {
        self.crates.get(commodity).copied().unwrap_or(0)
    }

    /// Adds as many as fit, and returns how many that was.
    pub fn add(&mut self, commodity: &Id<Commodity>, crates: u32) -> u32 {
        let added = crates.min(self.room());
        if added > 0 {
            *self.crates.entry(commodity.clone()).or_default() += added;
        }
        added
    }

    /// Removes up to this many.
    pub fn remove(&mut self, commodity: &Id<Commodity>, crates: u32) {
        self.crates.entry(commodity.clone()).and_modify(|count| *count = count.saturating_sub(crates));
        self.crates.retain(|_, count| *count > 0);
    }

    /// Credits that the goods, which are the crates that are not sealed, are worth.
    pub fn worth(&self, content: &Content) -> u32 {
        let price = |id| content.get::<Commodity>(id).filter(|goods| !goods.sealed).map_or(0, |goods| goods.price);
        self.crates.iter().fold(0, |total, (id, count)| total.saturating_add(price(id).saturating_mul(*count)))
    }

    /// Removes the goods.
    pub fn clear_goods(&mut self, content: &Content) {
        self.crates.retain(|id, _| content.get(id).is_some_and(|commodity| commodity.sealed));
    }
}
