//! The ship and the rover that a hull and its upgrades add up to.

use crate::{Content, Rover, Ship, Slot, Stat, Upgrade, Weapon};
use farhaul_loader::Id;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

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

    /// The hull with its upgrades. The limits are those of the fields.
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
        self.scale(content, Stat::Lamp, &mut ship.lamp, 0.1, 5.0);
        self.scale(content, Stat::Line, &mut ship.line, 0.1, 10.0);
        self.scale(content, Stat::Sail, &mut ship.sail, 0.1, 3.0);
        self.scale(content, Stat::Keel, &mut ship.keel, 0.1, 10.0);
        self.scale(content, Stat::Cooling, &mut ship.cooling, 0.1, 10.0);
        self.scale(content, Stat::Lining, &mut ship.lining, 0.1, 10.0);
        self.scale(content, Stat::Stealth, &mut ship.stealth, 0.1, 10.0);
        self.scale(content, Stat::Decoys, &mut ship.decoys, 0.1, 10.0);
        ship.cargo = cargo.round() as u32;
        ship.weapon = self.fitted(content).find_map(|upgrade| upgrade.weapon.clone()).or(ship.weapon);
        Some(ship)
    }

    /// The rover with its upgrades. The limits are those of the fields.
    pub fn built_rover(&self, content: &Content) -> Option<Rover> {
        let mut rover = Rover::clone(content.get(&self.rover)?);
        self.scale(content, Stat::RoverSpeed, &mut rover.top_speed, 2.0, 60.0);
        self.scale(content, Stat::Pull, &mut rover.acceleration, 4.0, 60.0);
        self.scale(content, Stat::Grip, &mut rover.grip, 4.0, 100.0);
        self.scale(content, Stat::Jump, &mut rover.jump, 0.0, 20.0);
        self.scale(content, Stat::Boost, &mut rover.boost_time, 0.1, 60.0);
        self.scale(content, Stat::Heat, &mut rover.heat_time, 0.1, 600.0);
        self.scale(content, Stat::Climb, &mut rover.climb, 0.75, 4.0);
        self.scale(content, Stat::Wading, &mut rover.wading, 0.5, 5.0);
        self.scale(content, Stat::Mud, &mut rover.mud_speed, 0.1, 1.0);
        self.scale(content, Stat::Cushion, &mut rover.cushion, 0.3, 5.0);
        self.scale(content, Stat::Winch, &mut rover.winch, 5.0, 60.0);
        self.scale(content, Stat::Straps, &mut rover.tray.straps, 5.0, 100.0);
        let mut sides = rover.tray.sides as f32;
        self.scale(content, Stat::Sides, &mut sides, 1.0, 4.0);
        rover.tray.sides = sides.round() as u32;
        Some(rover)
    }

    /// The list price of the hull and every upgrade, in credits.
    pub fn worth(&self, content: &Content) -> u32 {
        let hull = content.get(&self.ship).and_then(|ship| ship.sale.as_ref());
        self.fitted(content).filter_map(|upgrade| upgrade.sale.as_ref()).chain(hull).map(|sale| sale.price).sum()
    }
}

impl Ship {
    /// Its own gun, or the default one.
    pub fn gun<'a>(&self, content: &'a Content) -> Option<&'a Arc<Weapon>> {
        content.get(self.weapon.as_ref().unwrap_or(&content.tuning.defaults.weapon))
    }
}
