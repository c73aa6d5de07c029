//! Dropping cargo in space.

use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Body, CargoHold, Catalog, Intent, Jettisoned, Notice, Parked, Player, SimId, SimIds, Streams, Tone, Wear,
};
use farhaul_math::nose;

/// Steps before what was dropped can be scooped, as its ship may have meant to lose it.
const SETTLING: u32 = 6 * 60;
/// More crates than this are dropped in stacks.
const MOST_DROPPED: u32 = 40;
/// Units a step: astern, and at most in any direction.
const EJECT_SPEED: f32 = 3.0;
const SCATTER_SPEED: f32 = 1.5;

/// Drops half of a ship's goods.
pub(crate) fn jettison(
    mut commands: Commands,
    mut ships: Query<(&SimId, &Body, &mut Intent, &mut CargoHold, Has<Player>), Without<Parked>>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
    mut drops: MessageWriter<Jettisoned>,
    mut notices: MessageWriter<Notice>,
) {
    for (_, body, mut intent, mut hold, is_player) in ships.iter_mut().sort::<&SimId>() {
        if !intent.take(Action::Jettison) {
            continue;
        }
        let halves: Vec<_> = hold.goods(&catalog).into_iter().map(|(id, crates)| (id, crates.div_ceil(2))).collect();
        let total: u32 = halves.iter().map(|(_, crates)| crates).sum();
        let stack = total.div_ceil(MOST_DROPPED);
        for (id, crates) in halves {
            let dropped = is_player.then(|| hold.paid(&id));
            let wear = Wear::mean(hold.leaving(&id).take(crates as usize).map(|wear| (wear, 1)));
            hold.remove(&id, crates);
            for left in (1..=crates).rev().step_by(stack as usize) {
                let velocity = streams.get("salvage").in_disc(SCATTER_SPEED) - nose(body.heading) * EJECT_SPEED;
                let loose = Loose::new(id.clone(), body.position, velocity);
                commands.spawn((
                    ids.next_id(),
                    Loose { settling: SETTLING, crates: left.min(stack), dropped, wear, ..loose },
                ));
            }
        }
        if is_player {
            drops.write_batch((total > 0).then_some(Jettisoned(body.position)));
            let key = if total == 0 { "notice.nothing_to_drop" } else { "notice.dropped" };
            notices.write(Notice(Tone::Info, catalog.say(key, &[("n", &total)])));
        }
    }
}
