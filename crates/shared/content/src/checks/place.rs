//! Ids that name no place, or the wrong kind.

use super::story::is_story_sound;
use crate::formats::place::AnyPlace;
use crate::story_names::StoryNames;
use crate::{Mission, PlaceId, Placement, Planet, Scene, Station, Subject};
use farhaul_loader::{At, Catalog, Check, Named, Summary};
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
        if is_port(id, catalog)
            || at.is_broken::<Station>(name)
            || at.is_broken::<Planet>(name)
            || !at.all_sound::<Scene>()
        {
            return;
        }
        let (tags, story) = (catalog.summary::<Tags>(), catalog.summary::<StoryNames>());
        if !tags.0.contains(name) && !story.makes_place(name) && is_story_sound(at) {
            let ports = catalog.ids::<Station>().chain(catalog.ids::<Planet>());
            let others = tags.0.iter().chain(story.choices.keys()).chain(&story.wrecks).map(String::as_str);
            at.unknown("place", name, ports.chain(others));
        }
    }
}

/// Whether a place may have this id.
pub(super) fn is_place(name: &str, at: &At) -> bool {
    is_in_a_file(name, at) || at.catalog().summary::<StoryNames>().makes_place(name)
}

fn is_in_a_file(name: &str, at: &At) -> bool {
    is_port(&PlaceId::new(name), at.catalog()) || at.catalog().summary::<Tags>().0.contains(name)
}

fn is_port(id: &PlaceId, catalog: &Catalog) -> bool {
    catalog.get(&id.cast::<Station>()).is_some() || catalog.get(&id.cast::<Planet>()).is_some()
}

/// For the id of a place that the story chooses or makes.
pub(super) fn expect_unused_id(name: &str, at: &At) {
    if name.is_empty() || is_in_a_file(name, at) {
        at.advise(format!("`{name}` cannot name a new place"), "use an id that no station, planet or scene's tag has");
    }
}

/// What kind of place it is, if it is a station, a planet or a chosen one.
pub(super) fn subject_of(id: &PlaceId, at: &At) -> Option<Subject> {
    let catalog = at.catalog();
    let station = catalog.get(&id.cast::<Station>()).map(|_| Subject::Station);
    let planet = || catalog.get(&id.cast::<Planet>()).map(|_| Subject::Planet);
    // Another mission may use the same id for something else.
    let own = || catalog.get(&at.own_id::<Mission>()?)?.choose.iter().find(|it| it.id == id.as_str()).map(|it| it.kind);
    let chosen = || Some(catalog.summary::<StoryNames>().choices.get(id.as_str())?.kind);
    station.or_else(planet).or_else(own).or_else(chosen)
}

pub(super) fn expect_subject(id: &PlaceId, wanted: &[Subject], at: &At) {
    let faults = at.faults();
    id.check(at);
    if at.faults() == faults
        && is_story_sound(at)
        && subject_of(id, at).is_none_or(|subject| !wanted.contains(&subject))
    {
        let kinds: Vec<_> = wanted.iter().map(|subject| format!("{subject:?}").to_lowercase()).collect();
        at.warn(format!("this does nothing, as `{id}` is not a {}", kinds.join(" or a ")), "name another place");
    }
}
