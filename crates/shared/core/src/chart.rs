//! What the player knows of space, and where they are going.

use crate::body::Body;
use crate::catalog::Catalog;
use crate::effects::EffectApp;
use crate::landmark::Landmark;
use crate::notice::{Notice, Tone};
use crate::place::Place;
use crate::progress::Progress;
use crate::ship::Player;
use crate::sim_id::SimId;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Effect, PlaceId};
use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Chart>()
        .sim_resource::<Course>()
        .add_effect_handler(|effect| if let Effect::Chart(id) = effect { Some(id.clone()) } else { None }, chart_place)
        .add_effect_handler(
            |effect| if let Effect::ChartNearby(reach) = effect { Some(*reach) } else { None },
            chart_nearby,
        );
}

/// Older entries make way beyond this, so that memory stays bounded however far you fly.
const MOST_CHARTED: usize = 2048;

/// The places on the player's map.
#[derive(Resource, Debug, Default)]
pub struct Chart(VecDeque<Arc<Place>>);

impl Chart {
    /// Puts a place on the map. True if it is new.
    pub fn mark(&mut self, place: &Arc<Place>) -> bool {
        let new = self.find(&place.id).is_none();
        if new {
            if self.is_full() {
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

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() == MOST_CHARTED
    }

    /// Takes a place off the map. True if it was on it.
    pub(crate) fn erase(&mut self, id: &PlaceId) -> bool {
        self.0.iter().position(|place| place.id == *id).and_then(|index| self.0.remove(index)).is_some()
    }

    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = &mut Arc<Place>> {
        self.0.iter_mut()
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

fn chart_place(
    In(id): In<PlaceId>,
    landmarks: Query<(&SimId, &Landmark)>,
    progress: Res<Progress>,
    mut chart: ResMut<Chart>,
) {
    if let Some((_, place)) = landmarks.iter().sort::<&SimId>().find(|(_, place)| place.id == *progress.place(&id)) {
        chart.mark(place);
    }
}

fn chart_nearby(
    In(reach): In<f32>,
    ship: Single<&Body, With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    catalog: Res<Catalog>,
    mut chart: ResMut<Chart>,
    mut notices: MessageWriter<Notice>,
) {
    let nearby = landmarks
        .iter()
        .sort::<&SimId>()
        .filter(|(_, place)| place.gap(ship.position) <= reach && !place.is_secret(&catalog));
    let found = nearby.filter(|(_, place)| chart.mark(place)).count();
    notices.write(Notice(Tone::Info, catalog.say("notice.charted_many", &[("n", &found)])));
}
