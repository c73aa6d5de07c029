//! The pilots who fly between stations.

use crate::digest::DigestApp;
use crate::place::Place;
use crate::sim_id::SimId;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Culture, Id, Livery};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Traded>().digest_component::<Trader>();
}

/// A pilot who flies between stations.
#[derive(Component, Clone, Debug)]
pub struct Trader {
    /// Shown to players.
    pub name: String,
    /// Whose colours she flies.
    pub culture: Id<Culture>,
    /// Her ship's colours.
    pub livery: Livery,
    /// How her present call at a station stands.
    pub visit: Visit,
}

/// How a trader's call at a station stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    /// She is walking where the player can see, so her ship must wait.
    pub ashore: bool,
    /// She has been to the market.
    pub traded: bool,
    /// She has walked back aboard, and leaves at once.
    pub over: bool,
}

/// A trader has done her business. It is sent once a visit, whether or not the player was there to see.
#[derive(Message, Clone, Debug)]
pub struct Traded {
    /// Her ship.
    pub trader: SimId,
    /// The station.
    pub place: Arc<Place>,
}
