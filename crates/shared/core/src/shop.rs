//! What is on offer at the counter that the player stands at. Business is done by [`Order`](crate::Order)s.

use crate::place::Place;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Commodity, Fittings, Id, Mission, Planet, Rover, Ship, Slot, Upgrade};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Counter>().sim_resource::<BoardTerms>();
}

/// The shop that is open, if one is. It is brought up to date each step.
#[derive(Resource, Debug, Default)]
pub struct Counter(pub Option<Wares>);

/// What a shop has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Wares {
    /// Each commodity's prices.
    Market(Vec<Quote>),
    /// Contracts to sign.
    Contracts(Vec<Posting>),
    /// Things to fit.
    Outfitter(Vec<Listing>),
    /// Whatever the settlement with this site has, which is in [`Holdings`](crate::Holdings).
    Settlement(String),
}

/// One commodity at one market. Amounts are credits.
#[derive(Clone, Debug)]
pub struct Quote {
    /// Which.
    pub commodity: Id<Commodity>,
    /// Crates for sale.
    pub stock: u32,
    /// For the next crate bought.
    pub buy: u32,
    /// For the next crate sold.
    pub sell: u32,
    /// The most crates that the player can buy now.
    pub most: u32,
    /// For all of those.
    pub cost_of_most: u32,
    /// For all that the player has.
    pub worth_of_all: u32,
    /// The known market elsewhere that pays most.
    pub best: Option<Lead>,
}

/// Another market's offer. Amounts are credits.
#[derive(Clone, Debug)]
pub struct Lead {
    /// Where.
    pub place: Arc<Place>,
    /// For one crate.
    pub sell: u32,
    /// From buying the most that the player can here, and selling them there.
    pub profit: i64,
}

/// A contract on a board.
#[derive(Clone, Debug)]
pub struct Posting {
    /// The kind of work.
    pub kind: String,
    /// What it asks and pays.
    pub mission: Arc<Mission>,
    /// Units to fly in all.
    pub distance: f32,
    /// Whether any of it is beyond the safety of home.
    pub is_risky: bool,
    /// Why the player cannot sign it.
    pub refusal: Option<String>,
}

/// The terms of each [`Posting`] on the board that is open, in the same order.
#[derive(Resource, Debug, Default)]
pub struct BoardTerms(pub Vec<Terms>);

/// What a contract asks, besides what its [`Posting`] says.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Terms {
    /// What is carried, and how many crates.
    pub load: Option<(Id<Commodity>, u32)>,
    /// The planet, if it ends with a drive.
    pub last_mile: Option<Arc<Planet>>,
    /// The seconds that can be promised, and the credits that keeping to them adds.
    pub promise: Option<(u32, u32)>,
    /// Whether the load goes in a pod on the tow line.
    pub is_towed: bool,
    /// Whether much of its way is off the lanes, in the dark.
    pub is_dark: bool,
}

/// Something that an outfitter does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Service {
    /// Mends as much of the hull as the player can pay for.
    Repair,
    /// Fits an upgrade.
    Upgrade(Id<Upgrade>),
    /// Buys back what is in a slot.
    Remove(Slot),
    /// Exchanges the hull.
    Ship(Id<Ship>),
    /// Exchanges the rover.
    Rover(Id<Rover>),
    /// Buys a hull as a spare.
    SpareShip(Id<Ship>),
    /// Buys a rover as a spare.
    SpareRover(Id<Rover>),
    /// Buys a load, and puts it on the tow line.
    Load(Id<farhaul_content::Load>),
}

/// One line of an outfitter's list.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What it is.
    pub service: Service,
    /// Credits to pay, after any trade-in. Below 0 the player is paid.
    pub cost: i64,
    /// What the player would have afterwards.
    pub fittings: Fittings,
    /// Why the player cannot have it.
    pub refusal: Option<String>,
}
