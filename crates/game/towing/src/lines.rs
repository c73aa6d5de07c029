//! How a load rides on its line, and when the line snaps.

use crate::train::{announce, player, release, resting_length, train_of};
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{
    Body, Catalog, Contour, Course, Cue, Freight, Hull, Parked, PreviousPose, SimId, Tone, TowLine, Towed,
};
use farhaul_math::{approach, heading_toward, turn_between, wrap};

/// The jerk, in units a step, that a line takes all day; and the share of its strain that it sheds in a step.
const WORKING_LOAD: f32 = 1.4;
const RECOVERY: f32 = 0.02;
/// The strain at which it creaks.
const CREAKING: f32 = 0.5;
/// Units a step at which it is reeled in.
const REEL: f32 = 0.8;
/// A load's jets take this share off the speed at which it closes on what is ahead of it, so that it never rams that.
const KEEPING_OFF: f32 = 0.3;
/// Multiplies a load's velocity each step.
const DRAG: f32 = 0.988;
/// The share of the angle to its line that a load turns through in a step.
const LINING_UP: f32 = 0.08;
/// Units beyond its line's length at which a load must have been left behind by a jump, and not by flying.
const LEFT_BEHIND: f32 = 400.0;

/// Only the player's line snaps, and never under the autopilot, which swerves when it must.
pub(crate) fn strain(world: &mut World) {
    let ship = player(world);
    let strength =
        world.resource::<Catalog>().tuning.space.line_strength * world.get::<Hull>(ship).map_or(1.0, |hull| hull.line);
    let (train, is_eased) = (train_of(world, ship), world.resource::<Course>().autopilot);
    for (&holder, &load) in [ship].iter().chain(&train).zip(&train) {
        let Some(mut line) = world.get_mut::<TowLine>(holder) else { return };
        let (before, jerk) = (line.strain, std::mem::take(&mut line.jerk));
        line.strain = before * (1.0 - RECOVERY) + (jerk - WORKING_LOAD).max(0.0) / strength;
        if is_eased {
            line.strain = line.strain.min(before.max(CREAKING));
        }
        if line.strain >= 1.0 {
            release(world, ship, load);
            announce(world, Tone::Danger, "notice.line_snapped", load);
            world.write_message(Cue::new(Occasion::Snap));
        } else if before < CREAKING && line.strain >= CREAKING {
            world.write_message(Cue::new(Occasion::Creak));
        }
    }
}

pub(crate) fn trail(
    mut lines: Query<(Entity, &SimId, &mut TowLine, Has<Towed>), Without<Parked>>,
    loads: Query<(Entity, &SimId, Has<Hull>), With<Towed>>,
    freight: Query<Entity, With<Freight>>,
    mut bodies: Query<(&mut Body, &mut PreviousPose, &Contour)>,
) {
    for load in &freight {
        bodies.get_mut(load).into_iter().for_each(|(mut body, ..)| body.velocity *= DRAG);
    }
    for (holder, _, mut line, is_towed) in lines.iter_mut().sort::<&SimId>() {
        let Some((load, _, is_ship)) = loads.iter().find(|(_, id, _)| **id == line.load) else { continue };
        let Ok([(near, _, near_shape), (mut far, mut previous, far_shape)]) = bodies.get_many_mut([holder, load])
        else {
            continue;
        };
        let rest = resting_length(near_shape, far_shape, !is_towed);
        let (inward, distance) = (near.position - far.position).normalize_and_length();
        line.length = approach(line.length.min(distance.max(rest)), rest, REEL);
        if distance > line.length + LEFT_BEHIND {
            (far.position, far.velocity, line.length) = (near.position + inward * -rest, near.velocity, rest);
            *previous = PreviousPose::of(&far);
        }
        let closing = (far.velocity - near.velocity).dot(inward).max(0.0);
        far.velocity -= inward * closing * KEEPING_OFF;
        let turn = turn_between(far.heading, heading_toward(inward)) * LINING_UP;
        // Physics spins anything but a ship.
        (far.heading, far.spin) = if is_ship { (wrap(far.heading + turn, 0.0, 1.0), 0.0) } else { (far.heading, turn) };
    }
}
