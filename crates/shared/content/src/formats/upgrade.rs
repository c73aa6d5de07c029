//! Upgrades, and the ship and rover that they add up to.

use crate::check::{At, Check};
use crate::record::record;
use crate::{Content, Culture, Id, Rover, Ship, Weapon};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// How outfitters sell something.
    Sale {
        /// Credits.
        price: u32 [0, 100000000],
        /// A line for the shop.
        about: String = String::new(),
        /// The only culture that sells it; all do if left out.
        culture: Option<Id<Culture>> = None,
        /// The standing with the seller that it needs.
        standing: f32 [-100, 100] = -100.0,
    }
}

record! {
    /// A part for the ship or the rover, from upgrades/.
    Upgrade {
        /// Shown to players.
        name: String,
        /// Where it goes. It replaces what is there, and moves with the player to a new hull.
        slot: Slot,
        /// How it is sold; it is not if left out.
        sale: Option<Sale> = None,
        /// What it multiplies, by 0.1 to 10 each.
        changes: BTreeMap<Stat, f32> = BTreeMap::new(),
        /// The gun that it mounts instead of the hull's own.
        weapon: Option<Id<Weapon>> = None,
    } then check_changes
}

impl Upgrade {
    fn check_changes(&self, at: &At) {
        self.changes.values().for_each(|factor| at.field("changes").bound(factor, 0.1, 10.0));
    }
}

/// A place for one upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Slot {
    /// The ship's engine.
    Engine,
    /// Its gun.
    Gun,
    /// Its shield and plating.
    Armour,
    /// Its hold.
    Hold,
    /// Its scoop and sensors.
    Gear,
    /// The rover's motor.
    Motor,
    /// Its wheels and springs.
    Wheels,
}

impl Check for Slot {}

/// Something about the ship or the rover that an upgrade can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Stat {
    /// The ship's `max_velocity`.
    Speed,
    /// Its `max_thrust`.
    Thrust,
    /// Its `turn_rate`.
    Turn,
    /// Its `cruise_factor`.
    Cruise,
    /// Its `hull`.
    Hull,
    /// Its `shield`.
    Shield,
    /// Its `cargo`.
    Cargo,
    /// Its `scoop`.
    Scoop,
    /// Its `sensors`.
    Sensors,
    /// The rover's `top_speed`.
    RoverSpeed,
    /// Its `acceleration`.
    Pull,
    /// Its `grip`.
    Grip,
    /// Its `jump`.
    Jump,
    /// Its `boost_time`.
    Boost,
    /// Its `heat_time`.
    Heat,
}

impl Check for Stat {}

/// A hull and a rover, and the upgrades fitted to them.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Fittings {
    /// The hull.
    pub ship: Id<Ship>,
    /// The rover.
    pub rover: Id<Rover>,
    /// What is in each slot.
    pub upgrades: BTreeMap<Slot, Id<Upgrade>>,
}

impl Fittings {
    /// With no upgrades.
    pub fn new(ship: Id<Ship>, rover: Id<Rover>) -> Self {
        Self { ship, rover, upgrades: BTreeMap::new() }
    }

    fn fitted<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Upgrade> {
        self.upgrades.values().filter_map(|id| content.get(id)).map(|upgrade| &**upgrade)
    }

    /// Multiplies a value by every upgrade's change to it, within the range that a file could give it.
    fn scale(&self, content: &Content, stat: Stat, value: &mut f32, lowest: f32, highest: f32) {
        let factor: f32 = self.fitted(content).filter_map(|upgrade| upgrade.changes.get(&stat)).product();
        *value = (*value * factor).clamp(lowest, highest);
    }

    /// The hull with its upgrades.
    pub fn built_ship(&self, content: &Content) -> Option<Ship> {
        let mut ship = Ship::clone(content.get(&self.ship)?);
        let (mut cargo, flight) = (ship.cargo as f32, &mut ship.flight);
        self.scale(content, Stat::Speed, &mut flight.max_velocity, 0.001, 200.0);
        self.scale(content, Stat::Thrust, &mut flight.max_thrust, 1e-6, 100.0);
        self.scale(content, Stat::Turn, &mut flight.turn_rate, 1e-4, 0.25);
        self.scale(content, Stat::Cruise, &mut flight.cruise_factor, 1.0, 20.0);
        self.scale(content, Stat::Hull, &mut ship.hull, 1.0, 1e5);
        self.scale(content, Stat::Shield, &mut ship.shield, 0.0, 1e5);
        self.scale(content, Stat::Cargo, &mut cargo, 0.0, 1e4);
        self.scale(content, Stat::Scoop, &mut ship.scoop, 0.0, 10.0);
        self.scale(content, Stat::Sensors, &mut ship.sensors, 0.1, 5.0);
        ship.cargo = cargo.round() as u32;
        ship.weapon = self.fitted(content).find_map(|upgrade| upgrade.weapon.clone()).or(ship.weapon);
        Some(ship)
    }

    /// The rover with its upgrades.
    pub fn built_rover(&self, content: &Content) -> Option<Rover> {
        let mut rover = Rover::clone(content.get(&self.rover)?);
        self.scale(content, Stat::RoverSpeed, &mut rover.top_speed, 2.0, 60.0);
        self.scale(content, Stat::Pull, &mut rover.acceleration, 4.0, 60.0);
        self.scale(content, Stat::Grip, &mut rover.grip, 4.0, 100.0);
        self.scale(content, Stat::Jump, &mut rover.jump, 0.0, 20.0);
        self.scale(content, Stat::Boost, &mut rover.boost_time, 0.1, 60.0);
        self.scale(content, Stat::Heat, &mut rover.heat_time, 0.1, 600.0);
        Some(rover)
    }

    /// The list price of the hull and every upgrade, in credits.
    pub fn worth(&self, content: &Content) -> u32 {
        let hull = content.get(&self.ship).and_then(|ship| ship.sale.as_ref());
        self.fitted(content).filter_map(|upgrade| upgrade.sale.as_ref()).chain(hull).map(|sale| sale.price).sum()
    }
}
