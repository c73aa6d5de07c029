//! The station that the player is in. It exists from docking until launch.

use crate::chatter::Chatter;
use crate::generate::generate;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Culture, Purpose, Station};
use farhaul_core::*;
use farhaul_math::{Rand, closest_on_segment, heading_toward, mix_text};
use farhaul_nav::{NavMap, Search};
use std::sync::Arc;

/// The smallest and largest radius in units of the pad that the player's ship stands on.
const PAD_RADII: (f32, f32) = (36.0, 100.0);

/// The station that the player is in.
#[derive(Resource)]
pub struct Interior {
    pub(crate) layout: Arc<Layout>,
    pub(crate) search: Search,
    /// Whom the player is walking up to, or talking to.
    pub(crate) company: Option<SimId>,
}

/// What never changes about an interior.
pub(crate) struct Layout {
    pub place: Arc<Place>,
    pub station: Arc<Station>,
    pub culture: Arc<Culture>,
    pub map: NavMap,
    /// The centre and radius of the ship's pad.
    pub berth: Vec2,
    pub pad_radius: f32,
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

    /// Sends a walker to the nearest point to `goal` that it can reach.
    pub(crate) fn send(&mut self, walker: &mut Walker, goal: Vec2, speed: f32) {
        let (map, from) = (&self.layout.map, walker.position);
        let route = map.route(&mut self.search, from, goal);
        let route = route.or_else(|| map.route(&mut self.search, from, map.nearest_reachable(from, goal)));
        walker.follow(route.unwrap_or_default(), speed);
    }
}

impl std::fmt::Debug for Interior {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} with {:?}", self.layout.place, self.company)
    }
}

impl Layout {
    fn of(place: &Arc<Place>, catalog: &Catalog) -> Option<Self> {
        let PlaceKind::Station(culture, plan) = &place.kind else { return None };
        let station = match plan {
            StationPlan::Authored(id) => catalog.get(id)?.clone(),
            StationPlan::Generated(seed) => Arc::new(generate(catalog, culture, place.name.clone(), *seed)?),
        };
        let (map, berth) = (NavMap::new(station.floor(catalog)), station.berth.unwrap_or(station.entrance));
        let walls: Vec<_> = farhaul_nav::Area::union(map.floor().rooms()).outlines().collect();
        let room =
            walls.iter().flat_map(|wall| wall.edges()).map(|(a, b)| closest_on_segment(berth, a, b).distance(berth));
        let pad_radius = room.fold(PAD_RADII.1, f32::min).max(PAD_RADII.0);
        Some(Self { place: place.clone(), culture: catalog.get(culture)?.clone(), station, map, berth, pad_radius })
    }

    /// The middle of the named room that a point is in, and that room.
    pub fn room_at(&self, point: Vec2) -> Option<(Vec2, &farhaul_content::Room)> {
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

pub(crate) fn follow_the_player(
    mut commands: Commands,
    (whereabouts, catalog): (Res<Whereabouts>, Res<Catalog>),
    interior: Option<Res<Interior>>,
    walkers: Query<Entity, With<Walker>>,
    mut traders: Query<&mut Trader>,
    mut ids: ResMut<SimIds>,
) {
    let wanted = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Station);
    if wanted.map(|place| &place.id) == interior.as_ref().map(|interior| &interior.layout.place.id) {
        return;
    }
    commands.remove_resource::<Interior>();
    commands.remove_resource::<Chatter>();
    walkers.iter().for_each(|walker| commands.entity(walker).despawn());
    traders.iter_mut().for_each(|mut trader| trader.visit.ashore = false);
    let Some(layout) = wanted.and_then(|place| Layout::of(place, &catalog)) else { return };

    let entrance = layout.station.entrance;
    commands.spawn((
        ids.next_id(),
        Avatar(Mode::Station),
        Walker::new(entrance, heading_toward(entrance - layout.berth)),
    ));
    // People look the same on every visit.
    let mut looks = Rand::chacha(mix_text(0, layout.place.id.as_str()));
    for person in &layout.station.people {
        let facing = heading_toward(layout.room_at(person.at).map_or(entrance, |(middle, _)| middle) - person.at);
        commands.spawn((
            ids.next_id(),
            Walker::new(person.at, facing),
            Resident::new(person, facing, &layout.culture, &mut looks),
        ));
    }
    commands.insert_resource(Chatter::new(&layout.culture));
    commands.insert_resource(Interior { layout: Arc::new(layout), search: Search::default(), company: None });
}
