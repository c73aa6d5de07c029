//! Saves the map, and puts it back in a game whose content may have changed.

use crate::catalog::Catalog;
use crate::changes::{Changes, FormerNames};
use crate::chart::{Chart, Course};
use crate::landmark::Landmark;
use crate::owners::Owners;
use crate::place::Place;
use crate::state::{Section, StateApp};
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Content, PlaceId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.save_section("chart", SavedChart::take, SavedChart::put);
}

/// Generated places are stored whole, so that a later generator cannot move or remove one that the player
/// knows of. The scene's own are stored by id, so that they follow edits to it.
#[derive(Serialize, Deserialize)]
struct SavedChart(Vec<Entry>);

#[derive(Serialize, Deserialize)]
enum Entry {
    Authored(PlaceId),
    Generated(Place),
}

impl Section for SavedChart {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.iter().try_for_each(|entry| match entry {
            Entry::Generated(place) if place.is_made_of(content) => {
                place.check(content).map_err(|cause| format!("{}: {cause}", place.name))
            }
            _ => Ok(()),
        })
    }
}

impl SavedChart {
    fn take(world: &mut World) -> Self {
        // Where the player is, has been and is going must be there, however full the chart has been.
        let (whereabouts, course) = (world.resource::<Whereabouts>(), world.resource::<Course>());
        let chart = world.resource::<Chart>();
        let needed = [&whereabouts.last_port, &course.target].into_iter().flatten().filter(|it| it.mover().is_none());
        let entry = |place: &Arc<Place>| match place.generated {
            true => Entry::Generated(world.resource::<Owners>().as_built(place)),
            false => Entry::Authored(place.id.clone()),
        };
        Self(chart.places().chain(needed.filter(|place| chart.find(&place.id).is_none())).map(entry).collect())
    }

    fn put(world: &mut World, saved: Self) {
        let authored: Vec<_> = world.query::<&Landmark>().iter(world).map(|place| place.0.clone()).collect();
        let content = world.resource::<Catalog>();
        let is_built_over = |place: &Place| {
            place.is_solid() && authored.iter().any(|own| own.is_solid() && own.gap(place.position) < place.radius)
        };
        let (mut kept, mut gone) = (Vec::new(), Vec::new());
        for entry in saved.0 {
            match entry {
                Entry::Authored(id) => match authored.iter().find(|place| place.id == id) {
                    Some(place) => kept.push(place.clone()),
                    None => gone.push(world.resource::<FormerNames>().of_place(&id)),
                },
                Entry::Generated(place) if !place.is_made_of(content) || is_built_over(&place) => gone.push(place.name),
                Entry::Generated(place) => kept.push(Arc::new(Place { generated: true, ..place })),
            }
        }
        if !gone.is_empty() {
            /// Places that are named, which fill one line.
            const MOST_NAMED: usize = 3;
            let (names, more) = (gone[..gone.len().min(MOST_NAMED)].join(", "), gone.len().saturating_sub(MOST_NAMED));
            let key = if more > 0 { "change.many_places" } else { "change.places" };
            Changes::note_loss(world, key, &[("places", &names), ("n", &more)]);
        }
        let mut chart = world.resource_mut::<Chart>();
        let known_from_the_start = std::mem::take(&mut *chart);
        for place in kept.into_iter().chain(known_from_the_start.places().cloned()) {
            chart.mark(&place);
        }
    }
}
