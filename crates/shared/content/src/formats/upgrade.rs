//! Upgrades.

use crate::{Model, Picture, Sale, Weapon};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// A part for the ship or the rover, from upgrades/.
    Upgrade {
        /// Shown to players.
        name: String,
        /// Where it goes. It replaces what is there, and moves with the player to a new hull.
        slot: Slot,
        /// Its picture, about a metre across, in the livery of the ship or rover that it is shown on.
        model: Option<Id<Model>> = None,
        /// Shown in an outfitter's list instead of its model.
        icon: Option<Id<Picture>> = None,
        /// How it is sold; it is not if left out.
        sale: Option<Sale> = None,
        /// What it multiplies, by 0.1 to 10 each.
        changes: BTreeMap<Stat, f32> = BTreeMap::new(),
        /// The gun that it mounts instead of the hull's own.
        weapon: Option<Id<Weapon>> = None,
    } then check_changes
}

impl Kind for Upgrade {
    const FOLDER: &'static str = "upgrades";
    const NOUN: &'static str = "upgrade";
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
    /// Its tray's sides and straps.
    Tray,
    /// The ship's lamp.
    Lamp,
    /// Its tow line.
    Line,
    /// What catches a current.
    Sail,
    /// What grips a well.
    Keel,
    /// What cools its gun.
    Sinks,
    /// What keeps the weather out of its hold.
    Lining,
    /// Its paint.
    Paint,
    /// What makes its decoys.
    Decoy,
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
    /// Its `climb`.
    Climb,
    /// Its `wading`.
    Wading,
    /// Its `mud_speed`.
    Mud,
    /// Its `cushion`.
    Cushion,
    /// Its `winch`.
    Winch,
    /// Its tray's `sides`.
    Sides,
    /// Its tray's `straps`.
    Straps,
    /// The ship's `lamp`.
    Lamp,
    /// Its `line`.
    Line,
    /// Its `sail`.
    Sail,
    /// Its `keel`.
    Keel,
    /// Its `cooling`.
    Cooling,
    /// Its `lining`.
    Lining,
    /// Its `stealth`.
    Stealth,
    /// Its `decoys`.
    Decoys,
}

impl Check for Stat {}
