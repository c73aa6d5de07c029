//! Where in space an effect puts something.

use super::scene::FURTHEST;
use crate::{Pilot, PlaceId};
use farhaul_loader::{At, Check, Id};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Somewhere in space.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Location {
    /// This many units ahead of the player's ship or, if that is docked, out from its port. Nothing beyond 3,600 is seen.
    Ahead(f32),
    /// Off a place, on the side that the player is on.
    Off(PlaceId),
    /// Where a pilot's ship is, or was destroyed.
    Beside(Id<Pilot>),
    /// Units from the origin.
    Point(DVec2),
    /// So many units ahead of the player's ship, and so many to its right.
    Aside(f32, f32),
}

impl Check for Location {
    fn check(&self, at: &At) {
        let first = at.item(0);
        match self {
            Self::Ahead(units) => at.number("distance", units, -12_000.0, 12_000.0),
            Self::Aside(ahead, right) => at.number("distance", &glam::Vec2::new(*ahead, *right), -12_000.0, 12_000.0),
            Self::Off(id) => id.check(&first),
            Self::Beside(id) => id.check(&first),
            Self::Point(point) => at.number("point", point, -FURTHEST, FURTHEST),
        }
    }
}
