//! Adds a file's own props and people to a generated station, each on the nearest free floor to where it asks to be.

use super::PAD_RADIUS;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Furnishing, Purpose, Routine, Station};
use farhaul_math::{Rand, mix_text, nose};
use farhaul_nav::{Area, Floor, NavMap, Polygon};

/// Units of floor left all round a prop, so that it can never close a way.
const WALKWAY: f32 = 14.0;
/// The search spirals outward: its tries, the turns from one to the next, and the units that its first goes.
const TRIES: u16 = 8000;
const STRIDE_TURNS: f32 = 0.382;
const STRIDE_UNITS: f32 = 9.0;

pub(crate) fn middle_of(station: &Station, purpose: Purpose) -> Option<Vec2> {
    station.rooms.iter().find(|room| room.purpose == purpose).map(|room| room.shape.polygon().bounds().centre())
}

pub(crate) fn add_from_file(station: &mut Station, file: &Station, content: &Content) {
    let origin =
        |station: &Station, room: Option<Purpose>| room.and_then(|it| middle_of(station, it)).unwrap_or_default();
    let mut added = 0;
    for prop in file.props.iter().take(Station::MOST_ADDED_PROPS) {
        let (wanted, mut prop) = (origin(station, prop.room) + prop.at, prop.clone());
        prop.at = Vec2::ZERO;
        let surround = prop.footprint(content).and_then(|shape| Area::union([&shape]).grown(WALKWAY).outlines().next());
        let generated = station.props.len() - added;
        let place = |surround: Polygon| {
            free_spot(station, &station.floor(content), wanted, &surround)
                .or_else(|| make_room(station, generated, wanted, &surround, content))
        };
        if let Some(at) = surround.and_then(place) {
            prop.at = at;
            station.props.push(prop);
            added += 1;
        } else {
            warn!("{} has no floor free for the prop `{}`", station.name, prop.prop);
        }
    }
    if file.people.is_empty() {
        return;
    }
    let (map, generated) = (NavMap::new(station.floor(content)), station.people.len());
    let (culture, rand) =
        (station.culture.as_ref().and_then(|id| content.get(id)), &mut Rand::chacha(mix_text(0, &station.name)));
    for mut person in file.people.iter().cloned() {
        let (origin, entrance) = (origin(station, person.room), station.entrance);
        if person.name.is_empty() {
            person.name = culture.map(|culture| culture.people_names.roll(rand)).unwrap_or_default();
        }
        let has_spot = person.room.is_some() || person.at != Vec2::ZERO;
        person.at = map.nearest_reachable(entrance, origin + person.at);
        if let Routine::Rounds(stops) = &mut person.routine {
            stops.iter_mut().for_each(|stop| *stop = map.nearest_reachable(entrance, origin + *stop));
        }
        // One who always keeps a service takes the place of its generated keeper.
        let takes_over = person.service.filter(|_| person.when == Condition::Always);
        match station.people[..generated].iter_mut().find(|keeper| takes_over.is_some() && keeper.service == takes_over)
        {
            Some(keeper) => {
                person.at = if has_spot { person.at } else { keeper.at };
                *keeper = person;
            }
            None => station.people.push(person),
        }
    }
}

/// Finds a spot as if there were none of the culture's scattered props, and takes away those that are in the way. Only
/// the first `generated` props can be such.
fn make_room(
    station: &mut Station,
    generated: usize,
    wanted: Vec2,
    surround: &Polygon,
    content: &Content,
) -> Option<Vec2> {
    let mut bare = station.clone();
    bare.props.retain(|prop| station.props[generated..].contains(prop) || !is_scattered(prop, station, content));
    let spot = free_spot(&bare, &bare.floor(content), wanted, surround)?;
    let taken = Area::union([&Polygon::new(surround.points().iter().map(|corner| spot + corner).collect())]);
    let is_clear = |shape: Polygon| Area::union([&shape]).within(&taken).outlines().next().is_none();
    station.props.retain(|prop| bare.props.contains(prop) || prop.footprint(content).is_none_or(is_clear));
    Some(spot)
}

fn is_scattered(prop: &Furnishing, station: &Station, content: &Content) -> bool {
    let usual = station.culture.iter().filter_map(|id| content.get(id)).flat_map(|culture| culture.rooms.values());
    usual.chain(station.styles.values()).any(|style| style.props.contains(&prop.prop))
}

/// `surround` is the outline of the walkway round a prop that stands at the origin.
fn free_spot(station: &Station, floor: &Floor, wanted: Vec2, surround: &Polygon) -> Option<Vec2> {
    let stops = station.people.iter().flat_map(|person| {
        let rounds = if let Routine::Rounds(stops) = &person.routine { &stops[..] } else { &[] };
        rounds.iter().copied().chain([person.at])
    });
    let points = stops.chain(station.props.iter().map(|prop| prop.at)).chain([station.entrance]);
    let points: Vec<_> = points.collect();
    let is_free = |&spot: &Vec2| {
        let is_off_the_pad =
            |corner: Vec2| station.berth.is_none_or(|berth| berth.distance(spot + corner) > PAD_RADIUS);
        floor.contains(spot)
            && points.iter().all(|&point| !surround.contains(point - spot))
            && surround.points().iter().copied().chain([Vec2::ZERO]).all(is_off_the_pad)
            && surround.edges().all(|(from, to)| floor.contains(spot + from) && floor.is_clear(spot + from, spot + to))
    };
    (0..TRIES)
        .map(f32::from)
        .map(|tried| wanted + nose(tried * STRIDE_TURNS) * STRIDE_UNITS * tried.sqrt())
        .find(is_free)
}
