//! Starting situations.

use crate::{Beacon, Commodity, Effect, Mission, Placement, Planet, Region, Rover, Ship, Station};
use farhaul_loader::{At, Check, Id, Kind, record};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Units from the origin that a scene may name.
pub(crate) const FURTHEST: f64 = 1e18;

record! {
    /// A starting situation, from scenes/. The new game is the scene `start`.
    Scene {
        /// Shown in the list of scenes; its id is if left out.
        name: String = String::new(),
        /// A line about it, for that list.
        about: String = String::new(),
        /// The player's hull.
        ship: Id<Ship>,
        /// Where the player begins.
        start: Start,
        /// What the scene puts in space. Nothing is generated near these.
        places: Vec<Placement> [0, 1000] = Vec::new(),
        /// Whether there are generated systems, asteroids and traffic too.
        procedural: bool = true,
        /// Whether space beyond home is dark, and has wells, currents, storms, flares and encounters. It must be `procedural`.
        frontier: bool = false,
        /// The beacons that lanes will join, on such a frontier. Any other planet's floats beside it.
        beacons: Vec<Beacon> [0, 100] = Vec::new(),
        /// The first stage of the camp that every planet with a `landscape` has, for the player to grow. There are none if it is left out.
        camps: Option<Id<crate::Growth>> = None,
        /// The region round the start, if not a generated one.
        region: Option<Id<Region>> = None,
        /// The player's rover, if not the default one.
        rover: Option<Id<Rover>> = None,
        /// What is shown instead of the world, over and over and without its words. It is for a title screen.
        backdrop: Option<Id<crate::Cutscene>> = None,
        /// The player's money.
        credits: u32 = 0,
        /// Missions under way from the start.
        missions: Vec<Id<Mission>> = Vec::new(),
        /// Crates in the hold.
        cargo: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// Further crates, on the rover.
        loaded: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// Further crates, in a pod on the tow line.
        towed: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// Flags that are set.
        flags: Vec<String> = Vec::new(),
        /// Counters that are not 0.
        counters: BTreeMap<String, i64> = BTreeMap::new(),
        /// Missions that are finished. None of their effects happens.
        done: Vec<Id<Mission>> = Vec::new(),
        /// What happens as a new game begins, before any stage does. A `Goto` here starts a mission at a later stage.
        effects: Vec<Effect> = Vec::new(),
    } then check_places
}

impl Kind for Scene {
    const FOLDER: &'static str = "scenes";
    const NOUN: &'static str = "scene";
    const PARTS: Option<fn(&Self) -> Vec<&str>> =
        Some(|scene| scene.places.iter().filter_map(Placement::place_id).collect());
    // The missions that go to a replaced scene's places are then unused, but not wrong.
    const KEEPS_FORMER_PARTS: bool = true;
    // A mod can crowd a scene without touching it, by making a place larger.
    const ALWAYS_WARNS: bool = true;
}

/// Where the player begins.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Start {
    /// Flying.
    Space {
        /// Units from the origin.
        #[serde(default)]
        at: DVec2,
        /// Turns, clockwise from up.
        #[serde(default)]
        heading: f32,
        /// Units a step.
        #[serde(default)]
        velocity: Vec2,
    },
    /// On foot, at a station's entrance.
    Station {
        /// One of the scene's places.
        id: Id<Station>,
    },
    /// In the rover. With no latitude or longitude, it is beside the ship.
    Planet {
        /// One of the scene's places.
        id: Id<Planet>,
        /// Degrees north.
        #[serde(default)]
        latitude: Option<f32>,
        /// Degrees east.
        #[serde(default)]
        longitude: Option<f32>,
        /// Turns, clockwise from north.
        #[serde(default)]
        heading: f32,
    },
}

impl Check for Start {
    fn check(&self, at: &At) {
        match self {
            Self::Space { at: position, heading, velocity } => {
                at.number("at", position, -FURTHEST, FURTHEST);
                at.number("heading", heading, -1000.0, 1000.0);
                at.number("velocity", velocity, -1000.0, 1000.0);
            }
            Self::Station { id } => id.check(&at.field("id")),
            Self::Planet { id, latitude, longitude, heading } => {
                id.check(&at.field("id"));
                at.number("latitude", latitude, -90.0, 90.0);
                at.number("longitude", longitude, -360.0, 360.0);
                at.number("heading", heading, -1000.0, 1000.0);
            }
        }
    }
}
