//! The stack on the rover: how it leans, and when its straps give.
//!
//! The stack is a damped spring, driven by what its top feels. Strapped crates are lashed where that spring puts them,
//! so their weight and swing really act on the rover. Once the straps have gone they are free bodies.

use super::bodies::CrateBody;
use super::tray;
use crate::landed::Landed;
use crate::rover::{Rover, STEP};
use bevy::prelude::*;
use farhaul_content::{Occasion, WeatherKind};
use farhaul_core::{Avatar, CargoHold, Catalog, Cue, Notice, Player, Progress, Streams, Tone};
use farhaul_globe::Motion;
use farhaul_terrain::random_direction;
use serde::{Deserialize, Serialize};

/// The stack's own rate of swing in radians a second, and its share of critical damping.
const SWING_RATE: f32 = 7.0;
const DAMPING: f32 = 0.38;
/// Metres over the axles at which its motion is felt.
const FELT_AT: f32 = 1.5;
/// The m/s² sideways that a change of one g up or down is as hard on the straps as. So low gravity makes bumps worse.
const HEAVE: f32 = 5.5;
/// The weight of three full layers on the first rover: each crate above the sides, times its layers above them.
const FULL_BURDEN: f32 = 12.0;
/// Radians that the top layer leans at full strain, and the most strain that shows.
const LEAN: f32 = 0.26;
const MOST_SHOWN: f32 = 1.3;
/// Metres that each layer lifts off the one below when it is weightless.
const LIFT: f32 = 0.14;
/// The share of the straps that frays in a second for each whole strain too much, and that mends in a second.
const FRAYING: f32 = 4.0;
const MENDING: f32 = 0.3;
/// The strain at which straps are heard.
pub(crate) const CREAKING: f32 = 0.75;
/// The m/s² of a live crate's shove and of a tremor's, and the chance of each in a step.
const FIDGET: (f32, f32) = (55.0, 0.006);
const TREMOR: (f32, f32) = (38.0, 0.3);
/// The cosine of the tilt beyond which even the tray spills.
const OVERTURNED: f32 = 0.4;
/// The m/s below which the rover has stopped, and the steps after that until the load is strapped down again.
const STOPPED: f32 = 0.6;
const RESTRAPPING: u32 = 50;
/// The m/s and radians a second at which a crate is lifted to its place, and the metres of arc for each metre to go.
const HOIST_SPEED: f32 = 6.5;
const HOIST_SPIN: f32 = 7.0;
const HOIST_ARC: f32 = 0.7;
/// Metres within which a crate is left as it is, so that a parked load can sleep.
const AT_REST: f32 = 0.002;

/// The state of the player's load as a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stack {
    /// The m/s² that its lean stands for, in the rover's frame, and how fast that is changing.
    sway: Vec3,
    swing: Vec3,
    /// The m/s of its top, a step ago.
    velocity: Option<Vec3>,
    /// The straps begin to fray above 1.
    pub strain: f32,
    /// At 1 they snap.
    pub fray: f32,
    pub has_snapped: bool,
    stopped_for: u32,
}

impl Stack {
    pub fn snap(&mut self) {
        (self.has_snapped, self.stopped_for) = (true, 0);
    }

    /// Moves the spring on by a step, under a push in m/s².
    fn feel(&mut self, push: Vec3) {
        self.swing += (SWING_RATE * SWING_RATE * (push - self.sway) - 2.0 * DAMPING * SWING_RATE * self.swing) * STEP;
        self.sway += self.swing * STEP;
    }

    /// Where a slot is in the rover's frame, with the stack leaning as it does.
    fn place(&self, landed: &Landed, slot: usize) -> (Vec3, Quat) {
        let (spec, upright) = (&landed.spec, tray::slot_at(&landed.spec, slot));
        let (mut at, mut turn) = (upright, Quat::IDENTITY);
        let toward = self.sway.with_y(0.0) / self.sway.length().max(f32::EPSILON);
        let tilt = Quat::from_scaled_axis(Vec3::Y.cross(toward) * self.strain.min(MOST_SHOWN) * LEAN / 2.0);
        // Each layer above the sides leans on the one below, so the stack bends.
        for layer in (0..tray::exposure(spec, slot)).rev() {
            let hinge = tray::bed(spec).0 + Vec3::Y * (spec.tray.sides + layer) as f32 * tray::CRATE;
            let lift =
                (self.sway.y / HEAVE).clamp(0.0, 1.0) * LIFT + self.strain.min(MOST_SHOWN) * LEAN * tray::CRATE / 2.0;
            (at, turn) = (hinge + tilt * (at - hinge) + Vec3::Y * lift, tilt * turn);
        }
        (at, turn)
    }
}

pub(crate) fn sway(
    rover: Single<&Rover, With<Avatar>>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    progress: Res<Progress>,
    mut landed: ResMut<Landed>,
    mut streams: ResMut<Streams>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let (spec, mut stack) = (landed.spec.clone(), landed.stack.clone());
    let cargo = hold
        .on_rover()
        .enumerate()
        .filter_map(|(slot, it)| Some((tray::exposure(&spec, slot), catalog.get(&it.commodity)?)));
    let exposed = cargo.filter(|(layers, _)| *layers > 0);
    if exposed.clone().next().is_none() {
        landed.stack = Stack::default();
        return;
    }
    let (rotation, gravity) = (rover.frame(&spec).rotation, landed.globe.gravity_at(rover.position));
    let velocity = rover.velocity + rover.spin().cross(rover.up() * FELT_AT);
    let change = stack.velocity.map_or(Vec3::ZERO, |before| (velocity - before) / STEP / spec.cushion);
    let mut push = rotation.inverse() * (gravity - change + landed.wind_at(rover.position));
    push.y = (push.y / gravity.length() + 1.0) * HEAVE;
    if stack.velocity.replace(velocity).is_none() {
        stack.sway = push;
    }
    let liveliness: f32 = exposed.clone().map(|(_, commodity)| commodity.live).sum();
    let is_moving = rover.velocity.length() > STOPPED;
    let shoves = [
        (FIDGET.0, FIDGET.1 * liveliness * f32::from(is_moving)),
        (TREMOR.0 * landed.spell(WeatherKind::Tremor), TREMOR.1),
    ];
    for (strength, chance) in shoves.into_iter().filter(|(strength, chance)| strength * chance > 0.0) {
        let rand = streams.get("stack");
        push += random_direction(rand).with_y(0.0) * strength * f32::from(rand.chance(chance));
    }
    stack.feel(push);

    let burden: f32 = exposed.map(|(layers, commodity)| layers as f32 * commodity.weight).sum();
    let strain = stack.sway.length() * (burden / FULL_BURDEN).sqrt() / spec.tray.straps;
    if strain > CREAKING && stack.strain <= CREAKING && !stack.has_snapped {
        cues.write(Cue::new(Occasion::Creak));
    }
    let fraying = if strain > 1.0 && !progress.is_assisted { (strain - 1.0) * FRAYING } else { -MENDING };
    (stack.strain, stack.fray) = (strain, (stack.fray + fraying * STEP).clamp(0.0, 1.0));
    stack.stopped_for = if is_moving || !rover.grounded() { 0 } else { stack.stopped_for.saturating_add(1) };
    if stack.has_snapped && stack.stopped_for >= RESTRAPPING {
        (stack.has_snapped, stack.fray) = (false, 0.0);
        cues.write(Cue::new(Occasion::Hoist));
    } else if stack.fray >= 1.0 && !stack.has_snapped {
        stack.snap();
        cues.write(Cue::new(Occasion::Snap));
        notices.write(Notice(Tone::Danger, catalog.say("notice.straps_snapped", &[])));
    }
    landed.stack = stack;
}

/// Frees the crates that nothing holds, and brings the others to their places.
pub(crate) fn strap(
    mut bodies: Query<(&mut CrateBody, &Transform, &Motion)>,
    rover: Single<&Rover, With<Avatar>>,
    hold: Single<&CargoHold, With<Player>>,
    landed: Res<Landed>,
    progress: Res<Progress>,
) {
    let (spec, stack) = (&landed.spec, &landed.stack);
    let is_overturned = rover.up().dot(rover.position.normalize()) < OVERTURNED && !progress.is_assisted;
    let to_rover = Transform::from_matrix(rover.frame(spec).to_matrix().inverse());
    for (mut body, pose, motion) in &mut bodies {
        let was_strapped = body.strapped.is_some();
        let slot = hold.on_rover().position(|it| it.id == body.id);
        let is_held = |&slot: &usize| !is_overturned && (!stack.has_snapped || tray::exposure(spec, slot) == 0);
        body.strapped = slot.filter(is_held).map(|slot| {
            let (place, upright) = stack.place(&landed, slot);
            let (at, turn) = body.strapped.unwrap_or_else(|| {
                let local = to_rover * *pose;
                (local.translation, local.rotation.normalize())
            });
            if at.distance(place) < AT_REST && turn.abs_diff_eq(upright, AT_REST) {
                return (at, turn);
            }
            let arc = Vec3::Y * (at.xz().distance(place.xz()) - tray::CRATE / 2.0).max(0.0) * HOIST_ARC;
            let next = turn.rotate_towards(upright, HOIST_SPIN * STEP).normalize();
            (at.move_towards(place + arc, HOIST_SPEED * STEP), if next.dot(upright) < 0.0 { -next } else { next })
        });
        // Being tied down or let go is no knock.
        if was_strapped != body.strapped.is_some() {
            body.velocity = if was_strapped { motion.linear } else { rover.velocity };
        }
    }
}
