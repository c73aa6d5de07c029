//! Changes that missions, dialogue and sites make to the game.

use crate::{Character, Commodity, Culture, Dialogue, Mission, PlaceId, Upgrade};
use farhaul_loader::Id;
use serde::{Deserialize, Serialize};

/// A change to the game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Effect {
    /// Sets a flag.
    Set(String),
    /// Clears a flag.
    Clear(String),
    /// Gives the player credits, up to the 4,294,967,295 that a purse holds.
    Pay(u32),
    /// Takes credits, down to none.
    Charge(u32),
    /// Puts crates in the hold: goods as far as they fit, and sealed cargo whether or not it does.
    Give(Id<Commodity>, u32),
    /// Takes crates from the hold.
    Take(Id<Commodity>, u32),
    /// Mends the hull.
    Repair,
    /// Fits an upgrade, and refunds the one that it replaces.
    Fit(Id<Upgrade>),
    /// Raises or lowers the player's standing with a culture.
    Standing(Id<Culture>, i32),
    /// Marks one of the scene's places on the map.
    Chart(PlaceId),
    /// Marks every place within this many units on the map.
    ChartNearby(f32),
    /// Begins a mission, unless it is under way or finished.
    Start(Id<Mission>),
    /// Opens a shop of the place that the player is at.
    Open(Shop),
    /// A character says this over the radio, while play goes on. The journal keeps it.
    Radio(Id<Character>, String),
    /// A character starts a conversation, wherever the player is.
    Call(Id<Character>, Id<Dialogue>),
    /// Shows a heading and a line under it, across the screen.
    Banner(String, String),
}

/// A counter to do business at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Shop {
    /// Buys and sells commodities.
    Market,
    /// Offers contracts.
    Contracts,
    /// Repairs, and sells upgrades, hulls and rovers.
    Outfitter,
}
