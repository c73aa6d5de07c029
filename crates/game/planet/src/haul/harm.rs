//! What knocks, warmth, water and lava do to the crates that are out of the hold.

use super::bodies::CrateBody;
use super::tray::CRATE;
use crate::landed::Landed;
use crate::rover::{Rover, STEP};
use bevy::prelude::*;
use farhaul_content::{Liquid, Occasion};
use farhaul_core::{Avatar, CargoHold, Catalog, Crate, Cue, Harm, Notice, Player, SimId, Tone};
use farhaul_globe::Motion;

/// The share of a knock that is still felt a step later. A landing that the springs spread out adds up by this.
const KNOCK_MEMORY: f32 = 0.85;
/// The m/s of the least knock that a free crate is heard by, and of the loudest.
const HEARD: (f32, f32) = (2.0, 9.0);
/// The least loss in one step that is heard.
const CRACK: f32 = 0.01;
/// The least that is put into words, and the steps from one such notice to the next.
const WORTH_TELLING: f32 = 0.04;
const TELLING_GAP: u64 = 300;
/// Steps that a volatile crate fizzes before it goes off, and the metres and m/s of its blast.
pub(crate) const FUSE: u32 = 90;
const BLAST_RANGE: f32 = 4.5;
const BLAST_SPEED: f32 = 4.5;
/// Metres over lava within which cargo melts, and how many times as fast as by day.
const LAVA_REACH: f32 = 3.5;
const LAVA_WARMTH: f32 = 14.0;
/// Metres that a rover throws water up for each m/s. So a ford is dry only if it is taken slowly.
const SPLASH: f32 = 0.085;

/// A volatile crate has gone off here.
#[derive(Message)]
pub(crate) struct Burst(pub Vec3);

pub(crate) fn suffer(
    mut bodies: Query<(&SimId, &mut CrateBody, &Transform, &Motion)>,
    rover: Single<&Rover, With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    mut landed: ResMut<Landed>,
    catalog: Res<Catalog>,
    mut bursts: MessageWriter<Burst>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let (tuning, surface) = (&catalog.tuning.haul, &landed.surface);
    let wading = landed.going(rover.position);
    let splash = if wading.depth > 0.0 && !landed.spec.floats { SPLASH * rover.velocity.length() } else { 0.0 };
    // One knock sets off one crate of a stack: the top one that is left. Its blast may do for the others.
    let is_live =
        |it: &&Crate| it.wear.condition() > 0.0 && catalog.get(&it.commodity).is_some_and(|it| it.volatile > 0.0);
    let touchiest = hold.on_rover().rev().find(is_live).map(|it| it.id);
    let mut cracked = None;
    for (_, mut body, pose, motion) in bodies.iter_mut().sort::<&SimId>() {
        let Some(it) = hold.outside().iter().find(|it| it.id == body.id) else { continue };
        let (Some(commodity), condition, at) = (catalog.get(&it.commodity), it.wear.condition(), pose.translation)
        else {
            continue;
        };
        // What is strapped down feels what the rover does, and not the hoist or the stack's own sway.
        let is_strapped = body.strapped.is_some();
        let (velocity, cushion) =
            if is_strapped { (rover.velocity, landed.spec.cushion) } else { (motion.linear, 1.0) };
        let (before, change) = (body.knock.length(), velocity - std::mem::replace(&mut body.velocity, velocity));
        // A lift stops the rover at once, which only stands in for a platform that would take it gently.
        let is_lifted = is_strapped && landed.ride.is_some();
        body.knock = body.knock * KNOCK_MEMORY + if is_lifted { Vec3::ZERO } else { change / cushion };
        let knock = body.knock.length();
        let cracking = (knock - before.max(tuning.harmless_knock)).max(0.0) * tuning.knock_loss * commodity.fragile;
        if !is_strapped && knock > HEARD.0 && before <= HEARD.0 {
            cues.write(Cue::new(Occasion::Thud).with_strength(change.length() / HEARD.1));
        }
        cues.write_batch((cracking.min(condition) > CRACK).then(|| Cue::new(Occasion::Crack).with_strength(0.5)));

        cracked = cracked.or((cracking.min(condition) > WORTH_TELLING).then(|| it.commodity.clone()));

        let base = at - at.normalize() * (CRATE / 2.0 + splash * f32::from(is_strapped));
        let (going, is_riding) = (landed.going(base), it.dropped_on.is_none());
        let is_in =
            |liquid| going.liquid == Some(liquid) && (going.depth > 0.0 || !is_riding && going.surface.is_none());
        let is_near_lava =
            at.length() < surface.planet.radius + LAVA_REACH && surface.is_molten(surface.terrain.facet_at(at));
        let daylight = surface.country().warmth * f32::from(!landed.is_dark_at(at));
        let warmth = if is_near_lava { LAVA_WARMTH } else { daylight };
        let is_aloft = is_riding && !rover.grounded() && landed.winch.is_none();
        let losses = [
            (Harm::Knock, cracking),
            (Harm::Melting, commodity.melts * warmth * tuning.melt_loss * STEP / 60.0),
            (Harm::Soaking, commodity.soaks * f32::from(is_in(Liquid::Water)) * tuning.soak_loss * STEP),
            (Harm::Fright, commodity.live * f32::from(is_aloft) * tuning.fright_loss * STEP),
            (Harm::Burning, f32::from(is_in(Liquid::Lava)) * tuning.burn_loss * STEP),
        ];
        for (harm, loss) in losses.into_iter().filter(|(_, loss)| *loss > 0.0) {
            hold.harm(body.id, harm, loss);
        }

        let is_jolted = knock * commodity.volatile > tuning.setting_off && (!is_strapped || touchiest == Some(body.id));
        let is_set_off = commodity.volatile > 0.0 && (is_jolted || is_in(Liquid::Lava));
        body.fizzing = if condition > 0.0 && (is_set_off || body.fizzing > 0) { body.fizzing + 1 } else { 0 };
        if body.fizzing == 1 {
            cues.write(Cue::new(Occasion::Fizz));
        }
        if body.fizzing >= FUSE {
            hold.harm(body.id, Harm::Blast, 1.0);
            bursts.write(Burst(at));
            cues.write(Cue::new(Occasion::Explosion).with_strength(0.6));
            notices.write(Notice(Tone::Danger, catalog.say("notice.went_off", &[("cargo", &commodity.name)])));
        }
    }
    let is_news = landed.steps >= landed.tells_from;
    if let Some(commodity) = cracked.and_then(|id| catalog.get(&id)).filter(|_| is_news) {
        landed.tells_from = landed.steps + TELLING_GAP;
        notices.write(Notice(Tone::Danger, catalog.say("notice.cracked", &[("cargo", &commodity.name)])));
    }
}

/// A blast throws what is near it, and is too much for any straps.
pub(crate) fn blow(
    mut bursts: MessageReader<Burst>,
    mut bodies: Query<(&Transform, &mut Motion), With<CrateBody>>,
    rover: Single<&Rover, With<Avatar>>,
    mut landed: ResMut<Landed>,
) {
    for &Burst(at) in bursts.read() {
        if rover.position.distance(at) < BLAST_RANGE {
            landed.stack.snap();
        }
        for (pose, mut motion) in bodies.iter_mut().filter(|(pose, _)| pose.translation.distance(at) < BLAST_RANGE) {
            motion.linear += ((pose.translation - at).normalize_or_zero() + at.normalize()) * BLAST_SPEED / 2.0;
        }
    }
}
