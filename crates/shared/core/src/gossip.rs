//! Rumours.

use crate::catalog::Catalog;
use crate::chart::Chart;
use crate::landmark::Landmark;
use crate::notice::{Notice, Tone};
use crate::number_text::distance_text;
use crate::place::Place;
use crate::sim_id::SimId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Culture, fill};
use farhaul_math::Rand;

/// A rumour is about one of this many places.
const NEAREST_PLACES: usize = 3;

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
        let others = self.landmarks.iter().filter(|(_, place)| {
            place.id != here.id && !place.is_secret(&self.catalog) && lines(place).next().is_some()
        });
        let mut places: Vec<_> = others.collect();
        places.sort_by_key(|(id, place)| (self.chart.find(&place.id).is_some(), place.gap(here.position) as i64, **id));
        let (_, place) = rand.choice(&places[..places.len().min(NEAREST_PLACES)]).ok()?;
        let line = *rand.choice(&lines(place).collect::<Vec<_>>()).ok()?;
        if self.chart.mark(place) {
            self.notices.write(Notice(Tone::Info, self.catalog.say("notice.charted", &[("place", &place.name)])));
        }
        let distance = distance_text(&self.catalog, place.gap(here.position));
        Some(fill(&line.text, &[("place", &place.name), ("distance", &distance)]))
    }
}
