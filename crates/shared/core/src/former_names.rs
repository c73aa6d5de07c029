//! Saves what things are called, as once a mod has taken one away nothing else knows.

use crate::{Catalog, Changes, Chart, Hold, Outfit, Progress, Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Id, Kind, PlaceId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// It must be added before any section that asks for a name.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<FormerNames>().on_reset(|world| world.insert_resource(FormerNames::default())).save_section(
        "names",
        FormerNames::take,
        World::insert_resource,
    );
}

/// By `folder/id`, or for a place by its id alone.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct FormerNames(BTreeMap<String, String>);

impl Section for FormerNames {}

fn key<T: Kind>(id: &Id<T>) -> String {
    format!("{}/{id}", T::FOLDER)
}

impl FormerNames {
    /// Those of things that have already gone are kept.
    fn take(world: &mut World) -> Self {
        let (content, outfit) = (world.resource::<Catalog>(), world.resource::<Outfit>());
        let progress = world.resource::<Progress>();
        let mut names = world.resource::<Self>().clone();
        names.add(content, [&outfit.ship], |ship| &ship.name);
        names.add(content, [&outfit.rover], |rover| &rover.name);
        names.add(content, outfit.upgrades.values(), |upgrade| &upgrade.name);
        names.add(content, world.resource::<Hold>().iter().map(|(id, _)| id), |commodity| &commodity.name);
        names.add(content, progress.stages.keys().chain(&progress.done), |mission| &mission.title);
        let authored = world.resource::<Chart>().places().filter(|place| !place.generated);
        names.0.extend(authored.map(|place| (place.id.to_string(), place.name.clone())));
        names
    }

    fn add<'a, T: Kind>(
        &mut self,
        content: &Catalog,
        ids: impl IntoIterator<Item = &'a Id<T>>,
        name: fn(&T) -> &String,
    ) {
        self.0.extend(ids.into_iter().filter_map(|id| Some((key(id), name(content.get(id)?).clone()))));
    }

    pub fn of_place(&self, id: &PlaceId) -> String {
        // A place that has gone may have been given a longer id.
        let bare = id.as_str().trim_end_matches(crate::layout::GONE);
        self.0.get(bare).map_or(bare, String::as_str).to_owned()
    }
}

impl Changes {
    /// What the save called something that the player had, or else its id.
    pub fn former_name<T: Kind>(world: &World, id: &Id<T>) -> String {
        world.resource::<FormerNames>().0.get(&key(id)).cloned().unwrap_or_else(|| id.to_string())
    }
}
