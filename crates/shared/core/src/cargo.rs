//! What the player owns, and what others think of them.

use crate::{Catalog, Changes, Contour, DigestApp, Health, Hull, Player, Section, StateApp, credits_text};
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Culture, Fittings, Id};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Wallet>("wallet")
        .sim_resource::<Hold>()
        .save_section("hold", SavedHold::take, SavedHold::put)
        .saved_resource::<Standing>("standing")
        .digest_resource::<Outfit>();
}

/// The player's money.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wallet {
    /// Credits. A purse holds as many as this type does.
    pub credits: u32,
}

impl Section for Wallet {}

/// The player's cargo, which goes along on the rover too.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hold {
    #[serde(skip)]
    capacity: u32,
    lots: BTreeMap<Id<Commodity>, Lot>,
    /// Crates of commodities that a mod has taken away. They are out of the game unless those come back.
    #[serde(default)]
    put_by: BTreeMap<Id<Commodity>, u32>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Lot {
    crates: u32,
    /// Credits paid for them all.
    cost: u32,
}

impl Section for Hold {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.lots.retain(|_, lot| lot.crates > 0);
        if self.used() <= Self::MOST_CRATES { Ok(()) } else { Err("no hold takes that many crates".into()) }
    }
}

/// The names are read as text, as two that a mod has renamed to one must be added up.
#[derive(Serialize, Deserialize)]
struct SavedHold {
    lots: BTreeMap<String, Lot>,
    #[serde(default)]
    put_by: BTreeMap<String, u32>,
}

impl Section for SavedHold {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.hold(content).fit(content)
    }
}

impl SavedHold {
    fn hold(&self, content: &Content) -> Hold {
        let mut hold = Hold::default();
        let put_by = self.put_by.iter().map(|(name, &crates)| (name, Lot { crates, cost: 0 }));
        for (name, lot) in self.lots.iter().map(|(name, lot)| (name, *lot)).chain(put_by) {
            hold.add(&present_id(name, content), lot.crates, lot.cost);
        }
        hold
    }

    fn take(world: &mut World) -> Self {
        let hold = world.resource::<Hold>();
        Self {
            lots: hold.lots.iter().map(|(id, lot)| (id.to_string(), *lot)).collect(),
            put_by: hold.put_by.iter().map(|(id, crates)| (id.to_string(), *crates)).collect(),
        }
    }

    /// What could never leave the hold again is taken out. It is paid back if it was bought, and else put by.
    fn put(world: &mut World, saved: Self) {
        let content = world.resource::<Catalog>().clone();
        let mut hold = saved.hold(&content);
        let is_stuck = |id: &Id<Commodity>, lot: &mut Lot| content.get(id).is_none_or(|it| it.sealed && lot.cost > 0);
        for (id, lot) in hold.lots.extract_if(.., is_stuck) {
            let name = Changes::former_name(world, &id);
            if saved.lots.keys().any(|saved| present_id(saved, &content) == id) {
                let key = if lot.cost > 0 { "change.cargo" } else { "change.cargo_put_by" };
                Changes::note_loss(world, key, &[("cargo", &name), ("n", &lot.crates)]);
            }
            refund(world, &name, lot.cost);
            hold.put_by.extend((lot.cost == 0).then_some((id, lot.crates)));
        }
        for commodity in saved.put_by.keys().filter_map(|name| content.get(&present_id(name, &content))) {
            Changes::note(world, "change.cargo_back", &[("cargo", &commodity.name)]);
        }
        world.insert_resource(hold);
    }
}

fn present_id(name: &str, content: &Content) -> Id<Commodity> {
    Id::new(content.new_name::<Commodity>(name).unwrap_or(name))
}

/// Pays the player back for something that the content no longer has.
pub(crate) fn refund(world: &mut World, item: &str, credits: u32) {
    let mut wallet = world.resource_mut::<Wallet>();
    let paid = credits.min(u32::MAX - wallet.credits);
    wallet.credits += paid;
    if paid > 0 {
        let credits = credits_text(world.resource::<Catalog>(), paid);
        Changes::note(world, "change.refund", &[("item", &item), ("credits", &credits)]);
    }
}

impl Hold {
    /// The most crates that there can be aboard, sealed ones included.
    pub const MOST_CRATES: u32 = 10_000_000;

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
        self.capacity.saturating_sub(self.used())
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

    /// Removes up to this many.
    pub fn remove(&mut self, commodity: &Id<Commodity>, crates: u32) {
        let (left, paid) = (self.count(commodity).saturating_sub(crates), self.paid(commodity));
        self.lots.remove(commodity);
        self.add(commodity, left, paid * left);
        if let Some(put_by) = self.put_by.remove(commodity).filter(|put_by| *put_by > crates) {
            self.put_by.insert(commodity.clone(), put_by - crates);
        }
    }
}

/// The player's hull, rover and upgrades. [`Refit`] changes them.
#[derive(Resource, Debug, Deref)]
pub struct Outfit(pub(crate) Fittings);

/// Gives the player these fittings. The hull keeps its share of damage.
pub struct Refit(pub Fittings);

impl Command for Refit {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Some(built) = self.0.built_ship(world.resource::<Catalog>()).map(Arc::new) else { return };
        let mut ships = world.query_filtered::<(&mut Hull, &mut Contour, &mut Health), With<Player>>();
        for (mut hull, mut contour, mut health) in ships.iter_mut(world) {
            *health = Health { hull: health.hull / hull.hull * built.hull, ..Health::full(&built) };
            (*contour, hull.0) = (Contour::new(built.outline.clone()), built.clone());
        }
        world.resource_mut::<Hold>().capacity = built.cargo;
        world.insert_resource(Outfit(self.0));
    }
}

/// What each culture thinks of the player.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing(BTreeMap<Id<Culture>, f32>);

impl Section for Standing {}

impl Standing {
    /// From -100 to 100.
    pub fn with(&self, culture: &Id<Culture>) -> f32 {
        self.0.get(culture).map_or(0.0, |standing| standing.clamp(-100.0, 100.0))
    }

    /// Raises or lowers it.
    pub fn change(&mut self, culture: &Id<Culture>, by: f32) {
        self.0.insert(culture.clone(), (self.with(culture) + by).clamp(-100.0, 100.0));
    }

    /// Whether this culture refuses the player its shops, and sets its patrols on them.
    pub fn is_outlawed(&self, culture: &Id<Culture>, content: &Content) -> bool {
        self.with(culture) <= content.tuning.career.outlaw_standing
    }
}
