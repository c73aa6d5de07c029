//! What becomes of a ship whose hull is gone.

use crate::blast::Blast;
use crate::loose::Loose;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Deed, Effect, Occasion, Side};
use farhaul_core::{
    ApplyEffects, Armed, Banner, Body, CargoHold, Catalog, Course, Cue, DeedDone, Destroyed, Dock, Drive, Fleet,
    Health, Hull, Landmark, Player, Presence, PreviousPose, Setup, SimId, SimIds, Streams, Summoned, Wallet,
    Whereabouts, grouped, safe_spot,
};
use farhaul_math::Position;

/// Units within which a station hears of a pirate's end.
const NEWS_RANGE: f32 = 20_000.0;
/// Units of room that a tug leaves round a ship in open space.
const TOW_CLEARANCE: f32 = 100.0;
/// The size of an explosion, in the radii of the hull.
const BLAST_RADII: f32 = 2.5;
/// The share of a wreck's velocity that its loot keeps, and the most units a step that it gains.
const LOOT_MOMENTUM: f32 = 0.5;
const LOOT_SPEED: f32 = 3.0;

/// Rewards the player for a pirate's end.
#[derive(SystemParam)]
pub(crate) struct Bounties<'w, 's> {
    landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
    catalog: Res<'w, Catalog>,
    effects: MessageWriter<'w, ApplyEffects>,
    deeds: MessageWriter<'w, DeedDone>,
}

impl Bounties<'_, '_> {
    /// Pays, and raises the player's standing with the nearest station that hears of it.
    fn award(&mut self, credits: u32, at: Position) {
        let stations =
            self.landmarks.iter().filter(|(_, place)| place.culture().is_some() && place.gap(at) < NEWS_RANGE);
        let grateful = stations.min_by_key(|(id, place)| (place.gap(at) as i64, **id));
        let esteem = self.catalog.tuning.career.victory_standing as i32;
        let thanks = grateful.and_then(|(_, place)| Some(Effect::Standing(place.culture()?.clone(), esteem)));
        self.effects.write(ApplyEffects([Effect::Pay(credits)].into_iter().chain(thanks).collect()));
        self.deeds.write(DeedDone(Deed::Victory, 1));
    }
}

/// Another ship is lost, and spills its loot. A pirate's bounty goes to a player who had a hand in it.
pub(crate) fn destroy(
    mut commands: Commands,
    ships: Query<(Entity, &SimId, &Hull, &Health, &Body, Option<&Armed>, Option<&Summoned>, Has<Player>)>,
    catalog: Res<Catalog>,
    mut fleet: ResMut<Fleet>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
    mut kills: MessageWriter<Destroyed>,
    mut bounties: Bounties,
) {
    let wrecks = ships.iter().sort::<&SimId>().filter(|(_, _, _, health, ..)| health.hull <= 0.0);
    for (ship, _, hull, _, body, armed, pilot, is_player) in wrecks {
        blasts.write(Blast { at: body.position, radius: hull.radius() * BLAST_RADII, color: hull.livery.accent });
        cues.write(Cue::new(Occasion::Explosion).at(body.position));
        if is_player {
            continue;
        }
        commands.entity(ship).despawn();
        if let Some(report) = pilot.and_then(|pilot| fleet.get_mut(&pilot.0)) {
            (report.position, report.hull) = (body.position, 0.0);
        }
        let Some((armed, fighter)) = armed.and_then(|armed| Some((armed, catalog.get(&armed.fighter)?))) else {
            continue;
        };
        kills.write_batch(armed.wanted.map(Destroyed));
        for commodity in &fighter.loot {
            let velocity = body.velocity * LOOT_MOMENTUM + streams.get("salvage").in_disc(LOOT_SPEED);
            commands.spawn((ids.next_id(), Loose::new(commodity.clone(), body.position, velocity)));
        }
        if armed.provoked && armed.side == Side::Pirate {
            bounties.award(fighter.bounty, body.position);
        }
    }
}

/// The player is towed to the last port, or the scene's start, for a fee and their goods.
pub(crate) fn tow(
    ship: Single<(Entity, &Hull, &mut Health, &mut Body, &mut PreviousPose, &mut Drive, &mut Presence), With<Player>>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    whereabouts: Res<Whereabouts>,
    landmarks: Query<&Landmark>,
    mut wallet: ResMut<Wallet>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    mut course: ResMut<Course>,
    mut banners: MessageWriter<Banner>,
    mut docks: MessageWriter<Dock>,
    mut effects: MessageWriter<ApplyEffects>,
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
    let tuning = &catalog.tuning.space;
    let usual = (wallet.credits as f32 * tuning.tow_fee).min(tuning.dearest_tow as f32);
    let fee = ((usual * catalog.get(&setup.difficulty).map_or(1.0, |level| level.fee)) as u32).min(wallet.credits);
    wallet.credits -= fee;
    hold.goods(&catalog).iter().for_each(|(id, crates)| hold.remove(id, *crates));
    course.autopilot = false;
    // They have what they came for, and would otherwise be waiting outside.
    effects.write(ApplyEffects(vec![Effect::StandDown]));
    banners.write(Banner(catalog.say("notice.wrecked", &[]), catalog.say("notice.towed", &[("n", &grouped(fee))])));
}
