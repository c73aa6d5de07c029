//! Ships with a name, and the duties that the story gives them.

use crate::{Dialogue, Fighter, Livery, PlaceId, Ship};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};

record! {
    /// A ship with a name, from pilots/. `Summon` brings it into space, and there is only ever one of it.
    Pilot {
        /// Shown over the ship.
        name: String,
        /// Its hull.
        ship: Id<Ship>,
        /// Its colours, if not the hull's own.
        livery: Option<Livery> = None,
        /// Multiplies its hull and shield.
        toughness: f32 [0.05, 100] = 1.0,
        /// Whose side, gun, tactic, bounty and loot it has. With none it never shoots, and pirates shoot at it.
        fighter: Option<Id<Fighter>> = None,
        /// Whether it uses its cruise drive.
        cruises: bool = true,
        /// What it says when it is hailed. With none, it can be hailed only while its duty is `Wait`.
        dialogue: Option<Id<Dialogue>> = None,
    }
}

impl Kind for Pilot {
    const FOLDER: &'static str = "pilots";
    const NOUN: &'static str = "pilot";
}

/// What a pilot does.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Duty {
    /// Stops, and waits to be hailed.
    Wait,
    /// Flies to a place, and docks or lands if it can.
    FlyTo(PlaceId),
    /// Keeps near the player, and docks or lands where they do. If it is armed, it fights pirates.
    Follow,
    /// Keeps near another pilot. If it is armed, it fights the other side; for a pirate, that includes the player.
    Escort(Id<Pilot>),
    /// Keeps to where it is, and fights likewise.
    Guard,
    /// Goes after the player, and shoots if it is armed.
    Attack,
    /// Flies away from the player, without its cruise drive, and stops when they are far behind.
    Flee,
    /// Flies out of sight, and is gone.
    Leave,
    /// Has no engine. The player can tow it, and it docks or lands with them.
    Stranded,
}

impl Check for Duty {
    fn check(&self, at: &At) {
        match self {
            Self::FlyTo(id) => id.check(&at.item(0)),
            Self::Escort(id) => id.check(&at.item(0)),
            _ => {}
        }
    }
}
