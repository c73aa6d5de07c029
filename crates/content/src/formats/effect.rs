//! Changes that missions, dialogue and sites make to the game.

use crate::check::{At, Check};
use crate::{Character, Commodity, Content, Culture, Dialogue, Id, Mission, PlaceId, Site, Upgrade};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A change to the game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Effect {
    /// Sets a flag.
    Set(String),
    /// Clears a flag.
    Clear(String),
    /// Gives the player credits.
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
    /// Begins a mission.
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

    /// Every flag that an effect sets.
    pub(crate) fn flags_in(content: &Content) -> BTreeSet<String> {
        let nodes = content.all::<Dialogue>().flat_map(|(_, dialogue)| &dialogue.nodes);
        let spoken = nodes.flat_map(|node| node.replies.iter().flat_map(|reply| &reply.effects).chain(&node.effects));
        let earned = content.all::<Mission>().flat_map(|(_, mission)| {
            let staged = mission.stages.iter().flat_map(|stage| stage.begin.iter().chain(&stage.effects));
            staged.chain(mission.skip.iter().flatten())
        });
        let found = content.all::<Site>().flat_map(|(_, site)| &site.effects);
        let flag = |effect: &Self| if let Self::Set(flag) = effect { Some(flag.clone()) } else { None };
        spoken.chain(earned).chain(found).filter_map(flag).collect()
    }
}

impl Check for Effect {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        match self {
            Self::Give(id, crates) | Self::Take(id, crates) => {
                id.check(&first);
                second.bound(crates, 0.0, 10_000.0);
            }
            Self::Fit(id) => id.check(&first),
            Self::Standing(id, _) => id.check(&first),
            Self::Chart(id) => id.check(&first),
            Self::Start(id) => id.check(&first),
            Self::Radio(id, _) => id.check(&first),
            Self::Call(id, dialogue) => {
                id.check(&first);
                dialogue.check(&second);
            }
            Self::ChartNearby(reach) => at.number("reach", reach, 0.0, 36_000.0),
            _ => {}
        }
    }
}
