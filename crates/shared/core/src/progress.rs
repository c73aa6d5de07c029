//! How far the story has come.

use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{ChosenPlace, Id, Mission, PlaceId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Progress>("story");
}

/// How far the story has come.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The flags that are set.
    pub flags: BTreeSet<String>,
    /// The id of the stage that each mission under way is at.
    pub stages: BTreeMap<Id<Mission>, String>,
    /// The missions that are finished, in that order.
    pub done: Vec<Id<Mission>>,
    /// The missions that have failed and not begun again, each with why.
    #[serde(default)]
    pub failed: BTreeMap<Id<Mission>, String>,
    /// Each counter that anything has added to.
    #[serde(default)]
    pub counters: BTreeMap<String, i64>,
    /// The latest place that was chosen for each id.
    #[serde(default)]
    pub places: BTreeMap<String, ChosenPlace>,
    /// The ids of all the stages that each has open, with its side goals and those that are done in any order.
    #[serde(default)]
    pub open_stages: BTreeMap<Id<Mission>, Vec<String>>,
    /// Deliveries that have arrived whole and in time, which decide the courier's rank.
    #[serde(default)]
    pub clean: u32,
    /// Whether the last delivery to each door of each place was clean.
    #[serde(default)]
    pub remembered: BTreeMap<PlaceId, BTreeMap<String, bool>>,
    /// What each place has been told to `Remember`.
    #[serde(default)]
    pub memories: BTreeMap<PlaceId, BTreeSet<String>>,
    /// Whether the player has asked for help with the rover.
    #[serde(default)]
    pub is_assisted: bool,
}

impl Progress {
    /// A counter, which starts at 0.
    pub fn counter(&self, name: &str) -> i64 {
        self.counters.get(name).copied().unwrap_or(0)
    }

    /// The place that was chosen for an id, or else that id.
    pub fn place<'a>(&'a self, id: &'a PlaceId) -> &'a PlaceId {
        self.places.get(id.as_str()).map_or(id, |chosen| &chosen.id)
    }
}

impl Section for Progress {}
