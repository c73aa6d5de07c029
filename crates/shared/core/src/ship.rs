//! Ships, and who flies them.

use crate::*;
use bevy::prelude::*;
use farhaul_content::{Culture, Id, Livery, Ship};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Traded>()
        .digest_component::<Hull>()
        .digest_component::<Drive>()
        .digest_component::<Health>()
        .digest_component::<Trader>();
}

/// What kind of ship this is.
#[derive(Component, Clone, Debug, Deref)]
pub struct Hull(pub Arc<Ship>);

/// The player's ship.
#[derive(Component)]
pub struct Player;

/// Damage that a ship can still take.
#[derive(Component, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Health {
    /// Taken first, and recovers.
    pub shield: f32,
    /// The ship is wrecked at 0.
    pub hull: f32,
    /// Steps since the last hit.
    pub calm: u32,
}

impl Health {
    /// An unharmed ship's.
    pub fn full(ship: &Ship) -> Self {
        Self { shield: ship.shield, hull: ship.hull, calm: u32::MAX }
    }

    /// The nearest that a ship of this kind can have and still fly.
    pub fn within(self, ship: &Ship) -> Self {
        Self { shield: self.shield.clamp(0.0, ship.shield), hull: self.hull.max(0.01).min(ship.hull), ..self }
    }
}

/// A pilot who flies between stations.
#[derive(Component, Clone, Debug)]
pub struct Trader {
    /// Shown to players.
    pub name: String,
    /// Whose colours she flies.
    pub culture: Id<Culture>,
    /// Her ship's colours.
    pub livery: Livery,
    /// How her present call at a station stands.
    pub visit: Visit,
}

/// How a trader's call at a station stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    /// She is walking where the player can see, so her ship must wait.
    pub ashore: bool,
    /// She has been to the market.
    pub traded: bool,
    /// She has walked back aboard, and leaves at once.
    pub over: bool,
}

/// A trader has done her business. It is sent once a visit, whether or not the player was there to see.
#[derive(Message, Clone, Debug)]
pub struct Traded {
    /// Her ship.
    pub trader: SimId,
    /// The station.
    pub place: Arc<Place>,
}

/// Everything that a ship needs to fly, collide and be drawn.
pub fn ship_bundle(id: SimId, ship: Arc<Ship>, body: Body) -> impl Bundle {
    let shape = (PreviousPose::of(&body), Contour::new(ship.outline.clone()), Presence::OUT);
    (id, body, shape, Drive::default(), Intent::default(), Health::full(&ship), Hull(ship))
}
