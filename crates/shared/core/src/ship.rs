//! Ships.

use crate::body::{Body, Contour, PreviousPose};
use crate::digest::DigestApp;
use crate::drive::Drive;
use crate::intent::Intent;
use crate::sim_id::SimId;
use bevy::prelude::*;
use farhaul_content::Ship;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Hull>().digest_component::<Drive>().digest_component::<Health>();
}

/// The least hull with which a ship is not wrecked.
const LEAST_HULL: f32 = 0.01;

/// What kind of ship this is.
#[derive(Component, Clone, Debug, Deref)]
pub struct Hull(pub Arc<Ship>);

/// The player's ship. It has a [`CargoHold`](crate::CargoHold) and a [`Loadout`](crate::Loadout).
#[derive(Component)]
pub struct Player;

/// Damage that a ship can still take.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        Self { shield: self.shield.clamp(0.0, ship.shield), hull: self.hull.max(LEAST_HULL).min(ship.hull), ..self }
    }
}

/// How far a ship has slid out of its berth, so that it never pops in or out of view.
#[derive(Component, Clone, Copy, Debug)]
pub struct Presence {
    /// 0 is inside, and 1 is out in space.
    pub out: f32,
    /// From the ship to the middle of the place.
    pub berth: Vec2,
}

impl Presence {
    /// Fully inside.
    pub const HIDDEN: Self = Self { out: 0.0, berth: Vec2::ZERO };
    /// Fully in space.
    pub const OUT: Self = Self { out: 1.0, berth: Vec2::ZERO };
}

/// Everything that a ship needs to fly, collide and be drawn.
pub fn ship_bundle(id: SimId, ship: Arc<Ship>, body: Body) -> impl Bundle {
    let shape = (PreviousPose::of(&body), Contour::new(ship.outline.clone()), Presence::OUT);
    (id, body, shape, Drive::default(), Intent::default(), Health::full(&ship), Hull(ship))
}

pub(crate) fn player_ship(world: &mut World) -> EntityWorldMut<'_> {
    let ship = world.query_filtered::<Entity, With<Player>>().single(world).expect("every game has one player");
    world.entity_mut(ship)
}
