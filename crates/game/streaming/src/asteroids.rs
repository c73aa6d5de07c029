//! Fills new chunks with rocks, and drops the rocks that are left behind.

use crate::chunks::LoadedChunks;
use crate::galaxy::{Galaxy, Sector};
use bevy::prelude::*;
use farhaul_content::Belt;
use farhaul_core::{
    Body, Catalog, Contour, Freight, Frontier, Hull, Landmark, Lanes, Place, PlaceKind, Player, Rock, SimId, SimIds,
    Streams, Towed,
};
use farhaul_math::{CHUNK_SIZE, Position, Rand, lerp, nose};

/// Units kept between a new rock and any ship or place.
const CLEARANCE: f32 = 260.0;
/// Units from a chunk's middle within which a place may reach into it.
const NEAR: f32 = 1.5 * CHUNK_SIZE;
/// Turns a step.
const FASTEST_SPIN: f32 = 0.0008;

pub(crate) fn drop_distant(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    rocks: Query<(Entity, &Body), (With<Rock>, Without<Towed>)>,
) {
    let reach = LoadedChunks::keep_reach();
    for (rock, _) in rocks.iter().filter(|(_, rock)| !player.position.chunk.within(rock.position.chunk, reach)) {
        commands.entity(rock).despawn();
    }
}

pub(crate) fn fill(
    mut commands: Commands,
    chunks: Res<LoadedChunks>,
    landmarks: Query<(&SimId, &Landmark)>,
    ships: Query<(&Body, &Contour), Or<(With<Hull>, With<Freight>)>>,
    catalog: Res<Catalog>,
    galaxy: Res<Galaxy>,
    frontier: Res<Frontier>,
    lanes: Res<Lanes>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    if chunks.fresh.is_empty() {
        return;
    }
    let rand = streams.get("asteroids");
    let places: Vec<&Landmark> = landmarks.iter().sort::<&SimId>().map(|(_, place)| place).collect();
    for &chunk in &chunks.fresh {
        let middle = chunk.corner() + Vec2::splat(CHUNK_SIZE / 2.0);
        let near: Vec<&Landmark> = places.iter().copied().filter(|place| place.gap(middle) < NEAR).collect();
        let solids = near.iter().filter(|place| place.is_solid()).map(|place| (place.position, place.radius));
        let ships = ships.iter().map(|(body, contour)| (body.position, contour.radius()));
        let mut taken: Vec<(Position, f32)> =
            solids.chain(ships).map(|(at, radius)| (at, radius + CLEARANCE)).collect();

        let mut sow = |belt: &Belt, thickness: &dyn Fn(Position) -> f32| {
            for _ in 0..(belt.density + rand.random()) as u32 {
                let position = chunk.corner() + Vec2::new(rand.random(), rand.random()) * CHUNK_SIZE;
                let radius = lerp(belt.size.0, belt.size.1, rand.random().powi(2));
                if rand.chance(thickness(position))
                    && taken.iter().all(|&(at, room)| (position - at).length() > room + radius)
                    && !frontier.is_swept(position, radius, &lanes)
                {
                    taken.push((position, radius));
                    commands.spawn(rock(belt, ids.next_id(), position, radius, rand));
                }
            }
        };
        let strays = galaxy.region(Sector::of(middle)).and_then(|region| catalog.get(region.strays.as_ref()?));
        if let Some(belt) = strays.filter(|_| galaxy.is_procedural()) {
            sow(belt, &|_| 1.0);
        }
        for place in &near {
            if let PlaceKind::Belt(id, width) = &place.kind
                && let Some(belt) = catalog.get(id)
            {
                // Thickest along the middle, and thinning to nothing at the edges.
                let thickness = |position| 1.0 - (1.0 + place.gap(position) / (width / 2.0)).powi(2);
                let is_in_a_gap = |position: Position| {
                    let outward = position - place.position;
                    let mut gaps = place.gaps(&catalog).filter(|_| frontier.is_on()).map(nose);
                    gaps.any(|way| way.dot(outward) > 0.0 && way.perp_dot(outward).abs() < Place::GAP_WIDTH / 2.0)
                };
                sow(belt, &|position| if is_in_a_gap(position) { 0.0 } else { thickness(position) });
            }
        }
    }
}

fn rock(belt: &Belt, id: SimId, position: Position, radius: f32, rand: &mut Rand) -> impl Bundle + use<> {
    let ore = rand.chance(belt.richness).then(|| rand.choice(&belt.ores).ok().cloned()).flatten();
    let (heading, velocity, spin) =
        (rand.random(), rand.in_disc(belt.drift), rand.between(-FASTEST_SPIN, FASTEST_SPIN));
    Rock { color: belt.color, ore, damage: 0.0 }.bundle(id, Body { position, heading, velocity, spin }, radius, rand)
}
