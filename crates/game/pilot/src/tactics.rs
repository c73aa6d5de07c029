//! What each tactic wants of one step, before the pilot looks where it is going.

use bevy::prelude::*;
use farhaul_content::{Tactic, Weapon};
use farhaul_core::{Body, Threat};
use farhaul_math::{Position, nose, turned};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Units within which a chaser stops closing, and a jouster breaks off.
pub(crate) const CLOSE: f32 = 380.0;
/// Steps that a jouster or sniper flies away before it turns again.
const BREAK_STEPS: u32 = 80;
/// Steps that a roaming pirate waits for something to do.
pub(crate) const PATIENCE: u32 = 30 * 60;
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
/// A rammer begins within this many units and radians. It shows its line, charges, and rests, for so many steps each.
const RAM_RANGE: (f32, f32) = (800.0, 0.12);
const RAM_STEPS: [u32; 3] = [60, 115, 110];
/// Units between a circler's hull and its foe; how far off that would turn it straight in or out; and the most of a
/// quarter turn that it does turn out, as it wants its side to the foe.
const CIRCLE: Vec3 = Vec3::new(420.0, 500.0, 0.25);
/// The same for a minelayer.
const LAYING: Vec3 = Vec3::new(1500.0, 350.0, 1.0);
/// Shares of its `max_velocity` at which a ship circles, lays mines, and closes to ram.
const CIRCLING_PACE: f32 = 0.3;
const LAYING_PACE: f32 = 0.42;
const STALKING_PACE: f32 = 0.45;
/// Units between a thief's hull and a load's centre that it keeps.
const ALONGSIDE: f32 = 130.0;

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tactics {
    /// Where it waits when it has no foe.
    pub post: Position,
    /// It has given up, and is flying out of sight.
    pub leaving: bool,
    pub idle: u32,
    /// Steps left of flying away before the next attack or, for a rammer, of its whole attack.
    breaking: u32,
    pub has_hailed: bool,
    /// An effect has brought it, so it fights wherever that was.
    #[serde(default)]
    pub is_sent: bool,
}

impl Tactics {
    pub fn new(post: Position) -> Self {
        Self { post, leaving: false, idle: 0, breaking: 0, has_hailed: false, is_sent: false }
    }
}

/// What a pilot wants of this step, before looking where it is going.
pub(crate) struct Plan {
    pub toward: Vec2,
    pub thrust: bool,
    pub brake: bool,
    /// The share of its `max_velocity` beyond which it does not thrust.
    pub pace: f32,
    /// It goes straight on, whatever is in the way.
    pub is_charging: bool,
    pub threat: Option<Threat>,
}

/// How a fighter stands to its foe.
pub(crate) struct Engagement<'a> {
    pub body: &'a Body,
    pub radius: f32,
    pub top_speed: f32,
    pub foe: &'a Body,
    /// From the ship to where a shot would meet the foe.
    pub aim: Vec2,
    pub weapon: &'a Weapon,
    /// 1 to keep its foe to starboard as it circles, and -1 to port.
    pub side: f32,
}

impl Plan {
    pub fn fly(toward: Vec2) -> Self {
        Self { toward, thrust: true, brake: false, pace: f32::INFINITY, is_charging: false, threat: None }
    }

    fn hold(toward: Vec2) -> Self {
        Self { thrust: false, brake: true, ..Self::fly(toward) }
    }

    /// Round a foe, edging in or out to a distance.
    fn circle(it: &Engagement, Vec3 { x: gap, y: slack, z: shyness }: Vec3, pace: f32) -> Self {
        let (inward, distance) = (it.foe.position - it.body.position).normalize_and_length();
        let too_far = ((distance - it.radius - gap) / slack).clamp(-shyness, 1.0);
        Self {
            pace: if too_far == 1.0 { 2.0 * pace } else { pace },
            ..Self::fly(turned(inward, -it.side * (1.0 - too_far) / 4.0) * 2.0 * (CLOSE + it.radius))
        }
    }

    /// Up to a load, and then along with it.
    pub fn alongside(body: &Body, radius: f32, load: &Body) -> Self {
        /// Steps ahead that it looks.
        const LEAD: f32 = 18.0;
        let toward = load.position - body.position + (load.velocity - body.velocity) * LEAD;
        if toward.length() > radius + ALONGSIDE { Self::fly(toward) } else { Self::hold(toward) }
    }
}

impl Tactics {
    pub fn attack(&mut self, tactic: Tactic, it: &Engagement) -> Plan {
        let (aim, tactic) = (it.aim, if tactic == Tactic::Steal { Tactic::Joust } else { tactic });
        let (distance, range) = (aim.length(), it.weapon.speed * it.weapon.life as f32);
        let too_near = if tactic == Tactic::Snipe { range * SNIPING_NEAREST } else { CLOSE };
        self.breaking = self.breaking.saturating_sub(1);
        match tactic {
            Tactic::Ram => self.ram(it),
            Tactic::Circle => Plan::circle(it, CIRCLE, CIRCLING_PACE),
            Tactic::Lay => Plan::circle(it, LAYING, LAYING_PACE),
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

    fn ram(&mut self, it: &Engagement) -> Plan {
        let ([warning, charge, rest], ahead, toward) =
            (RAM_STEPS, nose(it.body.heading), it.foe.position - it.body.position);
        if self.breaking == 0 && toward.length() < RAM_RANGE.0 + it.radius && ahead.angle_to(toward).abs() < RAM_RANGE.1
        {
            self.breaking = warning + charge + rest;
        }
        match self.breaking.saturating_sub(rest) {
            0 if self.breaking > 0 => Plan::hold(ahead),
            0 => Plan { pace: STALKING_PACE, ..Plan::fly(toward) },
            left if left <= charge => Plan { is_charging: true, ..Plan::fly(ahead) },
            left => {
                let (span, progress) =
                    (ahead * (it.top_speed * charge as f32 + it.radius), 1.0 - (left - charge) as f32 / warning as f32);
                let threat = Threat::strip(it.body.position, span, (it.radius * 0.7, it.radius * 0.7), progress);
                Plan { threat: Some(threat), ..Plan::hold(ahead) }
            }
        }
    }

    pub fn roam(&mut self, body: &Body, player: Position) -> Plan {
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
        Plan { thrust: slow || to_post.length() > STRAYED, ..Plan::fly(to_post) }
    }
}
