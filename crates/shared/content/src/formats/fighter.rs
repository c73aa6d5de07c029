//! Pirates and patrols.

use crate::{Commodity, Livery, Ship, Span, Weapon};
use farhaul_loader::{Check, Id, Kind, record};
use serde::{Deserialize, Serialize};

record! {
    /// An armed pilot, from fighters/.
    Fighter {
        /// Shown over the ship.
        name: String,
        /// Whose side it is on.
        side: Side = Side::Pirate,
        /// Its hull.
        ship: Id<Ship>,
        /// Its gun, if not the hull's own.
        weapon: Option<Id<Weapon>> = None,
        /// Its colours, if not the hull's own. A patrol wears its culture's.
        livery: Option<Livery> = None,
        /// How it fights.
        tactic: Tactic,
        /// Multiplies its hull and shield.
        toughness: f32 [0.05, 20] = 1.0,
        /// Multiplies the damage that it does.
        damage: f32 [0, 20] = 0.5,
        /// It runs when its hull is below this share. A mission's foes never do.
        nerve: f32 [0, 1] = 0.0,
        /// The danger at which it roams: 0 at the edge of home, and 1 more for each `danger_step` beyond.
        danger: Span [0, 1000] = Span(0.0, 1000.0),
        /// How many copies go in the bag that encounters are drawn from; 0 for missions only.
        copies: u32 [0, 20] = 1,
        /// How many roam together.
        pack: Span [1, 6] = Span(1.0, 1.0),
        /// Credits for destroying it.
        bounty: u32 [0, 1000000] = 0,
        /// The crates that it spills, one for each entry.
        loot: Vec<Id<Commodity>> [0, 16] = Vec::new(),
        /// What it says on sighting the player. It picks one.
        hails: Vec<String> = Vec::new(),
    }
}

impl Kind for Fighter {
    const FOLDER: &'static str = "fighters";
    const NOUN: &'static str = "fighter";
}

/// Whose side a fighter is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Side {
    /// Attacks the player, until given cargo.
    Pirate,
    /// Attacks pirates, and a player whom its culture has outlawed.
    Patrol,
}

impl Check for Side {}

/// How a fighter fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Tactic {
    /// Closes in, and stays close.
    Chase,
    /// Makes a fast pass, breaks away, and comes round again.
    Joust,
    /// Keeps to the end of its gun's range, and backs off when approached.
    Snipe,
}

impl Check for Tactic {}
