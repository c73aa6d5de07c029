//! Questions that missions, dialogue and sites ask about the game.

use crate::{Action, Commodity, Culture, Mission, PlaceId};
use farhaul_loader::Id;
use serde::{Deserialize, Serialize};

/// Something that is true or false of the game now.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Condition {
    /// Always true.
    Always,
    /// The opposite.
    Not(Box<Condition>),
    /// Every one is true.
    All(Vec<Condition>),
    /// At least one is true.
    Any(Vec<Condition>),
    /// An effect has set this flag.
    Flag(String),
    /// The player has at least this many credits.
    Credits(u32),
    /// The hold has at least this many crates.
    Carrying(Id<Commodity>, u32),
    /// The hold has room for this many crates.
    Room(u32),
    /// The hold has something to sell.
    HasGoods,
    /// The hull is damaged.
    Damaged,
    /// The player's standing with a culture is at least this, from -100 to 100.
    Standing(Id<Culture>, i32),
    /// The hull and its upgrades are worth at least this many credits.
    ShipWorth(u32),
    /// The player is flying.
    InSpace,
    /// The player is docked or landed here.
    At(PlaceId),
    /// The mission is at the stage with this id.
    Stage(Id<Mission>, String),
    /// The mission is finished.
    Done(Id<Mission>),
    /// The mission has not begun, and the scene has every place that it goes to.
    Available(Id<Mission>),
    /// In a stage: the player is docked or landed at its place, or near it if it has no dock.
    Arrived,
    /// In a stage: the player has just used its site or wreck, or spoken to its person.
    Used,
    /// In a stage: all of its foes are destroyed.
    Cleared,
    /// In a stage: the player has done this so many times since it began.
    Did(Deed, u32),
}

/// Something that a stage can count.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Deed {
    /// Held an action for a step.
    Hold(Action),
    /// Scooped up a crate of this in space, other than one that the player dropped.
    Scoop(Id<Commodity>),
    /// Bought a crate.
    Buy,
    /// Sold a crate.
    Sell,
    /// Bought an upgrade, a hull or a rover.
    Refit,
    /// Finished a contract.
    Contract,
    /// Destroyed a pirate.
    Victory,
}

impl Condition {
    /// Itself, and every condition inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Not(inner) => std::slice::from_ref(&**inner),
            Self::All(inner) | Self::Any(inner) => inner,
            _ => &[],
        };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }
}
