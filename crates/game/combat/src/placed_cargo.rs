//! The effect that sets crates adrift.

use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id, Location};
use farhaul_core::{EffectApp, SimId, SimIds, locate};
use farhaul_math::nose;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Crates(id, n, at) = effect { Some((id.clone(), *n, at.clone())) } else { None },
        place,
    );
}

/// More crates than this come in stacks.
const MOST_AT_ONCE: u32 = 12;
/// Stacks in all. The oldest make way beyond this.
const MOST_WAITING: usize = 240;
/// Units from the middle of the spill to its furthest crate, and turns from one crate to the next.
const SPREAD: f32 = 130.0;
const STRIDE_TURNS: f32 = 0.382;

fn place(In((commodity, crates, at)): In<(Id<Commodity>, u32, Location)>, world: &mut World) {
    let (middle, stack) = (locate(world, &at, SPREAD), crates.div_ceil(MOST_AT_ONCE).max(1));
    for (left, number) in (1..=crates).rev().step_by(stack as usize).zip(0u8..) {
        let offset = nose(f32::from(number) * STRIDE_TURNS) * SPREAD * (f32::from(number) / MOST_AT_ONCE as f32).sqrt();
        let (id, loose) =
            (world.resource_mut::<SimIds>().next_id(), Loose::new(commodity.clone(), middle + offset, Vec2::ZERO));
        world.spawn((id, Loose { crates: left.min(stack), is_placed: true, ..loose }));
    }
    let mut adrift = world.query::<(Entity, &SimId, &Loose)>();
    let newest_first = adrift.iter(world).sort::<&SimId>().rev().filter(|(.., loose)| loose.is_placed);
    for oldest in newest_first.skip(MOST_WAITING).map(|(entity, ..)| entity).collect::<Vec<_>>() {
        world.despawn(oldest);
    }
}
