//! What the player knows of space, and where they are going.

use crate::former_names::FormerNames;
use crate::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Content, Culture, PlaceId, fill};
use farhaul_math::Rand;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest entries make way beyond this, so that memory stays bounded however far you fly.
const MOST_CHARTED: usize = 2048;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Chart>().sim_resource::<Course>().save_section("chart", SavedChart::take, SavedChart::put);
}

/// The places on the player's map.
#[derive(Resource, Debug, Default)]
pub struct Chart(VecDeque<Arc<Place>>);

impl Chart {
    /// Puts a place on the map. True if it is new.
    pub fn mark(&mut self, place: &Arc<Place>) -> bool {
        let new = self.find(&place.id).is_none();
        if new {
            if self.0.len() == MOST_CHARTED {
                // The first entries are the scene's own and those near home, which are worth keeping.
                self.0.remove(MOST_CHARTED / 2);
            }
            self.0.push_back(place.clone());
        }
        new
    }

    /// The place with this id, if it is on the map.
    pub fn find(&self, id: &PlaceId) -> Option<&Arc<Place>> {
        self.0.iter().rev().find(|place| place.id == *id)
    }

    /// Every place on the map, oldest first.
    pub fn places(&self) -> impl Iterator<Item = &Arc<Place>> {
        self.0.iter()
    }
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
        let needed = [&whereabouts.last_port, &course.target].into_iter().flatten();
        let entry = |place: &Arc<Place>| match place.generated {
            true => Entry::Generated(Place::clone(place)),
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
        let known_from_the_start = std::mem::take(&mut chart.0);
        for place in kept.into_iter().chain(known_from_the_start) {
            chart.mark(&place);
        }
    }
}

/// Where the player is going.
#[derive(Resource, Debug, Default)]
pub struct Course {
    /// The selected place.
    pub target: Option<Arc<Place>>,
    /// Whether the autopilot is flying there.
    pub autopilot: bool,
}

/// Tells rumours, which are true: each names a real place and marks it on the map.
#[derive(SystemParam)]
pub struct Gossip<'w, 's> {
    catalog: Res<'w, Catalog>,
    chart: ResMut<'w, Chart>,
    landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
    notices: MessageWriter<'w, Notice>,
}

impl Gossip<'_, '_> {
    /// A rumour as this culture tells it at `here`, about one of the nearest places not yet on the map.
    pub fn rumour(&mut self, culture: &Culture, here: &Place, rand: &mut Rand) -> Option<String> {
        let lines = |place: &Place| {
            let subject = place.subject();
            culture.rumours.iter().filter(move |rumour| rumour.about == subject)
        };
        let others = self.landmarks.iter().filter(|(_, place)| place.id != here.id && lines(place).next().is_some());
        let mut places: Vec<_> = others.collect();
        places.sort_by_key(|(id, place)| (self.chart.find(&place.id).is_some(), place.gap(here.position) as i64, **id));
        let (_, place) = rand.choice(&places[..places.len().min(3)]).ok()?;
        let line = *rand.choice(&lines(place).collect::<Vec<_>>()).ok()?;
        if self.chart.mark(place) {
            self.notices.write(Notice(Tone::Info, self.catalog.say("notice.charted", &[("place", &place.name)])));
        }
        let distance = distance_text(&self.catalog, place.gap(here.position));
        Some(fill(&line.text, &[("place", &place.name), ("distance", &distance)]))
    }
}
