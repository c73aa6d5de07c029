//! The tuning of building, villages and the company.

use crate::{Derelict, Fighter, Model};
use farhaul_loader::{Id, record};

record! {
    /// What the player builds, grows and runs.
    HoldingsTuning with defaults {
        /// The share of its materials and its price that taking a structure down returns. A plan returns them all.
        salvage: f32 [0, 1] = 0.75,
        /// What marks a plan.
        stakes: Id<Model> = Id::new("plan_stakes"),
        /// Crates that a mine keeps before it stops.
        mine_heap: u32 [1, 10000] = 24,
        /// Crates that a store holds.
        store_room: u32 [1, 100000] = 300,
        /// Multiplies a commodity's price where a village makes it.
        village_price: f32 [0.1, 1] = 0.45,
        /// Units from a lit beacon within which a place is on the lanes.
        lane_range: f32 [1000, 60000] = 12000.0,
        /// Multiplies the depth of a market that is so near to a beacon that the player towed there.
        lane_depth: f32 [1, 10] = 1.6,
        /// Units that such a beacon must be from any other.
        beacon_gap: f32 [0, 60000] = 8000.0,
        /// Seconds that a hauler spends in each port.
        port_seconds: f32 [1, 3600] = 50.0,
        /// The chance that one breaks down on a flight that is all dark.
        mishap_chance: f32 [0, 1] = 0.12,
        /// The buoy that they then put out. Its `dialogue` should offer a `Rescue`.
        buoy: Id<Derelict> = Id::new("mayday_buoy"),
        /// Who is waiting there.
        vulture: Option<Id<Fighter>> = None,
        /// Credits to send a tug instead.
        tug_fee: u32 [0, 1000000] = 1500,
        /// Seconds that it takes.
        tug_seconds: f32 [0, 36000] = 300.0,
    }
}
