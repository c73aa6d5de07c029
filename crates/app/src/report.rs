//! The state of the game as one line of JSON.

use bevy::ecs::resource::IsResource;
use bevy::ecs::system::SystemIdMarker;
use bevy::prelude::*;
use farhaul_core::{
    Avatar, Body, CargoHold, Clock, Drive, Logbook, Mode, Objective, Player, Progress, Wallet, Whereabouts, state_hash,
};
use farhaul_planet::Rover;
use farhaul_station::Walker;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// Bevy keeps its resources, observers and registered systems as entities too.
type InTheGame = (Without<IsResource>, Without<Observer>, Without<SystemIdMarker>);

#[derive(Serialize)]
struct Report {
    step: u64,
    #[serde(flatten)]
    player: Option<PlayerState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    credits: u32,
    cargo: BTreeMap<String, u32>,
    condition: BTreeMap<String, f32>,
    flags: BTreeSet<String>,
    done: BTreeSet<String>,
    failed: BTreeSet<String>,
    counters: BTreeMap<String, i64>,
    jobs: BTreeMap<String, String>,
    places: BTreeMap<String, String>,
    built: BTreeMap<String, u32>,
    villages: BTreeMap<String, String>,
    radio: Option<String>,
    entities: usize,
    hash: String,
}

#[derive(Serialize)]
#[serde(tag = "mode", rename_all = "lowercase")]
enum PlayerState {
    Space { chunk: [i64; 2], offset: Vec2, velocity: Vec2, heading: f32, throttle: f32 },
    Station { position: Vec2 },
    Planet { position: Vec3, forward: Vec3, up: Vec3, speed: f32, grounded: bool, loaded: usize, dropped: usize },
}

fn player_state(world: &mut World) -> Option<PlayerState> {
    Some(match world.resource::<Whereabouts>().mode() {
        Mode::Space => {
            let (body, drive) = world.query_filtered::<(&Body, &Drive), With<Player>>().single(world).ok()?;
            let (chunk, offset) = ([body.position.chunk.x, body.position.chunk.y], body.position.offset);
            PlayerState::Space {
                chunk,
                offset,
                velocity: body.velocity,
                heading: body.heading,
                throttle: drive.throttle,
            }
        }
        Mode::Station => PlayerState::Station {
            position: world.query_filtered::<&Walker, With<Avatar>>().single(world).ok()?.position,
        },
        Mode::Planet => {
            let rover = world.query_filtered::<&Rover, With<Avatar>>().single(world).ok()?.clone();
            let hold = world.query_filtered::<&CargoHold, With<Player>>().single(world).ok()?;
            let dropped = hold.dropped_on(&world.resource::<Whereabouts>().place()?.id).count();
            let (position, speed, grounded) = (rover.position, rover.velocity.length(), rover.grounded());
            PlayerState::Planet {
                position,
                forward: rover.forward(),
                up: rover.up(),
                speed,
                grounded,
                loaded: hold.on_rover().count(),
                dropped,
            }
        }
    })
}

/// The stage of each job. A contract has no id of its own, so it goes by its number.
fn jobs(world: &World) -> BTreeMap<String, String> {
    let missions = world.resource::<Progress>().stages.iter().map(|(id, stage)| (id.to_string(), stage.clone()));
    let contracts = world.resource::<Objective>().by_job().map(|goals| &goals[0]).filter(|goal| goal.is_contract);
    missions.chain(contracts.map(|goal| (format!("contract#{}", goal.job.0), goal.stage().id.clone()))).collect()
}

fn built(world: &World) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::new();
    for built in world.resource::<farhaul_core::Holdings>().structures().filter(|it| it.is_finished()) {
        *counts.entry(built.kind.to_string()).or_default() += 1;
    }
    counts
}

/// The latest stage of each settlement, by `planet/site`.
fn villages(world: &World) -> BTreeMap<String, String> {
    let planets = world.resource::<farhaul_core::Holdings>().iter();
    let all = planets.flat_map(|(planet, holding)| holding.settlements.iter().map(move |it| (planet, it)));
    all.filter_map(|(planet, it)| Some((format!("{planet}/{}", it.site), it.reached().last()?.to_string()))).collect()
}

fn cargo(world: &mut World) -> BTreeMap<String, u32> {
    let mut holds = world.query_filtered::<&CargoHold, With<Player>>();
    holds.iter(world).flat_map(CargoHold::iter).map(|(id, crates)| (id.to_string(), crates)).collect()
}

fn condition(world: &mut World) -> BTreeMap<String, f32> {
    let mut holds = world.query_filtered::<&CargoHold, With<Player>>();
    holds.iter(world).flat_map(|hold| hold.iter().map(|(id, _)| (id.to_string(), hold.condition(id)))).collect()
}

pub(crate) fn report(world: &mut World) -> String {
    let report = Report {
        step: world.resource::<Clock>().steps(),
        player: player_state(world),
        place: world.resource::<Whereabouts>().place().map(|place| place.id.to_string()),
        credits: world.resource::<Wallet>().credits,
        cargo: cargo(world),
        condition: condition(world),
        flags: world.resource::<Progress>().flags.clone(),
        done: world.resource::<Progress>().done.iter().map(ToString::to_string).collect(),
        failed: world.resource::<Progress>().failed.keys().map(ToString::to_string).collect(),
        counters: world.resource::<Progress>().counters.clone(),
        jobs: jobs(world),
        places: world.resource::<Progress>().places.iter().map(|(id, it)| (id.clone(), it.name.clone())).collect(),
        built: built(world),
        villages: villages(world),
        radio: world.resource::<Logbook>().back().map(|line| line.text.clone()),
        entities: world.query_filtered::<(), InTheGame>().iter(world).count(),
        hash: state_hash(world),
    };
    serde_json::to_string(&report).expect("a report has only strings, numbers, and lists and maps of them")
}
