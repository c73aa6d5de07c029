//! Things that move, as somewhere to set a course to.

use crate::chart::Course;
use crate::place::{Place, PlaceKind};
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Load, Pilot, PlaceId};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<WantedLoads>().on_reset(|world| world.insert_resource(WantedLoads::default()));
}

/// Units beyond a load's edge, and from a ship's centre, at which an approach ends. Both are within a tow line's reach.
const LOAD_BERTH: f32 = 60.0;
const SHIP_BERTH: f32 = 130.0;

/// Something that moves, which a job is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mover {
    /// The nearest loose load of this kind.
    Load(Id<Load>),
    /// This pilot's ship.
    Pilot(Id<Pilot>),
}

/// The nearest of each kind of load that a job is waiting for and the player is not towing.
#[derive(Resource, Debug, Default, Deref)]
pub struct WantedLoads(pub Vec<Arc<Place>>);

impl Mover {
    /// It as a place, while it is at this point.
    pub fn at(self, position: Position, content: &Content) -> Option<Arc<Place>> {
        let (id, name, radius) = match &self {
            Self::Load(id) => {
                content.get(id).map(|it| (format!("load#{id}"), &it.name, it.size.length() / 2.0 + LOAD_BERTH))?
            }
            Self::Pilot(id) => (format!("pilot#{id}"), &content.get(id)?.name, SHIP_BERTH),
        };
        let (id, name) = (PlaceId::new(id), name.clone());
        Some(Arc::new(Place { id, name, position, radius, kind: PlaceKind::Moving(self), generated: true }))
    }
}

impl Course {
    /// What it leads to, if that moves.
    pub fn mover(&self) -> Option<&Mover> {
        self.target.as_ref()?.mover()
    }
}
