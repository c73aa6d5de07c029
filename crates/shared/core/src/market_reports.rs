//! What markets have and pay, for views that show it away from the counter. Asking changes nothing in the game.

use crate::place::Place;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Commodity, Id, PlaceId};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MarketReports>()
        .on_reset(|world| world.insert_resource(MarketReports::default()))
        .sim_message::<AskMarkets>();
}

/// Asks for reports on these places. They are in [`MarketReports`] by the next frame, even while the game is paused.
#[derive(Message, Clone, Debug)]
pub struct AskMarkets(pub Vec<Arc<Place>>);

/// The latest report on each market that has been asked about.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct MarketReports(BTreeMap<PlaceId, MarketReport>);

/// One market, at the time of asking.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MarketReport {
    /// What it deals in.
    pub wares: Vec<Ware>,
    /// Credits that it would pay for all the goods in the player's hold.
    pub offer: u32,
}

/// One commodity in a [`MarketReport`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ware {
    /// Which.
    pub commodity: Id<Commodity>,
    /// Crates for sale.
    pub stock: u32,
    /// Whether it is made there.
    pub is_made: bool,
    /// Whether it is needed there.
    pub is_needed: bool,
}

impl Ware {
    /// One that is neither made nor needed.
    pub fn new(commodity: Id<Commodity>, stock: u32) -> Self {
        Self { commodity, stock, is_made: false, is_needed: false }
    }
}
