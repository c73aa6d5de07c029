//! What becomes of a ship whose hull is gone.

use crate::Blast;
use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::{Deed, Effect, Occasion, Side};
use farhaul_core::*;

/// Units within which a station hears of a pirate's end.
const NEWS_RANGE: f32 = 20_000.0;
/// Units of room that a tug leaves round a ship in open space.
const TOW_CLEARANCE: f32 = 100.0;

/// Another ship is lost, and spills its loot. A pirate's bounty goes to a player who had a hand in it.
pub(crate) fn destroy(
    mut commands: Commands,
    ships: Query<(Entity, &SimId, &Hull, &Health, &Body, Option<&Armed>, Has<Player>)>,
    (landmarks, catalog): (Query<(&SimId, &Landmark)>, Res<Catalog>),
    (mut streams, mut ids): (ResMut<Streams>, ResMut<SimIds>),
    (mut blasts, mut cues): (MessageWriter<Blast>, MessageWriter<Cue>),
    (mut kills, mut deeds, mut happenings): (
        MessageWriter<Destroyed>,
        MessageWriter<DeedDone>,
        MessageWriter<ApplyEffects>,
    ),
) {
    for (ship, _, hull, _, body, armed, is_player) in ships.iter().sort::<&SimId>().filter(|ship| ship.3.hull <= 0.0) {
        blasts.write(Blast { at: body.position, radius: hull.radius() * 2.5, color: hull.livery.accent });
        cues.write(Cue::new(Occasion::Explosion).at(body.position));
        if is_player {
            continue;
        }
        commands.entity(ship).despawn();
        let Some((armed, fighter)) = armed.and_then(|armed| Some((armed, catalog.get(&armed.fighter)?))) else {
            continue;
        };
        kills.write_batch(armed.wanted.map(Destroyed));
        for commodity in &fighter.loot {
            let velocity = body.velocity / 2.0 + streams.get("salvage").in_disc(3.0);
            commands.spawn((ids.next_id(), Loose::new(commodity.clone(), body.position, velocity)));
        }
        if armed.provoked && armed.side == Side::Pirate {
            let stations = landmarks
                .iter()
                .filter(|(_, place)| place.culture().is_some() && place.gap(body.position) < NEWS_RANGE);
            let grateful = stations.min_by_key(|(id, place)| (place.gap(body.position) as i64, **id));
            let esteem = catalog.tuning.career.victory_standing as i32;
            let thanks = grateful.and_then(|(_, place)| Some(Effect::Standing(place.culture()?.clone(), esteem)));
            happenings.write(ApplyEffects([Effect::Pay(fighter.bounty)].into_iter().chain(thanks).collect()));
            deeds.write(DeedDone(Deed::Victory, 1));
        }
    }
}

/// The player is towed to the last port, or the scene's start, for a fee and their goods.
pub(crate) fn tow(
    ship: Single<(Entity, &Hull, &mut Health, &mut Body, &mut PreviousPose, &mut Drive, &mut Presence), With<Player>>,
    (catalog, setup, whereabouts): (Res<Catalog>, Res<Setup>, Res<Whereabouts>),
    landmarks: Query<&Landmark>,
    (mut wallet, mut hold, mut course): (ResMut<Wallet>, ResMut<Hold>, ResMut<Course>),
    (mut banners, mut docks): (MessageWriter<Banner>, MessageWriter<Dock>),
) {
    let (ship, hull, mut health, mut body, mut previous, mut drive, mut presence) = ship.into_inner();
    if health.hull > 0.0 {
        return;
    }
    let port = whereabouts.last_port();
    docks.write_batch(port.map(|place| Dock { ship, place: place.clone() }));
    let near_the_start = || safe_spot(setup.home(), hull.radius() + TOW_CLEARANCE, landmarks.iter().map(|it| &*it.0));
    let position = port.map_or_else(near_the_start, |place| place.position + Vec2::NEG_Y * place.radius);
    *body = Body { position, ..default() };
    (*previous, *drive, *presence, *health) =
        (PreviousPose::of(&body), default(), Presence::HIDDEN, Health::full(hull));
    let share = catalog.tuning.space.tow_fee * catalog.get(&setup.difficulty).map_or(1.0, |level| level.fee);
    let fee = ((wallet.credits as f32 * share) as u32).min(wallet.credits);
    wallet.credits -= fee;
    hold.goods(&catalog).iter().for_each(|(id, crates)| hold.remove(id, *crates));
    course.autopilot = false;
    banners.write(Banner(catalog.say("notice.wrecked", &[]), catalog.say("notice.towed", &[("n", &grouped(fee))])));
}
