//! Traders, who fly between the places near the player. They appear and vanish only inside a place or
//! far out of sight.

use crate::autopilot::Craft;
use crate::lookout::Lookout;
use bevy::prelude::*;
use farhaul_content::Ship;
use farhaul_core::{
    Age, Body, Catalog, Contour, DigestApp, Drive, Hull, Intent, Landmark, Launch, Mode, Parked, Passage, Place,
    Player, Presence, Setup, SimId, SimIds, Streams, Traded, Trader, Visit, Whereabouts, ship_bundle,
};
use farhaul_flight::Autopilot;
use farhaul_math::nose;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Voyage>();
}

/// Units from the player within which places have traffic.
const TRAFFIC_RANGE: f32 = 14_000.0;
/// Units from the player beyond which a trader is forgotten.
const FORGOTTEN: f32 = 2.0 * TRAFFIC_RANGE;
/// Steps between one new trader and the next.
const ARRIVAL_GAP: u64 = 45;
/// How much likelier a trader is to make for a station than a planet.
const STATION_APPEAL: f32 = 4.0;

#[derive(Component, Debug)]
pub(crate) struct Voyage {
    to: Arc<Place>,
    /// Steps until she leaves, once docked.
    stay: u32,
}

fn ports_near<'a>(landmarks: &'a Query<(&SimId, &Landmark)>, body: &Body, catalog: &Catalog) -> Vec<&'a Arc<Place>> {
    let places = landmarks.iter().sort::<&SimId>().map(|(_, place)| &place.0);
    places.filter(|place| place.has_traffic(catalog) && place.gap(body.position) < TRAFFIC_RANGE).collect()
}

pub(crate) fn come_and_go(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    traders: Query<(Entity, &SimId, &Body), With<Voyage>>,
    landmarks: Query<(&SimId, &Landmark)>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    age: Res<Age>,
    whereabouts: Res<Whereabouts>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    if !setup.scene.procedural || !age.is_multiple_of(ARRIVAL_GAP) {
        return;
    }
    for (trader, _, body) in traders.iter().sort::<&SimId>() {
        if (body.position - player.position).length() > FORGOTTEN {
            commands.entity(trader).despawn();
        }
    }
    let mut ports = ports_near(&landmarks, &player, &catalog);
    if ports.len() < 2 || traders.count() >= catalog.tuning.traffic.traders as usize {
        return;
    }
    ports.retain(|&port| whereabouts.place() != Some(port));
    let rand = streams.get("traffic");
    let (Ok(&home), Some((_, ship))) = (rand.choice(&ports), catalog.pick(rand, |ship: &Ship| ship.traffic)) else {
        return;
    };
    let flag = home.culture().unwrap_or(&catalog.tuning.defaults.culture);
    let Some(culture) = catalog.get(flag) else { return };
    let visit = Visit { traded: true, over: true, ashore: false };
    let trader =
        Trader { name: culture.people_names.roll(rand), culture: flag.clone(), livery: culture.livery.clone(), visit };
    let body = Body { position: home.position + nose(rand.random()) * home.radius, ..default() };
    commands.spawn(ship_bundle(ids.next_id(), ship.clone(), body)).insert((
        (trader, Voyage { to: home.clone(), stay: 0 }, Autopilot::default()),
        (Parked(home.clone()), Presence::HIDDEN),
    ));
}

pub(crate) fn wait(
    mut traders: Query<(Entity, &SimId, &Body, &Parked, &mut Trader, &mut Voyage)>,
    landmarks: Query<(&SimId, &Landmark)>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut launches: MessageWriter<Launch>,
    mut trades: MessageWriter<Traded>,
) {
    for (ship, &id, body, Parked(here), mut trader, mut voyage) in traders.iter_mut().sort::<&SimId>() {
        voyage.stay = voyage.stay.saturating_sub(1);
        if trader.visit.ashore || voyage.stay > 0 && !trader.visit.over {
            continue;
        }
        let is_station = |place: &Place| place.port() == Some(Mode::Station);
        if !std::mem::replace(&mut trader.visit.traded, true) && is_station(here) {
            trades.write(Traded { trader: id, place: here.clone() });
        }
        let (ports, rand) = (ports_near(&landmarks, body, &catalog), streams.get("traffic"));
        let appeal = |port: &&Arc<Place>| {
            if port.id == here.id {
                0.0
            } else if is_station(port) {
                STATION_APPEAL
            } else {
                1.0
            }
        };
        if let Ok(next) = rand.weighted(&ports.iter().map(appeal).collect::<Vec<_>>()) {
            *voyage = Voyage { to: ports[next].clone(), stay: catalog.tuning.traffic.stay.count(rand) };
            trader.visit = Visit::default();
            launches.write(Launch(ship));
        }
    }
}

pub(crate) fn fly(
    mut traders: Query<
        (&SimId, &Hull, &Passage, &Body, &Drive, &Contour, &mut Voyage, &mut Autopilot, &mut Intent),
        Without<Parked>,
    >,
    landmarks: Query<(&SimId, &Landmark)>,
    lookout: Lookout,
    catalog: Res<Catalog>,
) {
    for (&id, hull, passage, body, drive, contour, mut voyage, mut autopilot, mut intent) in &mut traders {
        // The story may have taken her port away.
        if !voyage.to.generated && landmarks.iter().all(|(_, place)| place.id != voyage.to.id) {
            voyage.to = ports_near(&landmarks, body, &catalog).first().map_or(voyage.to.clone(), |&port| port.clone());
        }
        let craft = Craft::new(hull, passage, body, drive, contour, &catalog.tuning.space);
        *intent = craft.steer(
            &mut autopilot,
            &voyage.to,
            &lookout.hazards(id, body.position, craft.radius, Some(&voyage.to)),
        );
    }
}
