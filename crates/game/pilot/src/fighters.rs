//! How pirates and patrols choose a foe and fly at it. They have only intents, as the player does.

use crate::duties::OnDuty;
use crate::lookout::Lookout;
use crate::tactics::{CLOSE, Engagement, PATIENCE, Plan, Tactics};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Duty, Occasion, Side, Tactic};
use farhaul_core::{
    Armed, Body, Catalog, Contour, Conversation, Cue, Decoy, DigestApp, Freight, Health, Hull, Intent, Jettisoned,
    Lamp, Notice, Parked, Parts, Passage, Player, Quarry, Radio, Setup, SimId, Standing, Streams, Summoned, Threats,
    Tone, TowLine, Towed, lead,
};
use farhaul_flight::{Bearings, Hazard};
use farhaul_math::{TAU, heading_toward, nose, turn_between};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Tactics>();
}

/// A foe that has gone dark is lost at this many times the range from which it would be found.
const LOSING_SIGHT: f32 = 1.6;
/// Units. A larger ship keeps further from its foe by the difference.
const USUAL_RADIUS: f32 = 100.0;
/// It looks this many units ahead for hazards, and as far again as it flies in this many steps.
const LEAST_HORIZON: f32 = 300.0;
const HORIZON_STEPS: f32 = 60.0;
/// It brakes for what it would hit within this many steps, if it is flying more units a step than this.
const BRAKING_STEPS: f32 = 25.0;
const HARMLESS_SPEED: f32 = 1.0;
/// Turns off course within which it thrusts.
const THRUST_CONE: f32 = 0.12;
/// Radians off its foe within which it fires, and as far again as a homing shot turns in this many steps.
const FIRING_CONE: f32 = 0.12;
const HOMING_STEPS: f32 = 10.0;

/// Who is after the player, and who has had enough.
pub(crate) fn decide(
    mut fighters: Query<(
        &SimId,
        &Hull,
        &Body,
        &Health,
        Option<(&OnDuty, &Summoned, Has<Parked>)>,
        Has<TowLine>,
        &mut Armed,
        &mut Tactics,
    )>,
    player: Single<(&Body, &Lamp, &Passage, Has<Parked>), With<Player>>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    standing: Res<Standing>,
    mut drops: MessageReader<Jettisoned>,
    mut streams: ResMut<Streams>,
    mut radio: MessageWriter<Radio>,
    mut notices: MessageWriter<Notice>,
) {
    let ((player, lamp, passage, is_parked), tuning) = (*player, &catalog.tuning.danger);
    let (is_home, dropped) = (setup.danger_at(player.position, &catalog).is_none(), drops.read().last());
    let was_hunted = fighters.iter().any(|(.., armed, _)| armed.hostile);
    let (mut is_hunted, mut bought_off, mut reached_lane, mut gave_the_slip) = (false, false, false, false);
    for (_, hull, body, health, named, has_booty, mut armed, mut tactics) in fighters.iter_mut().sort::<&SimId>() {
        let Some(fighter) = catalog.get(&armed.fighter) else { continue };
        let is_roaming = armed.wanted.is_none() && named.is_none();
        let is_roaming_pirate = is_roaming && armed.side == Side::Pirate;
        if let Some(&Jettisoned(at)) = dropped.filter(|_| is_roaming_pirate && armed.hostile) {
            (tactics.post, tactics.leaving, bought_off) = (at, true, true);
        }
        let is_beaten = is_roaming && health.hull < fighter.nerve * hull.hull;
        // Lanes are patrolled.
        let is_foiled = is_roaming_pirate && armed.hostile && passage.is_on_lane;
        reached_lane |= is_foiled;
        // One that waited outside a port would be on the player before they could move.
        let has_given_up = is_roaming_pirate && (tactics.idle > PATIENCE || is_parked);
        tactics.leaving |= is_beaten || is_foiled || has_booty || has_given_up;

        let is_outlaw = armed.culture.as_ref().is_some_and(|culture| standing.is_outlawed(culture, &catalog));
        let has_grudge = armed.side == Side::Pirate || armed.provoked || is_outlaw;
        let has_cause = named.map_or(has_grudge, |(on_duty, _, is_parked)| match on_duty.duty {
            _ if is_parked => false,
            Duty::Attack => true,
            Duty::Guard | Duty::Escort(_) => has_grudge && (player.position - on_duty.post).length() < tuning.sight,
            _ => false,
        });
        let usual = if armed.hostile || armed.provoked { tuning.leash } else { tuning.sight };
        let reach = match lamp.seen_from {
            Some(units) if units < tuning.sight => {
                hull.radius() + units * if armed.hostile { LOSING_SIGHT } else { 1.0 }
            }
            heard => heard.map_or(usual, |units| units.max(usual)),
        };
        let distance = (player.position - body.position).length();
        if armed.hostile && (reach..usual).contains(&distance) {
            // It goes to look where they were.
            (tactics.post, gave_the_slip) = (player.position, true);
        }
        // The story puts its foes where it likes, so only they fight at home.
        let is_exposed = !is_parked && (!is_home || !is_roaming || tactics.is_sent);
        armed.hostile = has_cause && is_exposed && !tactics.leaving && distance < reach;
        tactics.idle = if armed.hostile { 0 } else { tactics.idle.saturating_add(1) };

        if armed.hostile && !std::mem::replace(&mut tactics.has_hailed, true) && !was_hunted && !is_hunted {
            let hail = streams.get("fighters").choice(&fighter.hails).ok().cloned();
            let name = named.and_then(|(_, pilot, _)| catalog.get(&pilot.0)).map_or(&fighter.name, |pilot| &pilot.name);
            radio.write_batch(hail.map(|text| Radio { name: name.clone(), color: catalog.theme.danger, text }));
        }
        is_hunted |= armed.hostile;
    }
    if bought_off {
        notices.write(Notice(Tone::Info, catalog.say("notice.bought_off", &[])));
    } else if (reached_lane || gave_the_slip) && !is_hunted {
        notices.write(Notice(
            Tone::Gain,
            catalog.say(if reached_lane { "notice.safe_on_lane" } else { "notice.lost_them" }, &[]),
        ));
    } else if is_hunted && !was_hunted {
        let wants_cargo = fighters.iter().any(|(.., named, _, armed, _)| {
            armed.hostile && armed.side == Side::Pirate && armed.wanted.is_none() && named.is_none()
        });
        let key = if wants_cargo { "notice.attacked" } else { "notice.hunted" };
        notices.write(Notice(Tone::Danger, catalog.say(key, &[])));
    }
}

/// Whether a fighter goes for another ship. Those that have a name come with `true`.
fn is_rival((armed, is_named): (&Armed, bool), (other, is_other_named): (Option<&Armed>, bool)) -> bool {
    let is_opposed = other.map_or(Side::Patrol, |other| other.side) != armed.side;
    // The story's pirates are the player's to deal with, and they want only the player and the story's other ships.
    let is_storys = |armed: Option<&Armed>, is_named| is_named || armed.is_some_and(|armed| armed.wanted.is_some());
    let (is_mine, is_theirs) = (is_storys(Some(armed), is_named), is_storys(other, is_other_named));
    let (pirate, quarry) = if armed.side == Side::Pirate { (is_mine, is_theirs) } else { (is_theirs, is_mine) };
    is_opposed && (quarry || !pirate)
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Attacker {
    id: &'static SimId,
    hull: &'static Hull,
    body: &'static Body,
    contour: &'static Contour,
    armed: &'static Armed,
    parts: Option<&'static Parts>,
    on_duty: Option<&'static OnDuty>,
    tactics: &'static mut Tactics,
    quarry: &'static mut Quarry,
    intent: &'static mut Intent,
}

/// Whom a fighter could go for.
#[derive(SystemParam)]
pub(crate) struct Foes<'w, 's> {
    others: Query<
        'w,
        's,
        (&'static SimId, &'static Body, Option<&'static Armed>, Has<Summoned>),
        (Or<(With<Armed>, With<Summoned>)>, Without<Parked>),
    >,
    player: Single<'w, 's, (&'static SimId, &'static Body), With<Player>>,
    decoys: Query<'w, 's, (&'static SimId, &'static Decoy)>,
    loads: Query<'w, 's, (&'static Body, &'static Towed), (With<Freight>, Without<TowLine>)>,
}

impl Foes<'_, '_> {
    fn nearest_to(&self, ship: &AttackerItem, sight: f32) -> Option<&Body> {
        let distance = |other: &Body| (other.position - ship.body.position).length();
        let rivals = self.others.iter().filter(|&(_, other, it, is_named)| {
            !ship.tactics.leaving
                && distance(other) < sight
                && is_rival((ship.armed, ship.on_duty.is_some()), (it, is_named))
        });
        let decoy =
            self.decoys.iter().sort::<&SimId>().map(|(id, it)| (id, &it.body)).rfind(|(_, it)| distance(it) < sight);
        let foes = rivals
            .map(|(id, other, ..)| (id, other))
            .chain(ship.armed.hostile.then_some(decoy.unwrap_or(*self.player)));
        let is_its_business = |foe: &Body| {
            ship.on_duty
                .is_none_or(|it| it.may_fight() && distance(foe) < sight && (foe.position - it.post).length() < sight)
        };
        let foes = foes.filter(|(_, foe)| is_its_business(foe));
        foes.min_by_key(|(id, other)| (distance(other) as i64, **id)).map(|(_, foe)| foe)
    }

    /// The last load in the player's train, if it is the player that a thief is after.
    fn booty(&self, foe: &Body) -> Option<&Body> {
        let mut last = self.loads.iter().filter(|(_, by)| by.0 == *self.player.0 && foe == self.player.1);
        last.next().map(|(load, _)| load)
    }
}

pub(crate) fn fly(
    mut fighters: Query<Attacker, Without<Parked>>,
    foes: Foes,
    lookout: Lookout,
    catalog: Res<Catalog>,
    conversation: Res<Conversation>,
    mut threats: ResMut<Threats>,
    mut cues: MessageWriter<Cue>,
) {
    for mut ship in fighters.iter_mut().sort::<&SimId>() {
        let (Some(fighter), Some(weapon)) = (catalog.get(&ship.armed.fighter), ship.hull.gun(&catalog)) else {
            continue;
        };
        let (body, flight, radius) = (ship.body, &ship.hull.flight, ship.contour.radius());
        // A player who is being spoken to cannot steer.
        let (foe, is_truce) = (foes.nearest_to(&ship, catalog.tuning.danger.sight), conversation.0.is_some());
        ship.quarry.0 = foe.copied().filter(|_| !is_truce);
        // Its duty has steered it already.
        if foe.is_none() && ship.on_duty.is_some() {
            continue;
        }
        let tactic = ship.parts.and_then(|parts| parts.phase_of(fighter)).map_or(fighter.tactic, |phase| phase.tactic);
        let booty = foe.filter(|_| tactic == Tactic::Steal && !is_truce).and_then(|foe| foes.booty(foe));
        let aim = foe.map(|foe| lead(foe.position - body.position, foe.velocity - body.velocity, weapon.speed));
        let plan = match (foe.zip(aim), booty) {
            (_, Some(load)) => Plan::alongside(body, radius, load),
            (Some((foe, aim)), None) => {
                let guns = ship
                    .parts
                    .into_iter()
                    .flat_map(|parts| parts.working(fighter))
                    .filter(|(_, part)| part.weapon.is_some());
                let side = guns.map(|(_, part)| nose(part.facing).x).find(|x| x.abs() > 0.5).map_or(1.0, f32::signum);
                let tactic = if is_truce && tactic == Tactic::Ram { Tactic::Circle } else { tactic };
                ship.tactics.attack(
                    tactic,
                    &Engagement { body, radius, top_speed: flight.max_velocity, foe, aim, weapon, side },
                )
            }
            (None, None) => ship.tactics.roam(body, foes.player.1.position),
        };
        cues.write_batch(
            plan.threat.filter(|threat| threat.progress == 0.0).map(|_| Cue::new(Occasion::Windup).at(body.position)),
        );
        threats.extend(plan.threat);

        let speed = body.velocity.length();
        let hazards =
            if plan.is_charging { Vec::new() } else { lookout.hazards(*ship.id, body.position, radius, None) };
        // What lies as far off as the foe is no obstacle, or it would steer round the foe itself.
        let distance = if plan.thrust { plan.toward.length() - CLOSE - (radius - USUAL_RADIUS).max(0.0) } else { 0.0 };
        let bearings = Bearings::new(body.heading, flight.max_velocity, heading_toward(plan.toward), distance);
        let error = turn_between(body.heading, bearings.open_heading(&hazards, LEAST_HORIZON + HORIZON_STEPS * speed));
        let closing_on = |hazard: &Hazard| {
            let own = if booty.is_some() { body.velocity - hazard.velocity } else { body.velocity };
            hazard.at.length() - hazard.radius < BRAKING_STEPS * own.dot(hazard.at.normalize_or_zero())
        };
        let about_to_hit = speed > HARMLESS_SPEED && hazards.iter().any(closing_on);
        let is_on_target = |aim: Vec2| {
            let miss = nose(body.heading).angle_to(aim).abs();
            let is_lined_up = aim.length() < weapon.speed * weapon.life as f32
                && miss < FIRING_CONE + weapon.homing * TAU * HOMING_STEPS;
            if weapon.blast > 0.0 { miss > TAU / 5.0 } else { is_lined_up }
        };
        let wants_speed = plan.thrust && speed < plan.pace * flight.max_velocity;
        *ship.intent = Intent::default();
        ship.intent.turn = (error / flight.turn_rate).clamp(-1.0, 1.0);
        ship.intent.held.set(Action::Thrust, wants_speed && error.abs() < THRUST_CONE && !about_to_hit);
        ship.intent.held.set(Action::Brake, plan.brake || about_to_hit);
        ship.intent.held.set(Action::Fire, aim.is_some_and(is_on_target) && !is_truce && booty.is_none());
        ship.intent.held.set(Action::Tow, booty.is_some());
    }
}
