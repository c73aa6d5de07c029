//! How pirates and patrols choose a foe and fly at it. They have only intents, as the player does.

use crate::duties::OnDuty;
use crate::lookout::Lookout;
use bevy::prelude::*;
use farhaul_content::{Action, Duty, Side, Tactic, Weapon};
use farhaul_core::{
    Armed, Body, Catalog, Contour, Conversation, DigestApp, Health, Hull, Intent, Jettisoned, Notice, Parked, Player,
    Radio, Setup, SimId, Standing, Streams, Summoned, Tone, lead,
};
use farhaul_flight::Bearings;
use farhaul_math::{Position, TAU, heading_toward, nose, turn_between, turned};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Tactics>();
}

/// Units within which a chaser stops closing, and a jouster breaks off.
const CLOSE: f32 = 380.0;
/// Steps that a jouster or sniper flies away before it turns again.
const BREAK_STEPS: u32 = 80;
/// Steps that a roaming pirate waits for something to do.
const PATIENCE: u32 = 30 * 60;
/// Units from its post within which an idle fighter circles.
const BEAT: f32 = 500.0;
/// Units from its post beyond which it flies back at full thrust.
const STRAYED: f32 = 2.0 * BEAT;
/// Units a step below which it thrusts, to keep circling.
const IDLING_SPEED: f32 = 3.0;
/// Units from dropped cargo within which a pirate goes for it, and the steps for which it tries.
const LOOT_RANGE: Range<f32> = CLOSE / 2.0..4.0 * BEAT;
const LOOT_PATIENCE: u32 = PATIENCE / 4;
/// Units ahead that a fighter aims when it is leaving.
const ESCAPE: f32 = 4.0 * BEAT;
/// Shares of its gun's range between which a sniper stands and shoots.
const SNIPING_NEAREST: f32 = 0.45;
const SNIPING_FURTHEST: f32 = 0.85;
/// Turns by which a break slants away from straight back.
const BREAK_SLANT: f32 = 0.12;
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

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tactics {
    /// Where it waits when it has no foe.
    pub post: Position,
    /// It has given up, and is flying out of sight.
    pub leaving: bool,
    idle: u32,
    /// Steps left of flying away before the next attack.
    breaking: u32,
    has_hailed: bool,
}

impl Tactics {
    pub fn new(post: Position) -> Self {
        Self { post, leaving: false, idle: 0, breaking: 0, has_hailed: false }
    }
}

/// Who is after the player, and who has had enough.
pub(crate) fn decide(
    mut fighters: Query<(
        &SimId,
        &Hull,
        &Body,
        &Health,
        Option<(&OnDuty, &Summoned, Has<Parked>)>,
        &mut Armed,
        &mut Tactics,
    )>,
    player: Single<(&Body, Has<Parked>), With<Player>>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    standing: Res<Standing>,
    mut drops: MessageReader<Jettisoned>,
    mut streams: ResMut<Streams>,
    mut radio: MessageWriter<Radio>,
    mut notices: MessageWriter<Notice>,
) {
    let ((player, is_parked), tuning) = (*player, &catalog.tuning.danger);
    let (is_home, dropped) = (setup.danger_at(player.position, &catalog).is_none(), drops.read().last());
    let was_hunted = fighters.iter().any(|(.., armed, _)| armed.hostile);
    let (mut is_hunted, mut bought_off) = (false, false);
    for (_, hull, body, health, named, mut armed, mut tactics) in fighters.iter_mut().sort::<&SimId>() {
        let Some(fighter) = catalog.get(&armed.fighter) else { continue };
        let is_roaming = armed.wanted.is_none() && named.is_none();
        let is_roaming_pirate = is_roaming && armed.side == Side::Pirate;
        if let Some(&Jettisoned(at)) = dropped.filter(|_| is_roaming_pirate && armed.hostile) {
            (tactics.post, tactics.leaving, bought_off) = (at, true, true);
        }
        let is_beaten = is_roaming && health.hull < fighter.nerve * hull.hull;
        tactics.leaving |= is_beaten || is_roaming_pirate && tactics.idle > PATIENCE;

        let is_outlaw = armed.culture.as_ref().is_some_and(|culture| standing.is_outlawed(culture, &catalog));
        let has_grudge = armed.side == Side::Pirate || armed.provoked || is_outlaw;
        let has_cause = named.map_or(has_grudge, |(on_duty, _, is_parked)| match on_duty.duty {
            _ if is_parked => false,
            Duty::Attack => true,
            Duty::Guard | Duty::Escort(_) => has_grudge && (player.position - on_duty.post).length() < tuning.sight,
            _ => false,
        });
        let reach = if armed.hostile || armed.provoked { tuning.leash } else { tuning.sight };
        // A mission puts its foes where it likes, so only they fight at home.
        let is_exposed = !is_parked && (!is_home || !is_roaming);
        armed.hostile =
            has_cause && is_exposed && !tactics.leaving && (player.position - body.position).length() < reach;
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
    } else if is_hunted && !was_hunted {
        let wants_cargo = fighters.iter().any(|(.., named, armed, _)| {
            armed.hostile && armed.side == Side::Pirate && armed.wanted.is_none() && named.is_none()
        });
        let key = if wants_cargo { "notice.attacked" } else { "notice.hunted" };
        notices.write(Notice(Tone::Danger, catalog.say(key, &[])));
    }
}

/// What a pilot wants of this step, before looking where it is going.
struct Plan {
    toward: Vec2,
    thrust: bool,
    brake: bool,
}

impl Plan {
    fn fly(toward: Vec2) -> Self {
        Self { toward, thrust: true, brake: false }
    }

    fn hold(toward: Vec2) -> Self {
        Self { toward, thrust: false, brake: true }
    }
}

impl Tactics {
    /// `aim` is from the ship to where a shot would meet the foe.
    fn attack(&mut self, tactic: Tactic, aim: Vec2, weapon: &Weapon) -> Plan {
        let (distance, range) = (aim.length(), weapon.speed * weapon.life as f32);
        let too_near = if tactic == Tactic::Snipe { range * SNIPING_NEAREST } else { CLOSE };
        self.breaking = self.breaking.saturating_sub(1);
        match tactic {
            Tactic::Joust | Tactic::Snipe if self.breaking > BREAK_STEPS => Plan::fly(turned(-aim, BREAK_SLANT)),
            // After a break it has as long again to shoot, however near the foe has come.
            Tactic::Joust | Tactic::Snipe if distance < too_near && self.breaking == 0 => {
                self.breaking = 2 * BREAK_STEPS;
                Plan::fly(-aim)
            }
            Tactic::Snipe if distance < range * SNIPING_FURTHEST => Plan::hold(aim),
            _ if distance < CLOSE => Plan::hold(aim),
            _ => Plan::fly(aim),
        }
    }

    fn roam(&mut self, body: &Body, player: Position) -> Plan {
        let to_post = self.post - body.position;
        if self.leaving {
            // It first gathers what was dropped for it, if that is near.
            if LOOT_RANGE.contains(&to_post.length()) && self.idle < LOOT_PATIENCE {
                return Plan::fly(to_post);
            }
            self.idle = PATIENCE;
            return Plan::fly((body.position - player).normalize_or(Vec2::Y) * ESCAPE);
        }
        let slow = body.velocity.length() < IDLING_SPEED;
        Plan { toward: to_post, thrust: slow || to_post.length() > STRAYED, brake: false }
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

pub(crate) fn fly(
    mut fighters: Query<
        (&SimId, &Hull, &Body, &Contour, &Armed, Option<&OnDuty>, &mut Tactics, &mut Intent),
        Without<Parked>,
    >,
    others: Query<(&SimId, &Body, Option<&Armed>, Has<Summoned>), (Or<(With<Armed>, With<Summoned>)>, Without<Parked>)>,
    player: Single<(&SimId, &Body), With<Player>>,
    lookout: Lookout,
    catalog: Res<Catalog>,
    conversation: Res<Conversation>,
) {
    for (&id, hull, body, contour, armed, on_duty, mut tactics, mut intent) in &mut fighters {
        let (Some(fighter), Some(weapon)) = (catalog.get(&armed.fighter), hull.gun(&catalog)) else { continue };
        let distance = |other: &Body| (other.position - body.position).length();
        let sight = catalog.tuning.danger.sight;
        let rivals = others.iter().filter(|&(_, other, it, is_named)| {
            !tactics.leaving && distance(other) < sight && is_rival((armed, on_duty.is_some()), (it, is_named))
        });
        let foes = rivals.map(|(id, other, ..)| (id, other)).chain(armed.hostile.then_some(*player));
        let is_its_business = |foe: &Body| {
            on_duty
                .is_none_or(|it| it.may_fight() && distance(foe) < sight && (foe.position - it.post).length() < sight)
        };
        let foes = foes.filter(|(_, foe)| is_its_business(foe));
        let foe = foes.min_by_key(|(id, other)| (distance(other) as i64, **id)).map(|(_, foe)| foe);
        // Its duty has steered it already.
        if foe.is_none() && on_duty.is_some() {
            continue;
        }
        let aim = foe.map(|foe| lead(foe.position - body.position, foe.velocity - body.velocity, weapon.speed));
        let plan = match aim {
            Some(aim) => tactics.attack(fighter.tactic, aim, weapon),
            None => tactics.roam(body, player.1.position),
        };

        let speed = body.velocity.length();
        let hazards = lookout.hazards(id, body.position, contour.radius(), None);
        // What lies as far off as the foe is no obstacle, or it would steer round the foe itself.
        let distance = if plan.thrust { plan.toward.length() - CLOSE } else { 0.0 };
        let bearings = Bearings::new(body.heading, hull.flight.max_velocity, heading_toward(plan.toward), distance);
        let error = turn_between(body.heading, bearings.open_heading(&hazards, LEAST_HORIZON + HORIZON_STEPS * speed));
        let closing_on =
            |at: Vec2, room: f32| at.length() - room < BRAKING_STEPS * body.velocity.dot(at.normalize_or_zero());
        let about_to_hit = speed > HARMLESS_SPEED && hazards.iter().any(|hazard| closing_on(hazard.at, hazard.radius));
        let is_on_target = |aim: Vec2| {
            let miss = nose(body.heading).angle_to(aim).abs();
            aim.length() < weapon.speed * weapon.life as f32 && miss < FIRING_CONE + weapon.homing * TAU * HOMING_STEPS
        };
        *intent = Intent::default();
        intent.turn = (error / hull.flight.turn_rate).clamp(-1.0, 1.0);
        intent.held.set(Action::Thrust, plan.thrust && error.abs() < THRUST_CONE && !about_to_hit);
        intent.held.set(Action::Brake, plan.brake || about_to_hit);
        // A player who is being spoken to cannot steer.
        intent.held.set(Action::Fire, aim.is_some_and(is_on_target) && conversation.0.is_none());
    }
}
