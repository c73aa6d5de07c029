//! How content refers to places in space.

use farhaul_loader::{Check, Id};
use serde::{Deserialize, Serialize};

/// Marks an id that may be a station's or a planet's.
#[derive(Debug)]
pub enum AnyPlace {}

/// Names a place in space: by its file if it has one, and by where it was generated if not.
pub type PlaceId = Id<AnyPlace>;

/// The kinds of place that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Subject {
    /// A station.
    Station,
    /// A planet.
    Planet,
    /// A sun.
    Sun,
    /// A belt.
    Belt,
    /// A wreck.
    Derelict,
}

impl Check for Subject {}
