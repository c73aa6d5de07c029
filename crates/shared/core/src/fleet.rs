//! The ships that the story has summoned by name.

use crate::body::{Body, check_position};
use crate::digest::DigestApp;
use crate::docking::Parked;
use crate::ship::{Health, Hull};
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, Id, Pilot, PlaceId};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Fleet>("fleet").digest_component::<Summoned>().sim_message::<Hailed>();
}

/// The ship of a pilot from pilots/.
#[derive(Component, Clone, Debug, Deref)]
pub struct Summoned(pub Id<Pilot>);

/// The player has hailed a pilot, and heard them out.
#[derive(Message, Clone, Debug)]
pub struct Hailed(pub Id<Pilot>);

/// How each pilot stands who is in the world, or was destroyed in it.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Fleet(BTreeMap<Id<Pilot>, PilotReport>);

/// How one pilot stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PilotReport {
    /// Where the ship is, or was last.
    pub position: Position,
    /// The share of its hull that is left. It is destroyed at 0.
    pub hull: f32,
    /// Where it is docked or landed.
    pub port: Option<PlaceId>,
    /// Whether the player has hailed it since it was last given a duty.
    pub is_hailed: bool,
}

impl PilotReport {
    /// For a ship that has just come.
    pub fn new(position: Position) -> Self {
        Self { position, hull: 1.0, port: None, is_hailed: false }
    }

    /// Whether the ship is lost.
    pub fn is_destroyed(&self) -> bool {
        self.hull <= 0.0
    }
}

impl Section for Fleet {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.retain(|id, _| content.get(id).is_some());
        self.0.values().try_for_each(|report| check_position(report.position))
    }
}

pub(crate) fn survey(ships: Query<(&Summoned, &Body, &Hull, &Health, Option<&Parked>)>, mut fleet: ResMut<Fleet>) {
    for (pilot, body, hull, health, parked) in &ships {
        let report = fleet.0.entry(pilot.0.clone()).or_insert(PilotReport::new(body.position));
        (report.position, report.hull) = (body.position, health.hull / hull.hull);
        report.port = parked.map(|place| place.0.id.clone());
    }
}
