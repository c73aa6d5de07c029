//! Rivers, ridges, roads and whatever else makes a planet's ground a route.

use crate::{Coordinates, Model, Rgb, Site};
use farhaul_loader::{At, Check, Id, record};
use farhaul_terrain::shaping::CrossingKind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// What is cut into a planet's natural ground, and built on it. Lengths are metres.
    Landscape with defaults {
        /// Whether a barrier, two ways across it, two pads and a hamlet are generated, besides what is listed here.
        generated: bool = false,
        /// How uneven the ground is off the roads, either way.
        bumps: f32 [0, 0.5] = 0.11,
        /// What the planet's own `pad` is called.
        pad_name: Option<String> = None,
        /// Other places that the player may land at.
        pads: Vec<Pad> [0, 4] = Vec::new(),
        /// Rivers and gorges.
        rivers: Vec<River> [0, 8] = Vec::new(),
        /// Walls of rock.
        ridges: Vec<Ridge> [0, 16] = Vec::new(),
        /// Graded tracks. One goes over a river or a ridge only where there is a crossing.
        roads: Vec<Road> [0, 24] = Vec::new(),
        /// The ways across rivers and ridges.
        crossings: Vec<CrossingPlacement> [0, 32] = Vec::new(),
        /// Mud and ice.
        mires: Vec<Mire> [0, 64] = Vec::new(),
        /// Fences, which give way.
        fences: Vec<Fence> [0, 24] = Vec::new(),
        /// Houses, mills and the like.
        props: Vec<PropPlacement> [0, 300] = Vec::new(),
        /// Where the first scattered site of a kind stands.
        spots: BTreeMap<Id<Site>, Coordinates> = BTreeMap::new(),
    }
}

record! {
    /// A place to land.
    Pad {
        /// Shown to players.
        name: String,
        /// Where it is.
        at: Coordinates,
    }
}

record! {
    /// A channel with steep banks. It holds what the planet's sea does, or else water. Lengths are metres.
    River {
        /// It curves through these, and is a loop if the last is the first.
        through: Vec<Coordinates> [2, 40],
        /// Across its bed. It is at least two of the ground's facets.
        width: f32 [3, 30] = 6.0,
        /// The least height of its banks over the sea.
        banks: f32 [0, 8] = 3.0,
        /// Whether it is a gorge with nothing in it.
        dry: bool = false,
    }
}

record! {
    /// A wall of rock that no ordinary rover climbs. Lengths are metres.
    Ridge {
        /// It curves through these, and is a loop if the last is the first.
        through: Vec<Coordinates> [2, 40],
        /// Across its top.
        width: f32 [3, 40] = 5.0,
        /// Over the ground.
        height: f32 [2, 15] = 6.0,
    }
}

record! {
    /// A smooth, dry track.
    Road {
        /// It curves through these.
        through: Vec<Coordinates> [2, 40],
        /// Metres across it.
        width: f32 [3, 12] = 4.6,
    }
}

record! {
    /// A fence.
    Fence {
        /// It curves through these.
        through: Vec<Coordinates> [2, 12],
        /// One length of it, three metres along y.
        model: Id<Model> = Id::new("fence"),
    } then check_model
}

impl Fence {
    fn check_model(&self, at: &At) {
        Model::check_plentiful(&self.model, &at.field("model"));
    }
}

record! {
    /// A way across.
    CrossingPlacement {
        /// What it is.
        kind: WayAcross,
        /// It crosses the nearest river or ridge at the nearest point to this. A ramp is on this side.
        at: Coordinates,
    }
}

/// How a river or a ridge is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum WayAcross {
    /// Wide, with rails. It is safe.
    Bridge,
    /// A bridge that is little wider than a rover, with none.
    Plank,
    /// Down the banks and through the shallows.
    Ford,
    /// A jump, which works one way.
    Ramp,
    /// A level gap in a ridge. It is safe.
    Pass,
    /// A narrow shelf over a ridge, which leans.
    Ledge,
}

impl Check for WayAcross {}

impl WayAcross {
    /// Whether a load is as safe on it as on a road.
    pub(crate) fn is_safe(self) -> bool {
        self.kind().is_safe()
    }

    pub(crate) fn kind(self) -> CrossingKind {
        match self {
            Self::Bridge => CrossingKind::Bridge,
            Self::Plank => CrossingKind::Plank,
            Self::Ford => CrossingKind::Ford,
            Self::Ramp => CrossingKind::Ramp,
            Self::Pass => CrossingKind::Pass,
            Self::Ledge => CrossingKind::Ledge,
        }
    }
}

record! {
    /// A round patch of bad ground.
    Mire {
        /// What it is.
        kind: MireKind,
        /// Its middle.
        at: Coordinates,
        /// Metres from there to its edge.
        radius: f32 [2, 40] = 8.0,
    }
}

/// Bad ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum MireKind {
    /// It bogs the rover down.
    Mud,
    /// It has almost no grip.
    Ice,
}

impl Check for MireKind {}

record! {
    /// One thing that stands on a planet.
    PropPlacement {
        /// What it is.
        model: Id<Model>,
        /// Where it is.
        at: Coordinates,
        /// Turns, clockwise from north.
        heading: f32 [-1, 1] = 0.0,
        /// Multiplies the model's size.
        scale: f32 [0.1, 4] = 1.0,
        /// Its `"main"` colour.
        color: Rgb = Rgb::hex(0xe3e8f5),
    }
}
