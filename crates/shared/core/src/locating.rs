//! Finds the places and the points in space that effects name.

use crate::body::{Body, Contour};
use crate::changing_places::ChangingPlaces;
use crate::chart::Chart;
use crate::docking::Parked;
use crate::fleet::Fleet;
use crate::landmark::Landmark;
use crate::place::{Place, spot_clear_of};
use crate::progress::Progress;
use crate::ship::player_ship;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Location, PlaceId};
use farhaul_math::{Position, nose};
use std::sync::Arc;

/// Units from a place's edge, or a sun's heat, to a spot that is off it.
const OFFING: f32 = 600.0;
/// Units between what an effect puts in space and anything else.
const CLEARANCE: f32 = 90.0;
/// Units from a point beyond which nothing is in the way of the search round it.
const NEIGHBOURHOOD: f32 = 30_000.0;

/// Lists the generated places within some units of a point, whether or not they are in the world. Whichever plugin
/// generates them inserts this.
#[derive(Resource, Clone, Copy)]
pub struct Atlas(pub fn(&World, Position, f32) -> Vec<Arc<Place>>);

/// The place with this id, or that was chosen for it, if it is in the world, on the map or waiting to come.
pub fn find_place(world: &mut World, id: &PlaceId) -> Option<Arc<Place>> {
    let id = world.resource::<Progress>().place(id).clone();
    let present = world.query::<&Landmark>().iter(world).find(|place| place.id == id).map(|place| place.0.clone());
    present.or_else(|| world.resource::<Chart>().find(&id).or(world.resource::<ChangingPlaces>().find(&id)).cloned())
}

/// The nearest point to a location at which something of this radius touches nothing.
///
/// If what the location names is nowhere, the point is ahead of the player.
pub fn locate(world: &mut World, location: &Location, radius: f32) -> Position {
    let player = player_ship(world).get::<Body>().copied().unwrap_or_default();
    let ahead = |world: &World, units: f32| match world.resource::<Whereabouts>().place() {
        Some(port) => off(port, player.position, units.abs()),
        None => player.position + nose(player.heading) * units,
    };
    let wanted = match location {
        Location::Ahead(units) => Some(ahead(world, *units)),
        Location::Aside(units, right) => Some(ahead(world, *units) + nose(player.heading).perp() * -*right),
        Location::Off(id) => find_place(world, id).map(|place| off(&place, player.position, OFFING)),
        Location::Beside(pilot) => world.resource::<Fleet>().get(pilot).map(|report| report.position),
        Location::Point(point) => Some(Position::from_units(*point)),
        _ => None,
    };
    let wanted = wanted.unwrap_or_else(|| ahead(world, OFFING));
    let mut bodies = world.query_filtered::<(&Body, &Contour), Without<Parked>>();
    let mut taken: Vec<_> = bodies.iter(world).map(|(body, contour)| (body.position, contour.radius())).collect();
    let mut landmarks = world.query::<&Landmark>();
    let places = landmarks.iter(world).map(|place| &place.0).chain(world.resource::<Chart>().places());
    taken.extend(places.filter(|place| place.is_solid()).map(|place| (place.position, place.unsafe_radius())));
    taken.retain(|(at, _)| (*at - wanted).length() < NEIGHBOURHOOD);
    spot_clear_of(wanted, radius + CLEARANCE, &taken)
}

/// A point some units off a place toward the player, or the nearest part of a belt.
fn off(place: &Place, player: Position, units: f32) -> Position {
    let reach = if place.is_solid() { place.unsafe_radius() + units } else { place.radius };
    place.position + (player - place.position).normalize_or(Vec2::NEG_Y) * reach
}
