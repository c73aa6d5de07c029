//! Starting situations.

use crate::{Belt, Derelict, Mission, Planet, Region, Rover, Ship, Station, Sun};
use farhaul_loader::{At, Check, Id, Kind, record};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Units from the origin that a scene may name.
const FURTHEST: f64 = 1e18;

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
        /// The region round the start, if not a generated one.
        region: Option<Id<Region>> = None,
        /// The player's rover, if not the default one.
        rover: Option<Id<Rover>> = None,
        /// The player's money.
        credits: u32 = 0,
        /// Missions under way from the start.
        missions: Vec<Id<Mission>> = Vec::new(),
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

/// Something that a scene puts in space. `at` is its centre, in units from the origin.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Placement {
    /// A station.
    Station {
        /// Its file.
        id: Id<Station>,
        /// Its centre.
        at: DVec2,
    },
    /// A planet.
    Planet {
        /// Its file.
        id: Id<Planet>,
        /// Its centre.
        at: DVec2,
    },
    /// A sun, which names the space round it.
    Sun {
        /// Its kind.
        id: Id<Sun>,
        /// Its centre.
        at: DVec2,
        /// The system's name.
        name: String,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
    },
    /// A ring of rocks or, with no `radius`, a round field.
    Belt {
        /// Its kind.
        id: Id<Belt>,
        /// Its centre.
        at: DVec2,
        /// Units from the centre to the middle of the ring.
        #[serde(default)]
        radius: f32,
        /// Units across the ring or field.
        width: f32,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
    },
    /// A wreck.
    Derelict {
        /// Its kind.
        id: Id<Derelict>,
        /// Its name, if not a generated one.
        #[serde(default)]
        name: Option<String>,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
        /// Its centre.
        at: DVec2,
    },
}

impl Placement {
    /// Its centre.
    pub fn at(&self) -> DVec2 {
        let (Self::Station { at, .. }
        | Self::Planet { at, .. }
        | Self::Sun { at, .. }
        | Self::Belt { at, .. }
        | Self::Derelict { at, .. }) = self;
        *at
    }

    /// The id by which missions know it: a station's or planet's own, or its tag.
    pub fn place_id(&self) -> Option<&str> {
        match self {
            Self::Sun { tag, .. } | Self::Belt { tag, .. } | Self::Derelict { tag, .. } => tag.as_deref(),
            _ => self.port_id(),
        }
    }

    /// Its id, if it is a station or planet.
    pub fn port_id(&self) -> Option<&str> {
        match self {
            Self::Station { id, .. } => Some(id.as_str()),
            Self::Planet { id, .. } => Some(id.as_str()),
            _ => None,
        }
    }
}

impl Check for Placement {
    fn check(&self, at: &At) {
        at.number("at", &self.at(), -FURTHEST, FURTHEST);
        let id: &dyn Check = match self {
            Self::Station { id, .. } => id,
            Self::Planet { id, .. } => id,
            Self::Sun { id, name, .. } => {
                name.check(&at.field("name"));
                id
            }
            Self::Derelict { id, name, .. } => {
                name.check(&at.field("name"));
                id
            }
            Self::Belt { id, radius, width, .. } => {
                at.number("radius", radius, 0.0, 1e6);
                at.number("width", width, 10.0, 1e6);
                id
            }
        };
        id.check(&at.field("id"));
    }
}
