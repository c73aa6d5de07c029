//! Dockers, who carry what the player sells, hands over or takes on between the ship and where the player stands.

use crate::interior::Interior;
use crate::routines::{Resident, Task};
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Commodity, Id, Person, Posture};
use farhaul_core::{Avatar, CargoHold, Catalog, Player, SimId, SimIds, Streams};
use farhaul_interior::Goal;
use std::collections::{BTreeMap, VecDeque};

/// A great load is shown by only so many trips.
const MOST_TRIPS: usize = 6;
/// Steps from one docker to the next.
const SPACING: u32 = 55;
/// Units short of the player at which they stop.
const ASIDE: f32 = 34.0;

/// The dockers' work on this visit.
#[derive(Resource, Debug, Default)]
pub(crate) struct Docket {
    /// The hold a step ago.
    counted: Option<BTreeMap<Id<Commodity>, u32>>,
    trips: VecDeque<Docker>,
    wait: u32,
}

#[derive(Component, Debug)]
pub(crate) struct Docker {
    cargo: Id<Commodity>,
    /// Whether the crate goes to the ship.
    is_loading: bool,
    /// Where they are still to go before turning back.
    counter: Option<Vec2>,
}

pub(crate) fn tally(
    hold: Single<&CargoHold, With<Player>>,
    player: Single<&Walker, With<Avatar>>,
    interior: Res<Interior>,
    mut docket: ResMut<Docket>,
) {
    let now: BTreeMap<_, _> = hold.iter().map(|(id, crates)| (id.clone(), crates)).collect();
    let Some(before) = docket.counted.replace(now.clone()).filter(|it| *it != now && interior.station().dockers) else {
        return;
    };
    let entrance = interior.station().entrance;
    let counter = Some(interior.map().nearest_reachable(entrance, player.position.move_towards(entrance, ASIDE)));
    for (is_loading, more, fewer) in [(false, &before, &now), (true, &now, &before)] {
        for (cargo, crates) in more {
            let moved = crates.saturating_sub(fewer.get(cargo).copied().unwrap_or(0)) as usize;
            let trips = moved.min(MOST_TRIPS - docket.trips.len());
            docket.trips.extend((0..trips).map(|_| Docker { cargo: cargo.clone(), is_loading, counter }));
        }
    }
}

pub(crate) fn send_out(
    mut commands: Commands,
    interior: Res<Interior>,
    catalog: Res<Catalog>,
    mut docket: ResMut<Docket>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    docket.wait = docket.wait.saturating_sub(1);
    let is_due = docket.wait == 0;
    let Some(docker) = docket.trips.pop_front_if(|_| is_due) else { return };
    docket.wait = SPACING;
    let (culture, entrance, rand) = (&interior.layout.culture, interior.station().entrance, streams.get("dockers"));
    let mut person = Person::new(culture.people_names.roll(rand), entrance);
    person.title = catalog.say("talk.docker", &[]);
    let mut resident = Resident::new(&person, 0.0, culture, rand);
    (resident.task, resident.wardrobe, resident.load) =
        (Task::Visit, Some(Id::new("docker")), Some(docker.cargo.clone()));
    resident.posture = if docker.is_loading { Posture::Idle } else { Posture::Carrying };
    let goal = Goal::Point(docker.counter.unwrap_or(entrance));
    commands.spawn((ids.next_id(), Walker::at(entrance, 0.0), resident, docker, goal, ChildOf(interior.floor)));
}

pub(crate) fn turn_back(
    mut commands: Commands,
    mut dockers: Query<(Entity, &SimId, &mut Docker, &mut Goal, &mut Resident)>,
    interior: Res<Interior>,
) {
    for (entity, &id, mut docker, mut goal, mut resident) in dockers.iter_mut().sort::<&SimId>() {
        if *goal != Goal::Stand || interior.company == Some(id) {
            continue;
        }
        if docker.counter.take().is_some() {
            resident.posture = if docker.is_loading { Posture::Carrying } else { Posture::Idle };
            *goal = Goal::Point(interior.station().entrance);
        } else {
            commands.entity(entity).despawn();
        }
    }
}
