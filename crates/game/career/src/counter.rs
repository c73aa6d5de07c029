//! Which shop is open.

use crate::dialogue::Talking;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Shop};
use farhaul_core::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shopping(pub Option<Shop>);

impl Section for Shopping {}

/// Where the player is doing business.
#[derive(SystemParam)]
pub(crate) struct Customer<'w> {
    shopping: Res<'w, Shopping>,
    whereabouts: Res<'w, Whereabouts>,
    standing: Res<'w, Standing>,
}

impl Customer<'_> {
    /// The place, if this shop is open there.
    pub fn at(&self, shop: Shop) -> Option<&Arc<Place>> {
        self.whereabouts.place().filter(|_| self.shopping.0 == Some(shop))
    }

    /// The player's standing at a place. A planet belongs to nobody.
    pub fn standing_at(&self, place: &Place) -> f32 {
        place.culture().map_or(0.0, |culture| self.standing.with(culture))
    }
}

pub(crate) fn leave(
    mut avatars: Query<&mut Intent, With<Avatar>>,
    mut orders: MessageReader<Order>,
    whereabouts: Res<Whereabouts>,
    mut shopping: ResMut<Shopping>,
) {
    let ordered = orders.read().filter(|order| **order == Order::Leave).count() > 0;
    if shopping.0.is_some()
        && (ordered || whereabouts.place().is_none() || avatars.iter_mut().any(|mut intent| intent.take(Action::Back)))
    {
        shopping.0 = None;
    }
}

/// Nobody walks off or drives away in the middle of a sentence or a sale.
pub(crate) fn keep_attention(
    mut avatars: Query<&mut Intent, With<Avatar>>,
    (shopping, talking): (Res<Shopping>, Res<Talking>),
) {
    if shopping.0.is_some() || talking.is_on() {
        avatars.iter_mut().for_each(|mut intent| *intent = Intent::default());
    }
}

pub(crate) fn clear(mut counter: ResMut<Counter>) {
    counter.0 = None;
}
