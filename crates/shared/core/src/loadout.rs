//! What a ship or a rover is fitted with.

use crate::body::Contour;
use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::digest::DigestApp;
use crate::ship::{Health, Hull};
use bevy::prelude::*;
use farhaul_content::Fittings;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Loadout>();
}

/// A hull, a rover and their upgrades. [`refit`] gives an entity one, or changes it.
#[derive(Component, Debug, Deref)]
#[require(CargoHold)]
pub struct Loadout(pub(crate) Fittings);

/// A command that gives an entity these fittings, unless the content has no such hull.
///
/// A ship is rebuilt from them, and keeps its cargo and its share of damage. Anything else, such as a rover, only
/// gets the [`Loadout`], and its [`CargoHold`] keeps its size.
///
/// ```
/// # use bevy::prelude::*;
/// # use farhaul_content::{Fittings, Id};
/// fn make_a_courier(commands: &mut Commands, ship: Entity) {
///     commands.entity(ship).queue(farhaul_core::refit(Fittings::new(Id::new("courier"), Id::new("mule"))));
/// }
/// ```
pub fn refit(fittings: Fittings) -> impl EntityCommand<Out = ()> {
    move |mut entity: EntityWorldMut| {
        let Some(built) = fittings.built_ship(entity.resource::<Catalog>()) else { return };
        entity.insert(Loadout(fittings));
        let Some(old_hull) = entity.get::<Hull>().map(|hull| hull.hull) else { return };
        if let Some(mut health) = entity.get_mut::<Health>() {
            *health = Health { hull: health.hull / old_hull * built.hull, ..Health::full(&built) };
        }
        if let Some(mut hold) = entity.get_mut::<CargoHold>() {
            hold.capacity = built.cargo;
        }
        entity.insert((Contour::new(built.outline.clone()), Hull(Arc::new(built))));
    }
}
