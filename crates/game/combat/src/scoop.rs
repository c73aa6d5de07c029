//! Moves loose cargo, and gathers it into the nearest ship that has room.

use crate::blast::Blast;
use crate::loose::Loose;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use farhaul_content::{Deed, Occasion, Side};
use farhaul_core::{
    Armed, Body, CargoHold, Catalog, Contour, Cue, DeedDone, Hull, Notice, Parked, Player, SimId, Tone,
};
use farhaul_math::Bounds;

/// Units a step, toward the ship.
const SCOOP_SPEED: f32 = 9.0;
/// The share of the way to its wanted velocity that a crate goes each step: when it is scooped, and when adrift.
const SCOOP_PULL: f32 = 0.1;
const DRIFT_DRAG: f32 = 0.01;
/// How near a pirate must come to take a crate, as a share of a scoop's range.
const LOOTING_REACH: f32 = 0.7;
/// Units; the size of the sparks as a crate comes aboard.
const SPARK_RADIUS: f32 = 10.0;

/// A ship that can take cargo aboard.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Gatherer {
    id: &'static SimId,
    hull: &'static Hull,
    body: &'static Body,
    contour: &'static Contour,
    hold: &'static mut CargoHold,
    is_player: Has<Player>,
}

pub(crate) fn gather(
    mut commands: Commands,
    mut crates: Query<(Entity, &SimId, &mut Loose)>,
    mut ships: Query<Gatherer, Without<Parked>>,
    fighters: Query<(&Body, &Armed)>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
    mut deeds: MessageWriter<DeedDone>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
) {
    let range = catalog.tuning.space.scoop_range;
    for (entity, _, mut loose) in crates.iter_mut().sort::<&SimId>() {
        let (from, is_settled) = (loose.at, loose.settling == 0);
        let within = |body: &Body, range: f32| Bounds::from(body.position - from).near(Vec2::ZERO, range);
        let able = ships
            .iter_mut()
            .filter(|ship| is_settled && ship.hold.room() > 0 && within(ship.body, range * ship.hull.scoop));
        let nearest = able.min_by_key(|ship| ((ship.body.position - from).length() as i64, *ship.id));
        let velocity = match &nearest {
            Some(ship) => {
                let inward = (ship.body.position - from).normalize_or_zero() * SCOOP_SPEED;
                loose.velocity.lerp(ship.body.velocity + inward, SCOOP_PULL)
            }
            None => loose.velocity.lerp(Vec2::ZERO, DRIFT_DRAG),
        };
        loose.settling = loose.settling.saturating_sub(1);
        (loose.at, loose.velocity, loose.life) = (from + velocity, velocity, loose.life - u32::from(!loose.is_placed));

        if let Some(mut ship) = nearest.filter(|ship| within(ship.body, ship.contour.radius()))
            && let Some(commodity) = catalog.get(&loose.commodity)
        {
            let taken = loose.crates.min(ship.hold.room());
            loose.crates -= taken;
            ship.hold.add_worn(&loose.commodity, taken, loose.dropped.unwrap_or(0).saturating_mul(taken), loose.wear);
            blasts.write(Blast { at: loose.at, radius: SPARK_RADIUS, color: commodity.color });
            if ship.is_player {
                // Picking up one's own crates is not mining.
                deeds.write_batch(
                    loose.dropped.is_none().then(|| DeedDone(Deed::Scoop(loose.commodity.clone()), taken)),
                );
                cues.write(Cue::new(Occasion::Scoop));
                let gained = catalog.say("notice.cargo", &[("n", &taken), ("cargo", &commodity.name)]);
                notices.write(Notice(Tone::Gain, gained));
                if ship.hold.room() == 0 {
                    notices.write(Notice(Tone::Info, catalog.say("notice.hold_full", &[])));
                }
            }
        }
        let mut looters =
            fighters.iter().filter(|(_, armed)| armed.side == Side::Pirate && !armed.hostile && !loose.is_placed);
        let looted = looters.any(|(pirate, _)| (pirate.position - loose.at).length() < range * LOOTING_REACH);
        if loose.crates == 0 || looted || loose.life == 0 {
            commands.entity(entity).despawn();
        }
    }
}
