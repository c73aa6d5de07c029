//! Stations that have changed hands.

use crate::catalog::Catalog;
use crate::changing_places::ChangingPlaces;
use crate::chart::{Chart, Course};
use crate::docking::Parked;
use crate::effects::EffectApp;
use crate::landmark::Landmark;
use crate::locating::find_place;
use crate::notice::{Notice, Tone};
use crate::place::{Place, PlaceKind};
use crate::state::{Section, StateApp};
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Culture, Effect, Id, PlaceId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// It must be added after the sections that put places back.
pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Owners>().save_section("owners", SavedOwners::take, SavedOwners::put).add_effect_handler(
        |effect| if let Effect::Owner(place, owner) = effect { Some((place.clone(), owner.clone())) } else { None },
        change_owner,
    );
}

/// Who built each station that has changed hands. Its [`Place`] has its present owner.
#[derive(Resource, Debug, Default)]
pub struct Owners(BTreeMap<PlaceId, Handover>);

#[derive(Debug)]
struct Handover {
    builder: Id<Culture>,
    owner: Id<Culture>,
}

impl Owners {
    /// Whose plan a station's walls follow.
    pub fn builder_of<'a>(&'a self, station: &'a Place) -> Option<&'a Id<Culture>> {
        self.0.get(&station.id).map(|handover| &handover.builder).or(station.culture())
    }

    /// The place as it was before any change of hands.
    pub(crate) fn as_built(&self, place: &Place) -> Place {
        self.builder_of(place).map_or_else(|| place.clone(), |builder| owned_by(place, builder))
    }
}

fn owned_by(station: &Place, owner: &Id<Culture>) -> Place {
    let mut place = station.clone();
    if let PlaceKind::Station(culture, _) = &mut place.kind {
        culture.clone_from(owner);
    }
    place
}

fn change_owner(In((id, owner)): In<(PlaceId, Id<Culture>)>, world: &mut World) {
    let catalog = world.resource::<Catalog>().clone();
    let (Some(station), Some(culture)) = (hand_over(world, &id, &owner), catalog.get(&owner)) else { return };
    // The map is what keeps a generated station as it is when the player is far away.
    if station.generated {
        world.resource_mut::<Chart>().mark(&station);
    }
    if world.resource::<Chart>().find(&station.id).is_some() {
        let words = catalog.say("notice.new_owner", &[("place", &station.name), ("culture", &culture.name)]);
        world.write_message(Notice(Tone::Info, words));
    }
}

/// Returns the station, if that has changed it.
fn hand_over(world: &mut World, id: &PlaceId, owner: &Id<Culture>) -> Option<Arc<Place>> {
    world.resource::<Catalog>().get(owner)?;
    let old = find_place(world, id).filter(|place| place.culture() != Some(owner))?;
    let builder = world.resource::<Owners>().builder_of(&old)?.clone();
    world.resource_mut::<Owners>().0.insert(old.id.clone(), Handover { builder, owner: owner.clone() });
    let new = Arc::new(owned_by(&old, owner));
    let replace = |place: &mut Arc<Place>| {
        if place.id == new.id {
            place.clone_from(&new);
        }
    };
    world.query::<&mut Landmark>().iter_mut(world).filter(|it| it.id == new.id).for_each(|mut it| replace(&mut it.0));
    world.query::<&mut Parked>().iter_mut(world).for_each(|mut parked| replace(&mut parked.0));
    world.resource_mut::<Chart>().places_mut().for_each(replace);
    world.resource_mut::<ChangingPlaces>().places_mut().for_each(replace);
    world.resource_mut::<Course>().target.iter_mut().for_each(replace);
    let Whereabouts { inside, last_port } = world.resource_mut::<Whereabouts>().into_inner();
    inside.iter_mut().chain(last_port).for_each(replace);
    Some(new)
}

/// A station goes back to its builder if a mod takes its owner away.
#[derive(Serialize, Deserialize)]
struct SavedOwners(BTreeMap<PlaceId, Id<Culture>>);

impl Section for SavedOwners {}

impl SavedOwners {
    fn take(world: &mut World) -> Self {
        let changed = world.resource::<Owners>().0.iter().filter(|(_, it)| it.owner != it.builder);
        Self(changed.map(|(id, handover)| (id.clone(), handover.owner.clone())).collect())
    }

    fn put(world: &mut World, saved: Self) {
        saved.0.iter().for_each(|(id, owner)| _ = hand_over(world, id, owner));
    }
}
