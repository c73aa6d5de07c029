//! Puts the places that were chosen for a mission in place of the names that its file calls them by.

use crate::formats::place::AnyPlace;
use crate::{Mission, PlaceId, Placeholder};
use farhaul_loader::{Id, Renames, parse_ron, to_ron};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a [`PlaceChoice`](crate::PlaceChoice) came to.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct ChosenPlace {
    /// The place's own id.
    pub id: PlaceId,
    /// Shown to players.
    pub name: String,
}

impl ChosenPlace {
    /// The place with this id and name.
    pub fn new(id: PlaceId, name: String) -> Self {
        Self { id, name }
    }
}

impl Mission {
    /// Those of these choices that it may mention.
    pub fn choices_among<'c>(&self, all: &'c BTreeMap<String, ChosenPlace>) -> Vec<(&'c String, &'c ChosenPlace)> {
        let text = if all.is_empty() { String::new() } else { to_ron(self) };
        all.iter().filter(|(id, _)| text.contains(&to_ron(id)) || text.contains(&format!("{{{id}}}"))).collect()
    }

    /// This mission as it is played: it goes to these places, and its text has their names and its own time.
    pub fn bound(&self, own: &Id<Self>, places: &BTreeMap<String, ChosenPlace>) -> Self {
        // Reading it back with the choices as renames reaches every id of a place, so none can be forgotten.
        let renames = Renames::default().with::<AnyPlace>(places.iter().map(|(id, place)| (&**id, place.id.as_str())));
        let renamed = (!places.is_empty()).then(|| renames.follow(|| parse_ron("", &to_ron(self)).ok())).flatten();
        let mut mission: Self = renamed.unwrap_or_else(|| self.clone());
        for text in mission.texts_mut().filter(|text| text.contains('{')) {
            *text = Placeholder::fill(text, |placeholder| match placeholder {
                Placeholder::Name(id) => Some(places.get(id)?.name.clone()),
                Placeholder::Time(None) => Some(format!("{{time:{own}}}")),
                _ => None,
            });
        }
        mission
    }
}
