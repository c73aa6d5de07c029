//! The courier's record.

use crate::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::PlaceId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Record>("record");
}

/// What the journal tells of a career, besides what can be seen in the world. Times are steps.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Deliveries by hand.
    pub deliveries: u32,
    /// The crates in those.
    pub crates: u32,
    /// How many of each kind of site have been dug, surveyed or lit, by its name.
    pub finds: BTreeMap<String, u32>,
    /// The best race on each planet.
    pub races: BTreeMap<PlaceId, u32>,
    /// The best flight between each pair of ports, and how often it has been flown.
    pub flights: BTreeMap<(PlaceId, PlaceId), (u32, u32)>,
    /// The port that the player last left, and when, until they are in another.
    pub left: Option<(PlaceId, u64)>,
}

impl Record {
    /// Keeps a race's time, if it is that planet's best.
    pub fn note_race(&mut self, planet: &PlaceId, steps: u32) {
        let best = self.races.entry(planet.clone()).or_insert(steps);
        *best = steps.min(*best);
    }
}

impl Section for Record {}
