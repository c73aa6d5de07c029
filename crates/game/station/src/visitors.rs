//! Pilots of the ships that dock outside. Each carries a crate to the market, calls at the cantina, and goes back.

use crate::interior::Interior;
use crate::routines::{Resident, Task};
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Person, Posture, Purpose};
use farhaul_core::{Catalog, Parked, SimId, SimIds, Streams, Traded, Trader};
use farhaul_interior::Goal;

/// Units from a stop within which a pilot has got there.
const ARRIVED: f32 = 30.0;
/// Steps spent at each stop.
const BUSINESS: u32 = 150;

#[derive(Component, Debug)]
pub(crate) struct Visitor {
    ship: SimId,
    /// Last first.
    stops: Vec<(Purpose, Vec2)>,
}

pub(crate) fn come_ashore(
    mut commands: Commands,
    mut traders: Query<(&SimId, &Parked, &mut Trader)>,
    interior: Res<Interior>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    let (layout, entrance) = (&interior.layout, interior.station().entrance);
    for (&ship, Parked(place), mut trader) in traders.iter_mut().sort::<&SimId>() {
        if place.id != layout.place.id || trader.visit.ashore || trader.visit.over {
            continue;
        }
        trader.visit.ashore = true;
        let mut person = Person::new(trader.name.clone(), entrance);
        (person.title, person.coat) = (catalog.say("talk.trader", &[]), Some(trader.livery.accent));
        person.posture = if trader.visit.traded { Posture::Idle } else { Posture::Carrying };
        let resident =
            Resident { task: Task::Visit, ..Resident::new(&person, 0.0, &layout.culture, streams.get("people")) };
        let services = [Purpose::Cantina, Purpose::Market].into_iter().filter_map(|service| {
            let counter = layout.counter(service, catalog.tuning.walking.talk_range)?;
            Some((service, layout.map.nearest_reachable(entrance, counter)))
        });
        let stops = [(Purpose::Dock, entrance)].into_iter().chain(services).collect();
        commands.spawn((
            ids.next_id(),
            Walker::at(entrance, 0.0),
            resident,
            Visitor { ship, stops },
            ChildOf(interior.floor),
        ));
    }
}

pub(crate) fn keep_appointments(
    mut commands: Commands,
    mut visitors: Query<(Entity, &SimId, &mut Visitor, &Walker, &mut Goal, &mut Resident)>,
    mut traders: Query<(&SimId, &mut Trader)>,
    interior: Res<Interior>,
    mut trades: MessageWriter<Traded>,
) {
    for (entity, &id, mut visitor, walker, mut goal, mut resident) in visitors.iter_mut().sort::<&SimId>() {
        if *goal != Goal::Stand || resident.wait > 0 || interior.company == Some(id) {
            continue;
        }
        let trader = traders.iter_mut().find(|(ship, _)| **ship == visitor.ship).map(|(_, trader)| trader);
        match (visitor.stops.last(), trader) {
            (Some(&(_, stop)), Some(_)) if walker.position.distance(stop) > ARRIVED => *goal = Goal::Point(stop),
            (Some(&(purpose, _)), Some(mut trader)) => {
                if purpose == Purpose::Market && !std::mem::replace(&mut trader.visit.traded, true) {
                    trades.write(Traded { trader: visitor.ship, place: interior.layout.place.clone() });
                }
                (_, resident.posture) = (visitor.stops.pop(), Posture::Idle);
                resident.wait = if purpose == Purpose::Dock { 0 } else { BUSINESS };
            }
            (_, trader) => {
                trader.into_iter().for_each(|mut trader| (trader.visit.ashore, trader.visit.over) = (false, true));
                commands.entity(entity).despawn();
            }
        }
    }
}
