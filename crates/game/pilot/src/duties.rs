//! How a pilot with a name does the duty that the story has given them. Fighting is left to `fighters`.

use crate::autopilot::Craft;
use crate::lookout::Lookout;
use crate::spawner::OUT_OF_SIGHT;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use farhaul_content::{Action, Duty};
use farhaul_core::{
    Body, Catalog, Contour, DigestApp, Dock, Drive, Fleet, Hull, Intent, Landmark, Launch, Parked, Passage, Place,
    Player, Presence, SimId, Summoned, Towed,
};
use farhaul_flight::{Autopilot, Berth};
use farhaul_math::{Position, turn_between};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<OnDuty>();
}

/// Units from its leader or its post: what a ship keeps clear, and the ring beyond that in which it is in station.
const ELBOW_ROOM: f32 = 170.0;
const STATION_DEPTH: f32 = 130.0;
/// Units from the player at which one who flees feels safe.
const FAR_BEHIND: f32 = 5000.0;
/// Units ahead that a ship aims when it only wants to be elsewhere.
const AWAY: f32 = 2.0 * OUT_OF_SIGHT;

#[derive(Component, Debug)]
pub(crate) struct OnDuty {
    pub duty: Duty,
    /// The place that `FlyTo` names.
    pub destination: Option<Arc<Place>>,
    /// What it guards, or where its leader is. It fights only near there.
    pub post: Position,
}

impl OnDuty {
    pub fn may_fight(&self) -> bool {
        matches!(self.duty, Duty::Follow | Duty::Escort(_) | Duty::Guard | Duty::Attack)
    }
}

/// Where a duty leads in this step.
enum Aim {
    Stop,
    Place(Arc<Place>),
    /// Another ship, or a post.
    Beside(Body),
    Away,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct NamedShip {
    entity: Entity,
    id: &'static SimId,
    pilot: &'static Summoned,
    hull: &'static Hull,
    body: &'static Body,
    drive: &'static Drive,
    contour: &'static Contour,
    passage: &'static Passage,
    is_towed: Has<Towed>,
    parked: Option<&'static Parked>,
    on_duty: &'static mut OnDuty,
    autopilot: &'static mut Autopilot,
    intent: &'static mut Intent,
}

pub(crate) fn fly(
    mut ships: Query<NamedShip>,
    leaders: Query<(&Summoned, &Body, Option<&Parked>)>,
    player: Single<(&Body, Option<&Parked>), With<Player>>,
    landmarks: Query<&Landmark>,
    lookout: Lookout,
    catalog: Res<Catalog>,
    mut docks: MessageWriter<Dock>,
    mut launches: MessageWriter<Launch>,
) {
    let follow = |(leader, parked): (&Body, Option<&Parked>)| {
        parked.map_or(Aim::Beside(*leader), |place| Aim::Place(place.0.clone()))
    };
    for mut ship in ships.iter_mut().sort::<&SimId>() {
        let (body, from_player) = (ship.body, ship.body.position - player.0.position);
        let aim = match &ship.on_duty.duty {
            Duty::FlyTo(_) => ship.on_duty.destination.clone().map_or(Aim::Stop, Aim::Place),
            Duty::Follow => follow(*player),
            Duty::Escort(other) => {
                let leader = leaders.iter().find(|(pilot, ..)| pilot.0 == *other && ship.pilot.0 != *other);
                leader.map_or(Aim::Stop, |(_, leader, parked)| follow((leader, parked)))
            }
            Duty::Guard => Aim::Beside(Body { position: ship.on_duty.post, ..default() }),
            Duty::Attack if player.1.is_none() => Aim::Beside(*player.0),
            Duty::Flee if from_player.length() < FAR_BEHIND => Aim::Away,
            Duty::Leave => Aim::Away,
            _ => Aim::Stop,
        };
        ship.on_duty.post = if let Aim::Beside(leader) = &aim { leader.position } else { body.position };
        if ship.is_towed {
            *ship.intent = Intent::default();
            continue;
        }
        if let Some(Parked(port)) = ship.parked {
            let stays = ship.on_duty.duty == Duty::Leave || matches!(&aim, Aim::Place(place) if place.id == port.id);
            launches.write_batch((!stays).then_some(Launch(ship.entity)));
            *ship.intent = Intent::default();
            continue;
        }
        let (radius, tuning) = (ship.contour.radius(), &catalog.tuning.space);
        let craft = Craft::new(ship.hull, ship.passage, body, ship.drive, ship.contour, tuning);
        let target = if let Aim::Place(place) = &aim { Some(&**place) } else { None };
        let berth = match &aim {
            Aim::Place(place) if craft.has_reached(place) => {
                // Far from the player a generated port is not in the world, so the ship cannot ask to dock as others do.
                let is_there = place.generated || landmarks.iter().any(|landmark| landmark.id == place.id);
                let dock = Dock { ship: ship.entity, place: place.clone() };
                docks.write_batch((is_there && place.port().is_some()).then_some(dock));
                None
            }
            Aim::Place(place) => Some(craft.berth_at(place)),
            Aim::Beside(leader) => {
                let mut berth = Berth::new(leader.position - body.position, ELBOW_ROOM + radius, STATION_DEPTH);
                berth.speed = leader.velocity.dot(berth.at.normalize_or_zero()).max(0.0);
                Some(berth).filter(|berth| berth.gap() > berth.range)
            }
            Aim::Away => Some(Berth::new(from_player.normalize_or(Vec2::Y) * AWAY, 0.0, STATION_DEPTH)),
            Aim::Stop => None,
        };
        *ship.intent = match (berth, &aim) {
            (Some(berth), _) => {
                craft.steer_to(&mut ship.autopilot, &berth, &lookout.hazards(*ship.id, body.position, radius, target))
            }
            (None, Aim::Beside(leader)) => keep_station(&craft, leader),
            (None, _) => keep_station(&craft, &Body { velocity: Vec2::ZERO, ..*body }),
        };
        if ship.on_duty.duty == Duty::Flee || catalog.get(&ship.pilot.0).is_some_and(|pilot| !pilot.cruises) {
            ship.intent.held.set(Action::Cruise, false);
        }
    }
}

/// Takes a leader's heading, and slows if it is going faster than they are or is closing on them.
fn keep_station(craft: &Craft, leader: &Body) -> Intent {
    let (body, mut intent) = (craft.body, Intent::default());
    let is_closing = (body.velocity - leader.velocity).dot(leader.position - body.position) > 0.0;
    intent.held.set(Action::Brake, is_closing || body.velocity.length() > leader.velocity.length());
    if leader.velocity != Vec2::ZERO && craft.flight.turn_rate > 0.0 {
        intent.turn = (turn_between(body.heading, leader.heading) / craft.flight.turn_rate).clamp(-1.0, 1.0);
    }
    intent
}

/// Those who are leaving go once they are out of sight.
pub(crate) fn see_off(
    mut commands: Commands,
    ships: Query<(Entity, &SimId, &Summoned, &OnDuty, &Body, &Presence, Has<Parked>)>,
    player: Single<&Body, With<Player>>,
    mut fleet: ResMut<Fleet>,
) {
    for (ship, _, pilot, on_duty, body, presence, is_parked) in ships.iter().sort::<&SimId>() {
        let is_unseen = is_parked && presence.out == 0.0 || (body.position - player.position).length() > OUT_OF_SIGHT;
        if on_duty.duty == Duty::Leave && is_unseen {
            fleet.remove(&pilot.0);
            commands.entity(ship).despawn();
        }
    }
}
