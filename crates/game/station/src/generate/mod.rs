//! Generates a station from a culture and a seed: a layout places the rooms, then each is furnished.

mod additions;
mod furnish;
mod layouts;

pub(crate) use additions::{add_from_file, middle_of};

use bevy::prelude::*;
use farhaul_content::{Content, Culture, Id, Purpose, Room, RoomShape, Shape, Station};
use farhaul_math::{Rand, nose};
use layouts::{Chamber, Plan};
use std::sync::Arc;

/// Units across a corridor.
const CORRIDOR_WIDTH: f32 = 56.0;
/// Units that a corridor runs past each end, so that two that meet there overlap.
const OVERRUN: f32 = 4.0;
const RING_SIDES: u32 = 48;
/// Units round the ship's berth that are kept clear.
const PAD_RADIUS: f32 = 98.0;

/// A culture with a station's own styles laid over it.
pub(crate) fn styled(culture: &Arc<Culture>, station: &Station) -> Arc<Culture> {
    let mut culture = culture.clone();
    for (&purpose, style) in &station.styles {
        let (rooms, mut style) = (&mut Arc::make_mut(&mut culture).rooms, style.clone());
        if let Some(usual) = rooms.get(&purpose).filter(|_| style.dialogue.is_none()) {
            (style.dialogue, style.keeper) = (usual.dialogue.clone(), usual.keeper.clone());
        }
        rooms.insert(purpose, style);
    }
    culture
}

/// `file` is the station's own, if it has one.
pub(crate) fn generate(
    content: &Content,
    culture_id: &Id<Culture>,
    file: Option<&Station>,
    seed: u64,
) -> Option<Station> {
    let mut station = Station::new(String::new(), culture_id.clone());
    (station.styles, station.dockers) = (file.map(|file| file.styles.clone()).unwrap_or_default(), true);
    let (culture, rand) = (&styled(content.get(culture_id)?, &station), &mut Rand::chacha(seed));
    let plan = Plan::new(*rand.choice(&culture.layouts).ok()?, rand);
    let straights = plan.corridors.iter().map(|&(from, to)| straight(from, to));
    let passages = plan.ring.into_iter().flat_map(ring_halves).chain(straights);
    station.rooms.extend(passages.map(|corners| Room::new(Shape::Polygon(corners), Purpose::Passage)));
    for chamber in &plan.chambers {
        let shape = if chamber.is_cavern { RoomShape::Jagged } else { culture.room_shape };
        let mut room = Room::new(outline(chamber, shape, rand), chamber.purpose);
        room.name = culture.rooms.get(&chamber.purpose).map(|style| style.name.clone()).unwrap_or_default();
        station.rooms.push(room);
    }
    furnish::furnish(&mut station, &plan, culture, content, rand);
    Some(station)
}

fn straight(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let along = (to - from).normalize_or_zero();
    let (from, to, across) = (from - along * OVERRUN, to + along * OVERRUN, along.perp() * CORRIDOR_WIDTH / 2.0);
    vec![from - across, to - across, to + across, from + across]
}

/// A room cannot have a hole. The halves overlap by whole sides, so that their union is smooth.
fn ring_halves(radius: f32) -> [Vec<Vec2>; 2] {
    [0, RING_SIDES / 2].map(|first| {
        let arc = |reach: f32| {
            (first..=first + RING_SIDES / 2 + 1)
                .map(move |side| nose((side % RING_SIDES) as f32 / RING_SIDES as f32) * reach)
        };
        arc(radius - CORRIDOR_WIDTH / 2.0).chain(arc(radius + CORRIDOR_WIDTH / 2.0).rev()).collect()
    })
}

/// A shape that holds the whole of the chamber's circle.
fn outline(chamber: &Chamber, shape: RoomShape, rand: &mut Rand) -> Shape {
    let Chamber { centre, radius, .. } = *chamber;
    let mut polygon = |sides: u32, reach: (f32, f32)| {
        let corner = |side| centre + nose(0.25 + side as f32 / sides as f32) * radius * rand.between(reach.0, reach.1);
        Shape::Polygon((0..sides).map(corner).collect())
    };
    match shape {
        RoomShape::Round => Shape::Circle { x: centre.x, y: centre.y, r: radius * 1.08 },
        RoomShape::Hexagon => polygon(6, (1.17, 1.17)),
        RoomShape::Jagged => {
            polygon(if chamber.is_cavern { 17 } else { 11 }, (1.05, if chamber.is_cavern { 1.17 } else { 1.3 }))
        }
        _ => {
            let half = Vec2::new(radius * rand.between(1.0, 1.2), radius).round();
            Shape::Rect { x: centre.x - half.x, y: centre.y - half.y, w: 2.0 * half.x, h: 2.0 * half.y }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::{Condition, Layout, Routine};
    use farhaul_nav::{Area, NavMap, Search};

    /// Steps that the movement primitive takes over a route.
    fn steps_to_walk(map: &NavMap, from: Vec2, to: Vec2, speed: f32) -> Option<u32> {
        let (mut at, mut steps) = (from, 0);
        for corner in map.route(&mut Search::default(), from, to)? {
            while at != corner {
                at = Some(map.floor().step(at, corner, speed)).filter(|&next| next != at)?;
                steps += 1;
            }
        }
        Some(steps)
    }

    fn assert_everyone_is_in_reach(station: &Station, content: &Content, what: &str) {
        let mut with_doors_open = station.clone();
        with_doors_open.props.retain(|prop| prop.when == Condition::Always);
        let (map, speed) = (NavMap::new(with_doors_open.floor(content)), content.tuning.walking.walk);
        assert!(station.rooms.iter().any(|room| room.purpose == Purpose::Dock), "{what} has no dock");
        let is_staffed = station.wreck.is_none();
        for service in Purpose::SERVICES.into_iter().filter(|_| is_staffed) {
            let keeper = station.people.iter().find(|person| person.service == Some(service));
            let steps = keeper.and_then(|keeper| steps_to_walk(&map, station.entrance, keeper.at, speed));
            assert!(steps.is_some_and(|steps| steps <= 10 * 60), "{what}: {steps:?} steps to the {service:?}");
        }
        let runner = station.people.iter().find(|person| person.dialogue == Some(Id::new("runner")));
        let steps = runner.and_then(|runner| steps_to_walk(&map, station.entrance, runner.at, speed));
        assert!(!is_staffed || steps.is_some_and(|steps| steps <= 60), "{what}: {steps:?} steps to the runner");
        for person in &station.people {
            let stops = if let Routine::Rounds(stops) = &person.routine { &stops[..] } else { &[] };
            assert!(stops.iter().chain([&person.at]).all(|&stop| map.reachable(station.entrance, stop)), "{what}");
        }
    }

    #[test]
    fn in_a_thousand_stations_every_service_is_within_ten_seconds_and_the_runner_within_one() {
        let content = Content::load(&[]).unwrap();
        for (seed, (id, _)) in (0..1000).zip(content.all::<Culture>().cycle()) {
            let station = generate(&content, id, None, seed).unwrap();
            assert_everyone_is_in_reach(&station, &content, &format!("{id} seed {seed}"));
        }
        for (id, station) in content.all::<Station>() {
            let culture = station.culture.as_ref().unwrap_or(&content.tuning.defaults.culture);
            let generated = station.generated.and_then(|seed| generate(&content, culture, Some(station), seed));
            assert_everyone_is_in_reach(generated.as_ref().unwrap_or(station), &content, id.as_str());
        }
    }

    #[test]
    fn rooms_never_run_into_each_other() {
        let content = Content::load(&[]).unwrap();
        for (seed, (id, _)) in (0..400).zip(content.all::<Culture>().cycle()) {
            let rooms = generate(&content, id, None, seed).unwrap().rooms;
            let chambers = rooms.iter().filter(|room| room.purpose != Purpose::Passage);
            let drawn: Vec<_> = chambers.map(|room| Area::union([&room.shape.polygon()]).grown(12.0)).collect();
            for (index, room) in drawn.iter().enumerate() {
                assert!(
                    drawn[..index].iter().all(|other| other.within(room).outlines().count() == 0),
                    "{id} seed {seed}"
                );
            }
        }
    }

    #[test]
    fn the_walls_of_a_ring_are_smooth() {
        for radius in [240.0, 251.3, 262.0] {
            let halves = ring_halves(radius).map(farhaul_nav::Polygon::new);
            let walls: Vec<_> = Area::union(&halves).grown(11.0).grown(7.0).outlines().collect();
            assert_eq!(walls.len(), 2);
            for corner in walls.iter().flat_map(|wall| wall.points()) {
                let from_middle = (corner.length() - radius).abs();
                assert!((from_middle - CORRIDOR_WIDTH / 2.0 - 18.0).abs() < 0.2, "a tooth at {corner}");
            }
        }
    }

    #[test]
    fn the_seed_decides_the_station_and_every_family_is_built() {
        let content = Content::load(&[]).unwrap();
        let station = |seed| generate(&content, &content.tuning.defaults.culture, None, seed);
        assert_eq!(station(1), station(1));
        assert_ne!(station(1), station(2));
        for layout in [Layout::Ring, Layout::Spine, Layout::Cluster, Layout::HollowRock] {
            assert!(content.all::<Culture>().any(|(_, culture)| culture.layouts.contains(&layout)));
        }
    }
}
