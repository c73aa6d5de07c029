//! Crates that have left the rover: they fall, float, blow about and wander, until they are picked up.

use super::bodies::CrateBody;
use super::tray::{self, CRATE};
use crate::landed::Landed;
use crate::rover::{Rover, STEP};
use bevy::prelude::*;
use farhaul_content::{Liquid, Occasion};
use farhaul_core::{Avatar, CargoHold, Catalog, Cue, Notice, Player, SimId, Streams, Tone};
use farhaul_globe::Motion;
use farhaul_terrain::random_direction;

/// Metres from the rover's middle within which a crate is picked up, below these m/s, once it has lain these steps.
const PICKING_RANGE: f32 = 3.6;
const PICKING_SPEED: f32 = 4.5;
const PICKING_DELAY: u32 = 45;
/// The g that water lifts a crate with when it is right under, and the share of its speed that it loses a second.
const BUOYANCY: f32 = 2.0;
const WATER_DRAG: f32 = 2.5;
/// The share of the wind that moves a crate on the ground, which is about what its friction holds.
const WINDAGE: f32 = 0.9;
/// The chance in a step that a live crate hops, and the m/s that it hops up and along with under 9 m/s².
const HOP_CHANCE: f32 = 0.012;
const HOP: Vec2 = Vec2::new(2.6, 1.4);
const USUAL_GRAVITY: f32 = 9.0;
/// Steps after which it has tired of hopping.
const HOPPING_STEPS: u32 = 40 * 60;

pub(crate) fn drift(
    mut bodies: Query<(&SimId, &CrateBody, &Transform, &mut Motion)>,
    hold: Single<&CargoHold, With<Player>>,
    landed: Res<Landed>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
) {
    for (_, body, pose, mut motion) in
        bodies.iter_mut().sort::<&SimId>().filter(|(_, body, ..)| body.strapped.is_none())
    {
        let (up, gravity, mut now) = (pose.translation.normalize(), landed.globe.gravity, *motion);
        let going = landed.going(pose.translation - up * CRATE / 2.0);
        now.linear += landed.wind_at(pose.translation) * WINDAGE * STEP;
        if going.liquid == Some(Liquid::Ice)
            && going.surface.is_some_and(|ice| pose.translation.length() < ice + CRATE / 2.0)
        {
            now.linear = now.linear.reject_from_normalized(up) * (1.0 - STEP) + up * gravity * 2.0 * STEP;
        }
        if going.depth > 0.0 {
            let under = (going.depth / CRATE).min(1.0);
            now.linear = now.linear * (1.0 - WATER_DRAG * STEP) + up * gravity * BUOYANCY * under * STEP;
            now.angular *= 1.0 - WATER_DRAG * STEP;
        }
        let stray = hold.dropped_on(&landed.place.id).find(|it| it.id == body.id && it.wear.condition() > 0.0);
        let live = stray.and_then(|it| catalog.get(&it.commodity)).map_or(0.0, |commodity| commodity.live);
        if live > 0.0 && body.lying < HOPPING_STEPS && now.linear.length() < HOP.y && going.liquid.is_none() {
            let rand = streams.get("stack");
            let hop = up * HOP.x + random_direction(rand).reject_from_normalized(up) * HOP.y;
            now.linear += hop * (gravity / USUAL_GRAVITY).sqrt() * f32::from(rand.chance(HOP_CHANCE * live));
        }
        motion.set_if_neq(now);
    }
}

/// Tells the hold which crates have fallen off, and which the rover has come close enough to pick up.
pub(crate) fn drop_and_pick_up(
    mut bodies: Query<(&SimId, &mut CrateBody, &Transform)>,
    rover: Single<&Rover, With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    landed: Res<Landed>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let (spec, frame) = (&landed.spec, rover.frame(&landed.spec));
    let is_upright = rover.up().dot(rover.position.normalize()) > std::f32::consts::FRAC_1_SQRT_2;
    let can_pick = is_upright && rover.velocity.length() < PICKING_SPEED && !landed.stack.has_snapped;
    for (_, mut body, pose) in bodies.iter_mut().sort::<&SimId>().filter(|(_, body, _)| body.strapped.is_none()) {
        let local = frame.rotation.inverse() * (pose.translation - frame.translation);
        if hold.on_rover().any(|it| it.id == body.id) {
            if !tray::holds(spec, local) {
                if hold.dropped_on(&landed.place.id).next().is_none() {
                    notices.write(Notice(Tone::Info, catalog.say("notice.crate_dropped", &[])));
                }
                hold.drop_on(body.id, &landed.place.id);
                body.lying = 0;
            }
            continue;
        }
        body.lying = body.lying.saturating_add(1);
        // The hold may be a rover's load over full, so that nothing is stranded by having bought more meanwhile.
        let has_room = (hold.on_rover().count() as u32) < spec.tray.most()
            && (hold.used() < hold.capacity() + spec.tray.most() || landed.is_sealed(body.id, &hold, &catalog));
        if can_pick && has_room && body.lying >= PICKING_DELAY && local.length() < PICKING_RANGE {
            hold.pick_up(body.id);
            cues.write(Cue::new(Occasion::Hoist));
        }
    }
}

impl Landed {
    fn is_sealed(&self, id: farhaul_core::CrateId, hold: &CargoHold, catalog: &Catalog) -> bool {
        let mut lying = hold.dropped_on(&self.place.id);
        lying.any(|it| it.id == id && catalog.get(&it.commodity).is_some_and(|commodity| commodity.sealed))
    }
}
