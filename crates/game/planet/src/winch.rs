//! The winch, which reels a dropped crate in, or else pulls the rover to firm ground ahead.

use crate::haul::bodies::CrateBody;
use crate::landed::Landed;
use crate::rover::{Rover, STEP};
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{Avatar, CargoHold, CrateId, Cue, Intent, Player};
use farhaul_globe::{Motion, VehicleControls};
use farhaul_terrain::{arc_between, tangent_toward};
use serde::{Deserialize, Serialize};

/// The m/s at which it reels in a crate and the rover, and the m/s² with which it takes up the slack.
const CRATE_SPEED: f32 = 5.5;
const ROVER_SPEED: f32 = 2.8;
const TAKE_UP: f32 = 22.0;
/// Metres from the rover at which a crate is left, and from the peg at which the rover is.
const CRATE_GAP: f32 = 2.8;
const PEG_GAP: f32 = 1.5;
/// Metres ahead that the nearest peg goes, and between the spots that are tried beyond that.
const NEAREST_PEG: f32 = 9.0;
const PEG_SPACING: f32 = 2.0;
/// Metres ahead that the ground is looked at, to lift over it; and how fast it lifts, a second.
const LOOK_AHEAD: f32 = 2.2;
const LIFT_RATE: f32 = 4.0;
/// Metres under the water that a taut line holds things.
const TOWED_DEPTH: f32 = 1.2;

/// What the hook is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hook {
    Crate(CrateId),
    Peg(Vec3),
}

impl Landed {
    /// The first firm ground ahead, or else as far ahead as the line goes.
    fn peg_ahead(&self, rover: &Rover) -> Vec3 {
        let (terrain, ahead) = (&self.surface.terrain, tangent_toward(rover.position, rover.forward()));
        let tries = ((self.spec.winch - NEAREST_PEG) / PEG_SPACING).max(0.0) as u32;
        let spot = |index: u32| {
            terrain.ground_at(rover.position + ahead * (NEAREST_PEG.min(self.spec.winch) + index as f32 * PEG_SPACING))
        };
        let is_firm = |spot: &Vec3| self.surface.can_reach(*spot) && self.going(*spot).liquid.is_none();
        // A little beyond the brink, so that all the wheels get there.
        let first = (0..=tries).find(|&index| is_firm(&spot(index)) && is_firm(&spot(index + 1)));
        spot(first.map_or(tries, |index| index + 1))
    }

    /// The velocity that takes something toward a point, and up over whatever is in the way.
    pub(crate) fn reeling(&self, at: Vec3, velocity: Vec3, to: Vec3, speed: f32, clearance: f32) -> Vec3 {
        let (up, toward) = (at.normalize(), tangent_toward(at, to));
        let awash = self.going(at).surface.map_or(0.0, |water| water - TOWED_DEPTH);
        let ground = [0.0, LOOK_AHEAD].map(|metres| self.surface.footing_under(at + toward * metres).max(awash));
        let climb = (ground[0].max(ground[1]) + clearance - at.length()) * LIFT_RATE;
        let level = velocity
            .reject_from_normalized(up)
            .move_towards(toward * speed * (1.0 - climb / speed).clamp(0.25, 1.0), TAKE_UP * STEP);
        level + up * if climb > 0.0 { climb.min(speed) } else { velocity.dot(up).max(-speed) }
    }
}

pub(crate) fn work(
    rover: Single<(&mut Rover, &Intent, &mut VehicleControls), With<Avatar>>,
    mut crates: Query<(&CrateBody, &Transform, &mut Motion)>,
    hold: Single<&CargoHold, With<Player>>,
    mut landed: ResMut<Landed>,
    mut cues: MessageWriter<Cue>,
) {
    let (mut rover, intent, mut controls) = rover.into_inner();
    if !intent.holds(Action::Winch) || landed.is_counting_down() {
        landed.winch = None;
        return;
    }
    let strays = crates.iter().filter(|(body, ..)| hold.dropped_on(&landed.place.id).any(|it| it.id == body.id));
    let strays = strays.map(|(body, pose, _)| (pose.translation.distance(rover.position), body.id));
    let nearest = strays
        .filter(|(metres, _)| *metres <= landed.spec.winch)
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    // A rover that is itself in trouble comes first.
    let is_stranded = rover.flood > 0.0 || rover.heat > 0.0 || !landed.surface.can_reach(rover.position);
    let wanted = nearest.filter(|_| !is_stranded && (hold.on_rover().count() as u32) < landed.spec.tray.most());
    let hook = match landed.winch {
        None => Some(wanted.map_or_else(|| Hook::Peg(landed.peg_ahead(&rover)), |(_, id)| Hook::Crate(id))),
        // With the last crate in, the hook stays in until the key is let go.
        Some(Hook::Crate(last)) => Some(Hook::Crate(wanted.map_or(last, |(_, id)| id))),
        peg => peg,
    };
    if std::mem::replace(&mut landed.winch, hook) != hook {
        cues.write(Cue::new(Occasion::Winch));
    }
    match hook {
        Some(Hook::Peg(peg)) if arc_between(peg, rover.position) * peg.length() > PEG_GAP => {
            rover.velocity = landed.reeling(rover.position, rover.velocity, peg, ROVER_SPEED, 0.0);
            (controls.brake, controls.throttle) = (false, ROVER_SPEED / landed.spec.top_speed);
        }
        Some(Hook::Crate(id)) => {
            let hooked = crates.iter_mut().find(|(body, ..)| body.id == id && body.strapped.is_none());
            if let Some((_, pose, mut motion)) =
                hooked.filter(|(_, pose, _)| pose.translation.distance(rover.position) > CRATE_GAP)
            {
                let lift =
                    (rover.position.length() - landed.surface.terrain.radius_at(pose.translation)).clamp(0.0, 1.0);
                motion.linear =
                    landed.reeling(pose.translation, motion.linear, rover.position, CRATE_SPEED, 0.6 + lift);
            }
        }
        _ => {}
    }
}
