//! Which settlement the player is doing business with.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Avatar, Counter, Holdings, Intent, Order, Section, StateApp, Wares, Whereabouts};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Visiting>("visiting");
}

/// The id of its site.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Visiting(pub Option<String>);

impl Section for Visiting {}

/// Nobody drives away in the middle of a visit.
pub(crate) fn keep_attention(
    mut avatars: Query<&mut Intent, With<Avatar>>,
    mut orders: MessageReader<Order>,
    whereabouts: Res<Whereabouts>,
    holdings: Res<Holdings>,
    mut visiting: ResMut<Visiting>,
) {
    let is_ordered = orders.read().filter(|order| **order == Order::Leave).count() > 0;
    let Some(site) = &visiting.0 else { return };
    let is_there = whereabouts.place().and_then(|place| holdings.on(&place.id)?.settlement(site)).is_some();
    if is_ordered || !is_there || avatars.iter_mut().any(|mut intent| intent.take(Action::Back)) {
        visiting.0 = None;
    }
    avatars.iter_mut().for_each(|mut intent| *intent = Intent::default());
}

pub(crate) fn show(visiting: Res<Visiting>, mut counter: ResMut<Counter>) {
    if matches!(counter.0, None | Some(Wares::Settlement(_))) {
        counter.0 = visiting.0.clone().map(Wares::Settlement);
    }
}
