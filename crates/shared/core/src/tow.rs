//! Tow lines, and what is on them.

use crate::digest::DigestApp;
use crate::sim_id::SimId;
use bevy::prelude::*;
use farhaul_content::{Id, Load};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Freight>().digest_component::<TowLine>().digest_component::<Towed>();
}

/// A body that a tow line can be hooked to.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Towable;

/// A load that is not a ship. Its collisions are [`Impact`](crate::Impact)s, as a ship's are.
#[derive(Component, Clone, Debug)]
#[require(Towable)]
#[non_exhaustive]
pub struct Freight {
    /// What it is, unless it is a rock.
    pub kind: Option<Id<Load>>,
    /// Tonnes.
    pub mass: f32,
}

impl Freight {
    /// A load of this kind or, with none, a rock.
    pub fn new(kind: Option<Id<Load>>, mass: f32) -> Self {
        Self { kind, mass }
    }
}

/// A line from this body to the next. A ship's loads make a train, each with a line to the one behind.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TowLine {
    /// What is on the other end.
    pub load: SimId,
    /// The most units from centre to centre.
    pub length: f32,
    /// How much it changed the speed of its ends in this step, in units a step.
    pub jerk: f32,
    /// It snaps at 1.
    pub strain: f32,
}

impl TowLine {
    /// The most loads that a ship can hook on or buy.
    pub const LONGEST_TRAIN: usize = 3;

    /// A slack one.
    pub fn new(load: SimId, length: f32) -> Self {
        Self { load, length, jerk: 0.0, strain: 0.0 }
    }
}

/// A load in the train of this ship.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Towed(pub SimId);
