//! What a shot, a blast or a swung load does to what it strikes.

use crate::blast::Blast;
use crate::damage::hurt;
use crate::party::Party;
use crate::spoilage::Shaken;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use farhaul_content::{Effect, Fighter, Occasion, Rgb, Side};
use farhaul_core::{
    ApplyEffects, Armed, Body, Catalog, Contour, Conversation, Cue, Freight, Health, Hull, Impact, Notice, Parked,
    Parts, Player, Setup, SimId, StateApp, Tone, Towed, Trader,
};
use farhaul_math::{Position, nose, turned};

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Hit>();
}

/// The share of a hit that gets through to a hull whose parts armour it.
const THROUGH_ARMOUR: f32 = 0.08;
/// Damage for each tonne of a swung load, and each unit a step that it loses.
const SWING_DAMAGE: f32 = 0.7;
/// Units by which two things that have just met may be apart.
const TOUCHING: f32 = 40.0;
/// Units: the size of the sparks off armour, and a part's blast in its own radii.
const RICOCHET_RADIUS: f32 = 26.0;
const PART_BLAST_RADII: f32 = 2.2;
const STEEL: Rgb = Rgb([0xe8, 0xee, 0xfc]);

#[derive(Message, Clone, Copy)]
pub(crate) struct Hit {
    pub victim: Entity,
    pub at: Position,
    pub damage: f32,
    /// The share that passes through a shield.
    pub pierce: f32,
    pub by: Party,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Victim {
    hull: &'static Hull,
    body: &'static Body,
    health: &'static mut Health,
    armed: Option<&'static mut Armed>,
    parts: Option<&'static mut Parts>,
    trader: Option<&'static Trader>,
    is_player: Has<Player>,
}

/// The player's load, swung into a fighter.
pub(crate) fn swing(
    mut impacts: MessageReader<Impact>,
    loads: Query<(&Freight, &Body, &Contour, &Towed)>,
    fighters: Query<(Entity, &SimId, &Body, &Contour, &Armed), Without<Parked>>,
    player: Single<&SimId, With<Player>>,
    catalog: Res<Catalog>,
    mut hits: MessageWriter<Hit>,
) {
    for impact in impacts.read() {
        let Some((freight, body, shape, _)) = loads.get(impact.ship).ok().filter(|(.., by)| by.0 == **player) else {
            continue;
        };
        let touches = |it: &Body, outline: &Contour| {
            (it.position - body.position).length() < outline.radius() + shape.radius() + TOUCHING
        };
        let struck = fighters
            .iter()
            .sort::<&SimId>()
            .find(|(_, _, it, outline, armed)| armed.side == Side::Pirate && touches(it, outline));
        let damage = (impact.jolt.length() - catalog.tuning.space.harmless_impact) * freight.mass * SWING_DAMAGE;
        let hit =
            |(victim, ..): (Entity, _, _, _, _)| Hit { victim, at: impact.at, damage, pierce: 1.0, by: Party::Player };
        hits.write_batch(struck.filter(|_| damage > 0.0).map(hit));
    }
}

pub(crate) fn land(
    mut hits: MessageReader<Hit>,
    mut ships: Query<Victim>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    conversation: Res<Conversation>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
    mut effects: MessageWriter<ApplyEffects>,
    mut notices: MessageWriter<Notice>,
    mut shakes: MessageWriter<Shaken>,
) {
    for hit in hits.read() {
        // A player who is being spoken to cannot dodge what was already aimed.
        let is_spared = |ship: &VictimItem| ship.is_player && conversation.0.is_some();
        let Some(mut ship) = ships.get_mut(hit.victim).ok().filter(|ship| !is_spared(ship)) else { continue };
        let (fighter, hull) = (ship.armed.as_ref().and_then(|armed| catalog.get(&armed.fighter)), ship.health.hull);
        let mut damage =
            hit.damage * catalog.get(&setup.difficulty).filter(|_| ship.is_player).map_or(1.0, |level| level.damage);
        let from_centre = hit.at - ship.body.position;
        match fighter.map(|fighter| (fighter, meet(fighter, ship.parts.as_deref(), ship.body, from_centre))) {
            Some((fighter, Struck::Part(index))) => {
                let (part, Some(parts)) = (&fighter.parts[index], &mut ship.parts) else { continue };
                parts.damage[index] += std::mem::take(&mut damage);
                if parts.is_lost(index, part) {
                    let at = ship.body.position + turned(part.at, ship.body.heading);
                    hurt(&mut ship.health, part.share * ship.hull.hull, 1.0);
                    blasts.write(Blast { at, radius: part.radius * PART_BLAST_RADII, color: ship.hull.livery.accent });
                    cues.write(Cue::new(Occasion::Explosion).at(at));
                    notices.write(Notice(Tone::Gain, catalog.say("notice.part_lost", &[("part", &part.name)])));
                }
            }
            Some((_, Struck::Armour(through))) => {
                damage *= through;
                blasts.write(Blast { at: hit.at, radius: RICOCHET_RADIUS, color: STEEL });
            }
            _ => {}
        }
        hurt(&mut ship.health, damage, hit.pierce);
        shakes.write(Shaken(hit.victim, hull - ship.health.hull));
        cues.write(Cue::new(if ship.health.shield > 0.0 { Occasion::ShieldHit } else { Occasion::HullHit }).at(hit.at));
        if hit.by == Party::Player {
            let wronged = ship
                .trader
                .map(|trader| &trader.culture)
                .or(ship.armed.as_ref().and_then(|armed| armed.culture.as_ref()));
            let offence = catalog.tuning.career.assault_standing as i32;
            effects.write_batch(wronged.map(|culture| ApplyEffects(vec![Effect::Standing(culture.clone(), offence)])));
            ship.armed.into_iter().for_each(|mut armed| armed.provoked = true);
        }
    }
}

enum Struck {
    Hull,
    /// With the share that gets through.
    Armour(f32),
    Part(usize),
}

fn meet(fighter: &Fighter, parts: Option<&Parts>, body: &Body, from_centre: Vec2) -> Struck {
    let working = || parts.into_iter().flat_map(|parts| parts.working(fighter)).filter(|(_, part)| part.hull > 0.0);
    match working().find(|(_, part)| turned(part.at, body.heading).distance(from_centre) < part.radius) {
        Some((index, _)) => Struck::Part(index),
        None if working().any(|(_, part)| part.share > 0.0) => Struck::Armour(THROUGH_ARMOUR),
        None if fighter.front_armour > 0.0 && from_centre.dot(nose(body.heading)) > 0.0 => {
            Struck::Armour(1.0 - fighter.front_armour)
        }
        None => Struck::Hull,
    }
}
