//! The station that the player is in. It exists from docking until launch.

use crate::layout::Layout;
use bevy::prelude::*;
use farhaul_content::Station;
use farhaul_core::SimId;
use farhaul_nav::NavMap;
use std::sync::Arc;

/// The station that the player is in.
#[derive(Resource)]
pub struct Interior {
    pub(crate) layout: Arc<Layout>,
    /// The entity with the `FloorPlan`, whose children everyone is.
    pub(crate) floor: Entity,
    /// Whom the player is walking up to, or talking to.
    pub(crate) company: Option<SimId>,
    /// The step before which a prop that could not come is not tried again.
    pub(crate) next_refurnishing: u64,
    /// Steps until interacting can launch the ship.
    pub(crate) launch_delay: u32,
}

impl Interior {
    /// The floor, and its grid.
    pub fn map(&self) -> &NavMap {
        &self.layout.map
    }

    /// The station's plan.
    pub fn station(&self) -> &Station {
        &self.layout.station
    }
}

impl std::fmt::Debug for Interior {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} with {:?}", self.layout.place, self.company)
    }
}
