//! The player's money.

use crate::catalog::Catalog;
use crate::changes::Changes;
use crate::number_text::credits_text;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Wallet>("wallet");
}

/// The player's money.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wallet {
    /// Credits. A purse holds as many as this type does.
    pub credits: u32,
}

impl Section for Wallet {}

/// Pays the player back for something that the content no longer has.
pub(crate) fn refund(world: &mut World, item: &str, credits: u32) {
    let mut wallet = world.resource_mut::<Wallet>();
    let paid = credits.min(u32::MAX - wallet.credits);
    wallet.credits += paid;
    if paid > 0 {
        let credits = credits_text(world.resource::<Catalog>(), paid);
        Changes::note(world, "change.refund", &[("item", &item), ("credits", &credits)]);
    }
}
