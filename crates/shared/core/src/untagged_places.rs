//! Recognises a scene's untagged places after an edit.
//!
//! Their ids come from their order in the scene's list, so adding one place would give every later one
//! another's history. A save says where each was, and they are known again by that.

use crate::catalog::Catalog;
use crate::changes::GONE;
use crate::place::{Place, authored_places};
use crate::setup::Setup;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, PlaceId, Scene, Subject};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    let take = |world: &mut World| UntaggedPlaces::of(&world.resource::<Setup>().scene, world.resource::<Catalog>());
    // It has done its work by the time that sections are put back.
    app.save_section(UntaggedPlaces::SECTION, take, |_, _| {});
}

#[derive(Serialize, Deserialize)]
pub(crate) struct UntaggedPlaces(Vec<Spot>);

#[derive(Serialize, Deserialize)]
struct Spot(PlaceId, Subject, Position);

impl Section for UntaggedPlaces {}

impl UntaggedPlaces {
    pub const SECTION: &str = "layout";

    fn of(scene: &Scene, content: &Content) -> Self {
        let is_untagged = |place: &Place| scene.places.iter().all(|it| it.place_id() != Some(place.id.as_str()));
        let untagged = authored_places(scene, content).filter(is_untagged);
        Self(untagged.map(|place| Spot(place.id.clone(), place.subject(), place.position)).collect())
    }

    /// Each old id and its new one. A place that has gone gets an id that nothing has.
    pub fn moves(&self, scene: &Scene, content: &Content) -> Vec<(PlaceId, PlaceId)> {
        let mut unclaimed: Vec<Place> = authored_places(scene, content).collect();
        let mut claim =
            |is_it: &dyn Fn(&Place) -> bool| unclaimed.iter().position(is_it).map(|index| unclaimed.remove(index).id);
        let unmoved =
            |Spot(_, subject, at): &Spot| claim(&|place| (place.subject(), place.position) == (*subject, *at));
        let unmoved: Vec<_> = self.0.iter().map(unmoved).collect();
        let pair = |(Spot(old, ..), new): (&Spot, Option<PlaceId>)| {
            let new = new.or_else(|| claim(&|place| place.id == *old));
            (old.clone(), new.unwrap_or_else(|| PlaceId::new(format!("{old}{GONE}"))))
        };
        self.0.iter().zip(unmoved).map(pair).filter(|(old, new)| old != new).collect()
    }
}
