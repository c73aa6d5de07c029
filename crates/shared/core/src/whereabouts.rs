//! Where the player is.

use crate::mode::Mode;
use crate::place::Place;
use crate::state::StateApp;
use bevy::prelude::*;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Whereabouts>();
}

/// Where the player is. It changes inside the fixed step, so it is not a Bevy state.
#[derive(Resource, Debug, Default)]
pub struct Whereabouts {
    pub(crate) inside: Option<Arc<Place>>,
    pub(crate) last_port: Option<Arc<Place>>,
}

impl Whereabouts {
    /// What the player is doing.
    pub fn mode(&self) -> Mode {
        self.inside.as_ref().and_then(|place| place.port()).unwrap_or_default()
    }

    /// The station or planet that the player is at, unless flying.
    pub fn place(&self) -> Option<&Arc<Place>> {
        self.inside.as_ref()
    }

    /// Where the player last docked or landed.
    pub fn last_port(&self) -> Option<&Arc<Place>> {
        self.last_port.as_ref()
    }
}
