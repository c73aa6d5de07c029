//! An interior's floor and furniture. When the story changes those, it is laid out anew.

use crate::generate::{add_from_file, generate, middle_of, styled};
use bevy::prelude::*;
use farhaul_content::{Content, Culture, Id, Purpose, Room, RoomStyle, Specialty, Station};
use farhaul_core::{Catalog, Place, PlaceKind, StationPlan};
use farhaul_interior::{FloorMap, FloorPlan, Shape};
use farhaul_math::closest_on_segment;
use farhaul_nav::{Area, Floor, Polygon};
use std::sync::Arc;

/// The smallest and largest radius in units of the pad that the player's ship stands on.
const PAD_RADII: (f32, f32) = (36.0, 100.0);
/// Units from its edge to someone who stands beside it.
const PAD_CLEARANCE: f32 = 22.0;

pub(crate) struct Layout {
    pub place: Arc<Place>,
    /// With every prop that it can have, and which of them are there now.
    pub whole: Arc<Station>,
    pub props_shown: Vec<bool>,
    /// With only those.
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
    /// A station with all that it can have. Its walls are those of its `builder`.
    pub fn whole_of(place: &Place, builder: &Id<Culture>, catalog: &Catalog) -> Option<Arc<Station>> {
        match &place.kind {
            PlaceKind::Station(_, StationPlan::Authored(id)) => catalog.get(id).cloned(),
            PlaceKind::Station(_, StationPlan::Generated(seed)) => {
                let own = catalog.get::<Station>(&place.id.cast());
                let mut file = own.map_or_else(|| Station::new(String::new(), builder.clone()), |own| (**own).clone());
                file.name.clone_from(&place.name);
                Self::generated(file, place.specialty(catalog), builder, *seed, catalog).map(Arc::new)
            }
            _ => None,
        }
    }

    /// A generated station, with what its file and its specialty add.
    pub fn generated(
        mut file: Station,
        specialty: Option<&Specialty>,
        builder: &Id<Culture>,
        seed: u64,
        content: &Content,
    ) -> Option<Station> {
        if let Some(specialty) = specialty {
            file.styles = specialty.hall.iter().map(|hall| (Purpose::Hall, hall.clone())).chain(file.styles).collect();
            file.people.extend_from_slice(&specialty.people);
            file.props.extend_from_slice(&specialty.props);
        }
        let mut station = generate(content, builder, Some(&file), seed)?;
        station.name.clone_from(&file.name);
        add_from_file(&mut station, &file, content);
        Some(station)
    }

    /// `seed` decides where people wander on this visit.
    pub fn new(
        place: &Arc<Place>,
        whole: Arc<Station>,
        props_shown: Vec<bool>,
        catalog: &Catalog,
        seed: u64,
    ) -> Option<Self> {
        let (mut station, mut shown) = (whole.clone(), props_shown.iter());
        if props_shown.contains(&false) {
            Arc::make_mut(&mut station).props.retain(|_| shown.next() == Some(&true));
        }
        let (plan, berth) = (plan_of(&station.floor(catalog), seed), station.berth.unwrap_or(station.entrance));
        let map = FloorMap::new(&plan).inspect_err(|fault| error!("nobody can walk in {}: {fault}", place.id)).ok()?;
        let walls: Vec<_> = Area::union(map.floor().rooms()).outlines().collect();
        let room =
            walls.iter().flat_map(|wall| wall.edges()).map(|(a, b)| closest_on_segment(berth, a, b).distance(berth));
        let pad_radius = room.fold(PAD_RADII.1, f32::min).max(PAD_RADII.0);
        let culture = styled(catalog.get(place.culture()?)?, &station);
        Some(Self { place: place.clone(), culture, whole, props_shown, station, plan, map, berth, pad_radius })
    }

    /// Each room, with its shape on the floor. A later one lies over an earlier one.
    pub fn rooms(&self) -> impl DoubleEndedIterator<Item = (&Polygon, &Room)> {
        self.map.floor().rooms().iter().zip(&self.station.rooms)
    }

    /// The middle of the named room that a point is in, and that room.
    pub fn room_at(&self, point: Vec2) -> Option<(Vec2, &Room)> {
        let here = self.rooms().filter(|(shape, room)| !room.name.is_empty() && shape.contains(point));
        here.map(|(shape, room)| (shape.bounds().centre(), room)).next_back()
    }

    /// How a room is fitted out, unless it is a plain corridor.
    pub fn style_of(&self, room: &Room) -> Option<&RoomStyle> {
        let styles = Some(&self.culture.rooms).filter(|_| room.purpose != Purpose::Passage || !room.name.is_empty())?;
        styles.get(&room.purpose).or(styles.get(&Purpose::Hall))
    }

    /// The same, for the room that a point is in.
    pub fn style_at(&self, point: Vec2) -> Option<&RoomStyle> {
        self.rooms().rev().filter(|(shape, _)| shape.contains(point)).find_map(|(_, room)| self.style_of(room))
    }

    /// Whether the ship stands over a point, in a station that has a berth for it.
    pub fn is_on_pad(&self, point: Vec2) -> bool {
        self.station.berth.is_some() && point.distance(self.berth) < self.pad_radius
    }

    /// The point, or the nearest floor beside the pad if it is on that.
    pub fn off_the_pad(&self, point: Vec2) -> Vec2 {
        if !self.is_on_pad(point) {
            return point;
        }
        let beside = self.berth + (point - self.berth).normalize_or(Vec2::X) * (self.pad_radius + PAD_CLEARANCE);
        self.map.nearest_reachable(self.station.entrance, beside)
    }

    /// The middle of the first room that is for this.
    pub fn middle_of(&self, purpose: Purpose) -> Option<Vec2> {
        middle_of(&self.station, purpose)
    }

    /// Where a customer of a service stands: in front of its keeper.
    pub fn counter(&self, service: Purpose, reach: f32) -> Option<Vec2> {
        let keeper = self.station.people.iter().find(|person| person.service == Some(service))?.at;
        Some(keeper.move_towards(self.room_at(keeper).map_or(self.station.entrance, |(middle, _)| middle), reach))
    }
}
