//! Puts fighters in the world, at clear spots that are out of sight.

use crate::tactics::Tactics;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Content, Fighter, Id, Ship};
use farhaul_core::{Armed, Body, Catalog, Contour, Drive, Landmark, Parked, Place, Player, SimId, SimIds, ship_bundle};
use farhaul_math::{Position, heading_toward, nose};
use std::sync::Arc;

/// Units from the player that no view reaches.
pub(crate) const OUT_OF_SIGHT: f32 = 3600.0;
/// Fighters keep this many of a place's radii from its centre, and wait this many units further out.
const PLACE_RADII: f32 = 1.5;
const STAND_OFF: f32 = 700.0;
/// Units between a new fighter's hull and anything else.
const CLEARANCE: f32 = 60.0;
/// From one try to the next, in the search for a clear spot.
const STRIDE_TURNS: f32 = 0.382;
const STRIDE_UNITS: f32 = 45.0;
/// Tries after which the search spreads more slowly.
const FULL_STRIDES: f32 = 100.0;

/// What it takes to find a fighter a spot, and put it there.
#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    pub player: Single<'w, 's, (&'static Body, &'static Drive, Has<Parked>), With<Player>>,
    bodies: Query<'w, 's, (&'static Body, &'static Contour)>,
    pub landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
    pub catalog: Res<'w, Catalog>,
    ids: ResMut<'w, SimIds>,
}

impl Spawner<'_, '_> {
    pub fn player(&self) -> Position {
        self.player.0.position
    }

    /// Where ships wait off a place: on the player's side of it.
    pub fn post_at(&self, place: &Place) -> Position {
        let aim = place.aim_from(self.player());
        let stand_off = if place.is_solid() { PLACE_RADII * place.radius + STAND_OFF } else { 0.0 };
        self.player() + (aim - aim.normalize_or(Vec2::Y) * stand_off)
    }

    /// Puts each at a clear spot near its post, or as near as is out of sight. They are not in the world until
    /// the system ends, so a system calls this once.
    pub fn spawn(&mut self, pack: impl IntoIterator<Item = (Armed, Position)>) {
        let solids = self.landmarks.iter().filter(|(_, place)| place.is_solid());
        let bodies = self.bodies.iter().map(|(body, contour)| (body.position, contour.radius()));
        let mut taken: Vec<_> =
            solids.map(|(_, place)| (place.position, PLACE_RADII * place.radius)).chain(bodies).collect();
        taken.push((self.player(), OUT_OF_SIGHT));
        for (armed, post) in pack {
            let Some(ship) = armed_ship(&armed, &self.catalog) else { continue };
            let is_clear = |spot: &Position| {
                taken.iter().all(|&(at, room)| (*spot - at).length() > room + ship.radius() + CLEARANCE)
            };
            // The search spirals outward, so it always ends. It slows, so that a crowd is not so far off as to be forgotten.
            let reach = |tried: f32| STRIDE_UNITS * tried.min(FULL_STRIDES.sqrt() * tried.sqrt());
            let spots = (0..).map(|tried: u32| post + nose(tried as f32 * STRIDE_TURNS) * reach(tried as f32));
            let position = spots.into_iter().find(is_clear).unwrap_or(post);
            taken.push((position, ship.radius()));
            let body = Body { position, heading: heading_toward(post - position), ..default() };
            self.commands.spawn((ship_bundle(self.ids.next_id(), ship, body), armed, Tactics::new(post)));
        }
    }
}

pub(crate) fn recruit(id: &Id<Fighter>, content: &Content) -> Option<Armed> {
    let side = content.get(id)?.side;
    Some(Armed { fighter: id.clone(), side, culture: None, hostile: false, provoked: false, wanted: None })
}

pub(crate) fn armed_ship(armed: &Armed, content: &Content) -> Option<Arc<Ship>> {
    let fighter = content.get(&armed.fighter)?;
    let mut ship = Ship::clone(content.get(&fighter.ship)?);
    let uniform = armed.culture.as_ref().and_then(|culture| content.get(culture)).map(|culture| &culture.livery);
    ship.livery = uniform.or(fighter.livery.as_ref()).unwrap_or(&ship.livery).clone();
    ship.weapon = fighter.weapon.clone().or(ship.weapon);
    (ship.hull, ship.shield) = (ship.hull * fighter.toughness, ship.shield * fighter.toughness);
    Some(Arc::new(ship))
}
