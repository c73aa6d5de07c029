//! Changes that missions, dialogue and sites make to the game.

use crate::check::{At, Check};
use crate::doubts;
use crate::{Character, Commodity, Culture, Dialogue, Id, Mission, PlaceId, Site, Upgrade};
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

impl Effect {
    /// Whether any content sets this flag. A broken file might, so then it is given the benefit of the doubt.
    pub(crate) fn might_set(flag: &str, at: &At) -> bool {
        at.content().flags().contains(flag)
            || !(at.all_sound::<Mission>() && at.all_sound::<Dialogue>() && at.all_sound::<Site>())
    }
}

impl Check for Effect {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        match self {
            Self::Give(id, crates) | Self::Take(id, crates) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
                if matches!(self, Self::Give(..)) {
                    doubts::never_taken(id, &first);
                }
            }
            Self::Fit(id) => id.check(&first),
            Self::Standing(id, _) => id.check(&first),
            Self::Chart(id) => id.check(&first),
            Self::Clear(flag) => doubts::unset_flag(flag, &first),
            Self::Start(id) => {
                id.check(&first);
                doubts::second_start(id, at);
            }
            Self::Radio(id, words) => {
                id.check(&first);
                words.check(&second);
            }
            Self::Banner(heading, line) => {
                heading.check(&first);
                line.check(&second);
            }
            Self::Call(id, dialogue) => {
                id.check(&first);
                dialogue.check(&second);
            }
            Self::ChartNearby(reach) => at.number("reach", reach, 0.0, 36_000.0),
            _ => {}
        }
    }
}
