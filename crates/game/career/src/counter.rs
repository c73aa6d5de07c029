//! Which shop is open.

use crate::announcer::Announcer;
use crate::dialogue::Talking;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Effect, Shop};
use farhaul_core::{
    Avatar, Catalog, Counter, EffectApp, Intent, Order, Place, Section, Standing, StateApp, Tone, Whereabouts,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Shopping>("shopping")
        .add_effect_handler(|effect| if let Effect::Open(shop) = effect { Some(*shop) } else { None }, open_shop);
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shopping(Option<Shop>);

impl Section for Shopping {}

impl Shopping {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }
}

/// Where the player is doing business.
#[derive(SystemParam)]
pub(crate) struct Customer<'w> {
    shopping: Res<'w, Shopping>,
    whereabouts: Res<'w, Whereabouts>,
    standing: Res<'w, Standing>,
}

impl Customer<'_> {
    /// The shop that is open, and where.
    pub fn shop(&self) -> Option<(Shop, &Arc<Place>)> {
        self.shopping.0.zip(self.whereabouts.place())
    }

    /// The place, if this shop is open there.
    pub fn at(&self, shop: Shop) -> Option<&Arc<Place>> {
        self.whereabouts.place().filter(|_| self.shopping.0 == Some(shop))
    }

    /// The player's standing at a place. A planet belongs to nobody.
    pub fn standing_at(&self, place: &Place) -> f32 {
        place.culture().map_or(0.0, |culture| self.standing.with(culture))
    }
}

/// An outlaw may still read the board, which is the way back into favour.
fn open_shop(
    In(shop): In<Shop>,
    catalog: Res<Catalog>,
    whereabouts: Res<Whereabouts>,
    standing: Res<Standing>,
    mut shopping: ResMut<Shopping>,
    mut announcer: Announcer,
) {
    let culture = whereabouts.place().and_then(|place| place.culture());
    if shop != Shop::Contracts && culture.is_some_and(|culture| standing.is_outlawed(culture, &catalog)) {
        announcer.announce(Tone::Danger, "notice.refused", &[]);
    } else {
        shopping.0 = Some(shop);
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
    shopping: Res<Shopping>,
    talking: Res<Talking>,
) {
    if shopping.is_on() || talking.is_on() {
        avatars.iter_mut().for_each(|mut intent| *intent = Intent::default());
    }
}

pub(crate) fn clear(mut counter: ResMut<Counter>) {
    counter.0 = None;
}
