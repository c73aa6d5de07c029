//! Ids that name no place.

use crate::formats::place::AnyPlace;
use crate::{PlaceId, Placement, Planet, Scene, Station};
use farhaul_loader::{At, Catalog, Named, Summary};
use std::collections::BTreeSet;

/// Every id by which some scene knows a place, or did before a mod replaced it.
struct Tags(BTreeSet<String>);

impl Summary for Tags {
    fn of(catalog: &Catalog) -> Self {
        let places = catalog.all::<Scene>().flat_map(|(_, scene)| &scene.places);
        Self(places.filter_map(Placement::place_id).chain(catalog.former_parts::<Scene>()).map(String::from).collect())
    }
}

impl Named for AnyPlace {
    fn check_id(id: &PlaceId, at: &At) {
        let (catalog, name) = (at.catalog(), id.as_str());
        let is_port = catalog.get(&id.cast::<Station>()).is_some() || catalog.get(&id.cast::<Planet>()).is_some();
        if is_port || at.is_broken::<Station>(name) || at.is_broken::<Planet>(name) || !at.all_sound::<Scene>() {
            return;
        }
        let tags = catalog.summary::<Tags>();
        if !tags.0.contains(name) {
            let ports = catalog.ids::<Station>().chain(catalog.ids::<Planet>());
            at.unknown("place", name, ports.chain(tags.0.iter().map(String::as_str)));
        }
    }
}
