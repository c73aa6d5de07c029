//! What never changes about an interior.

use crate::generate::generate;
use bevy::prelude::*;
use farhaul_content::{Culture, Purpose, Room, Station};
use farhaul_core::{Catalog, Place, PlaceKind, StationPlan};
use farhaul_interior::{FloorMap, FloorPlan, Shape};
use farhaul_math::closest_on_segment;
use farhaul_nav::{Area, Floor, Polygon};
use std::sync::Arc;

/// The smallest and largest radius in units of the pad that the player's ship stands on.
const PAD_RADII: (f32, f32) = (36.0, 100.0);

pub(crate) struct Layout {
    pub place: Arc<Place>,
    pub station: Arc<Station>,
    pub culture: Arc<Culture>,
    pub plan: FloorPlan,
    pub map: FloorMap,
    /// The centre and radius of the ship's pad.
    pub berth: Vec2,
    pub pad_radius: f32,
}

fn plan_of(floor: &Floor, seed: u64) -> FloorPlan {
    let shapes = |polygons: &[Polygon]| -> Vec<Shape> {
        let with_area = polygons.iter().filter(|polygon| polygon.signed_area() != 0.0);
        with_area.map(|polygon| Shape::Polygon(polygon.points().to_vec())).collect()
    };
    FloorPlan::new(shapes(floor.rooms())).with(|plan| (plan.footprints, plan.seed) = (shapes(floor.footprints()), seed))
}

impl Layout {
    /// `seed` decides where people wander on this visit.
    pub fn of(place: &Arc<Place>, catalog: &Catalog, seed: u64) -> Option<Self> {
        let PlaceKind::Station(culture, plan) = &place.kind else { return None };
        let station = match plan {
            StationPlan::Authored(id) => catalog.get(id)?.clone(),
            StationPlan::Generated(seed) => Arc::new(generate(catalog, culture, place.name.clone(), *seed)?),
        };
        let (plan, berth) = (plan_of(&station.floor(catalog), seed), station.berth.unwrap_or(station.entrance));
        let map = FloorMap::new(&plan).inspect_err(|fault| error!("nobody can walk in {}: {fault}", place.id)).ok()?;
        let walls: Vec<_> = Area::union(map.floor().rooms()).outlines().collect();
        let room =
            walls.iter().flat_map(|wall| wall.edges()).map(|(a, b)| closest_on_segment(berth, a, b).distance(berth));
        let pad_radius = room.fold(PAD_RADII.1, f32::min).max(PAD_RADII.0);
        let culture = catalog.get(culture)?.clone();
        Some(Self { place: place.clone(), culture, station, plan, map, berth, pad_radius })
    }

    /// The middle of the named room that a point is in, and that room.
    pub fn room_at(&self, point: Vec2) -> Option<(Vec2, &Room)> {
        let rooms = self.map.floor().rooms().iter().zip(&self.station.rooms);
        let here = rooms.filter(|(shape, room)| !room.name.is_empty() && shape.contains(point));
        here.map(|(shape, room)| (shape.bounds().centre(), room)).next_back()
    }

    /// Where a customer of a service stands: in front of its keeper.
    pub fn counter(&self, service: Purpose, reach: f32) -> Option<Vec2> {
        let keeper = self.station.people.iter().find(|person| person.service == Some(service))?.at;
        Some(keeper.move_towards(self.room_at(keeper).map_or(self.station.entrance, |(middle, _)| middle), reach))
    }
}
