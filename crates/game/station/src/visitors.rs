//! Pilots of the ships that dock outside. Each walks to the market and the cantina, and back to her ship.

use crate::routines::{Resident, Task};
use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_content::{Person, Purpose};
use farhaul_core::*;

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
    (interior, catalog): (Res<Interior>, Res<Catalog>),
    (mut streams, mut ids): (ResMut<Streams>, ResMut<SimIds>),
) {
    let (layout, entrance) = (&interior.layout, interior.station().entrance);
    for (&ship, Parked(place), mut trader) in traders.iter_mut().sort::<&SimId>() {
        if place.id != layout.place.id || trader.visit.ashore || trader.visit.over {
            continue;
        }
        trader.visit.ashore = true;
        let mut person = Person::new(trader.name.clone(), entrance);
        (person.title, person.coat) = (catalog.say("talk.trader", &[]), Some(trader.livery.accent));
        let resident =
            Resident { task: Task::Visit, ..Resident::new(&person, 0.0, &layout.culture, streams.get("people")) };
        let services = [Purpose::Cantina, Purpose::Market].into_iter().filter_map(|service| {
            let counter = layout.counter(service, catalog.tuning.walking.talk_range)?;
            Some((service, layout.map.nearest_reachable(entrance, counter)))
        });
        let stops = [(Purpose::Dock, entrance)].into_iter().chain(services).collect();
        commands.spawn((ids.next_id(), Walker::new(entrance, 0.0), resident, Visitor { ship, stops }));
    }
}

pub(crate) fn keep_appointments(
    mut commands: Commands,
    mut visitors: Query<(Entity, &SimId, &mut Visitor, &mut Walker, &mut Resident)>,
    mut traders: Query<(&SimId, &mut Trader)>,
    catalog: Res<Catalog>,
    mut interior: ResMut<Interior>,
    mut trades: MessageWriter<Traded>,
) {
    for (entity, &id, mut visitor, mut walker, mut resident) in visitors.iter_mut().sort::<&SimId>() {
        if !walker.is_idle() || resident.wait > 0 || interior.company == Some(id) {
            continue;
        }
        let trader = traders.iter_mut().find(|(ship, _)| **ship == visitor.ship).map(|(_, trader)| trader);
        match (visitor.stops.last(), trader) {
            (Some(&(_, stop)), Some(_)) if walker.position.distance(stop) > ARRIVED => {
                interior.send(&mut walker, stop, catalog.tuning.walking.errand);
            }
            (Some(&(purpose, _)), Some(mut trader)) => {
                if purpose == Purpose::Market && !std::mem::replace(&mut trader.visit.traded, true) {
                    trades.write(Traded { trader: visitor.ship, place: interior.layout.place.clone() });
                }
                visitor.stops.pop();
                resident.wait = if purpose == Purpose::Dock { 0 } else { BUSINESS };
            }
            (_, trader) => {
                trader.into_iter().for_each(|mut trader| (trader.visit.ashore, trader.visit.over) = (false, true));
                commands.entity(entity).despawn();
            }
        }
    }
}
