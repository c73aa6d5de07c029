//! Lets stored ids follow what mods have renamed.
//!
//! It acts as each [`Id`] is read, so it reaches every id of every plugin's data, and none can be forgotten.

use crate::catalog::folder_of;
use crate::id::AnyPlace;
use crate::{Content, Id, Kind, PlaceId, Planet, Scene, Station};
use std::any::type_name;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Stands for a folder in the keys of places, which have none of their own.
const PLACES: &str = "places";

thread_local! {
    /// By `folder/id`. It is empty except inside [`Content::following_renames`].
    static IN_FORCE: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

/// The id that a name stands for, as it is read.
pub(crate) fn follow<T>(name: &str) -> Id<T> {
    IN_FORCE.with_borrow(|renamed| {
        let folder = || if type_name::<T>() == type_name::<AnyPlace>() { Some(PLACES) } else { folder_of::<T>() };
        let new = (!renamed.is_empty()).then(|| renamed.get(&format!("{}/{name}", folder()?))).flatten();
        Id::new(new.map_or(name, String::as_str))
    })
}

/// Ends the renames however the reading ends.
struct InForce;

impl Drop for InForce {
    fn drop(&mut self) {
        IN_FORCE.take();
    }
}

impl Content {
    /// What the `renamed` of some mod.ron calls an old `id` now, or an old `id#part` of a thing that is there.
    pub fn new_name<T: Kind>(&self, old: &str) -> Option<&str> {
        self.renamed.get(&format!("{}/{old}", T::FOLDER)).map(String::as_str)
    }

    /// Runs `read`. Each id that it deserializes follows `renamed`, and those of this scene's places follow `moved` too.
    pub fn following_renames<R>(&self, scene: &Id<Scene>, moved: &[(PlaceId, PlaceId)], read: impl FnOnce() -> R) -> R {
        let prefixes = [format!("{}/", Station::FOLDER), format!("{}/", Planet::FOLDER), format!("scenes/{scene}#")];
        let places = self.renamed.iter().filter_map(|(old, new)| {
            Some((prefixes.iter().find_map(|prefix| old.strip_prefix(prefix))?, new.as_str()))
        });
        let places = places.chain(moved.iter().map(|(old, new)| (old.as_str(), new.as_str())));
        let mut renamed = self.renamed.clone();
        renamed.extend(places.map(|(old, new)| (format!("{PLACES}/{old}"), new.to_owned())));
        IN_FORCE.set(renamed);
        let _in_force = InForce;
        read()
    }
}
