//! What the player knows of space, and where they are going.

use crate::{Catalog, DigestApp, Landmark, Notice, Place, SimId, Tone, distance_text};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Culture, PlaceId, fill};
use farhaul_math::Rand;
use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest entries make way beyond this, so that memory stays bounded however far you fly.
const MOST_CHARTED: usize = 2048;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Chart>().init_resource::<Course>().digest_resource::<Chart>().digest_resource::<Course>();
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
