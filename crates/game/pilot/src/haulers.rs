//! The company's pilots have ships while they are near the player. Their flights go on by arithmetic all the same.

use crate::autopilot::Craft;
use crate::course::along;
use crate::lookout::Lookout;
use crate::spawner::OUT_OF_SIGHT;
use bevy::prelude::*;
use farhaul_content::{Action, Content, Effect, Location, Ship};
use farhaul_core::{
    Age, ApplyEffects, Body, Catalog, Chart, Contour, Dock, Drive, Firm, Hand, Hauling, Hull, Intent, Lanes, Launch,
    Parked, Passage, Player, Presence, SimId, SimIds, safe_spot, ship_bundle,
};
use farhaul_flight::{Autopilot, Berth};
use farhaul_math::heading_toward;
use std::sync::Arc;

/// Units from the player within which one gets a ship, and beyond which it loses it.
const NEAR: f32 = 2.0 * OUT_OF_SIGHT;
const FAR: f32 = 3.0 * OUT_OF_SIGHT;
/// The most that have ships at once.
const MOST: usize = 6;
/// Units from its buoy that one drifts, and that whoever is waiting there does.
const ADRIFT: Vec2 = Vec2::new(260.0, 120.0);
const LURKING: Vec2 = Vec2::new(-900.0, 500.0);

fn ship_of(hand: &Hand, content: &Content) -> Option<Arc<Ship>> {
    let mut ship = Ship::clone(content.get(&hand.ship.as_ref()?.kind)?);
    ship.livery.main = content.get(&content.get(&hand.who)?.character)?.coat;
    Some(Arc::new(ship))
}

pub(crate) fn come_and_go(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    ships: Query<(Entity, &SimId, &Hauling, &Body, Has<Parked>)>,
    firm: Res<Firm>,
    chart: Res<Chart>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut ids: ResMut<SimIds>,
    mut effects: MessageWriter<ApplyEffects>,
) {
    for (ship, _, who, body, is_parked) in ships.iter().sort::<&SimId>() {
        let (leg, distance) =
            (firm.hand(who).and_then(|hand| hand.leg.as_ref()), (body.position - player.position).length());
        // One that is behind or ahead of its flight, and cannot be seen, is put where it should be.
        let is_astray = leg.is_none_or(|leg| (leg.position(**age) - body.position).length() > NEAR);
        if distance > FAR || is_astray && (is_parked || distance > OUT_OF_SIGHT) {
            commands.entity(ship).despawn();
        }
    }
    let absent = firm.hands.iter().filter(|hand| ships.iter().all(|(_, _, who, ..)| who.0 != hand.who));
    let flying = absent.filter_map(|hand| Some((hand, hand.leg.as_ref().filter(|leg| leg.times.0 <= **age)?)));
    let near = flying.filter(|(_, leg)| (leg.position(**age) - player.position).length() < NEAR);
    for (hand, leg) in near.take(MOST.saturating_sub(ships.count())) {
        let Some((ship, port)) = ship_of(hand, &catalog).zip(chart.find(leg.port())) else { continue };
        let at = leg.position(**age) + ADRIFT * f32::from(leg.is_adrift(**age));
        let position =
            safe_spot(at, ship.radius() + ADRIFT.y, chart.places().map(|place| &**place).filter(|it| it.gap(at) < FAR));
        let body = Body { position, heading: heading_toward(port.position - position), ..default() };
        commands.spawn(ship_bundle(ids.next_id(), ship, body)).insert((
            Hauling(hand.who.clone()),
            Autopilot::default(),
            Presence::HIDDEN,
        ));
        let vulture = catalog.tuning.holdings.vulture.clone().filter(|_| hand.is_stranded(**age));
        effects.write_batch(
            vulture.map(|id| ApplyEffects(vec![Effect::Ambush(id, 1, Location::Point((at + LURKING).to_units()))])),
        );
    }
}

pub(crate) fn fly(
    mut ships: Query<(
        Entity,
        &SimId,
        &Hauling,
        (&Hull, &Passage, &Body, &Drive, &Contour),
        &mut Autopilot,
        &mut Intent,
        Option<&Parked>,
    )>,
    lookout: Lookout,
    firm: Res<Firm>,
    chart: Res<Chart>,
    lanes: Res<Lanes>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut docks: MessageWriter<Dock>,
    mut launches: MessageWriter<Launch>,
) {
    for (ship, &id, who, (hull, passage, body, drive, contour), mut autopilot, mut intent, parked) in
        ships.iter_mut().sort::<&SimId>()
    {
        let leg = firm.hand(who).and_then(|hand| hand.leg.as_ref()).filter(|leg| !leg.is_adrift(**age));
        // While its flight is still loading, it makes for the port that that leaves from.
        let port = leg.and_then(|leg| {
            chart.find(if leg.is_outward == (leg.times.0 <= **age) { &leg.route.to } else { &leg.route.from })
        });
        let (tuning, radius) = (&catalog.tuning.space, contour.radius());
        let craft = Craft::new(hull, passage, body, drive, contour, tuning);
        *intent = Intent::default();
        match (port, parked) {
            (None, _) => intent.held.set(Action::Brake, true),
            (Some(port), Some(parked)) => _ = launches.write_batch((parked.0.id != port.id).then_some(Launch(ship))),
            (Some(port), None) if craft.has_reached(port) => _ = docks.write(Dock { ship, place: port.clone() }),
            (Some(port), None) => {
                let by_lane = along(&lanes.route(body.position, port.position), body, port.position);
                let berth = by_lane.map_or_else(|| craft.berth_at(port), |way| Berth::new(way, 0.0, tuning.dock_range));
                *intent =
                    craft.steer_to(&mut autopilot, &berth, &lookout.hazards(id, body.position, radius, Some(port)));
            }
        }
    }
}
