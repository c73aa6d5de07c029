//! What a delivery by hand adds to a contract's pay, and the time that can be promised for it.

use crate::amenities::has_last_mile;
use crate::handover::PROMISE;
use farhaul_content::{Commodity, Condition, Content, Mission, Stage};
use farhaul_core::{Place, STEPS_PER_SECOND, time_text};

/// A promised time is rounded up to this many seconds. Pay and bonuses are in steps of this many credits.
const TIME_STEP: f32 = 5.0;
const PAY_STEP: f32 = 10.0;

/// Credits, to the nearest step.
pub(crate) fn round_pay(credits: f32) -> u32 {
    ((credits / PAY_STEP).round() * PAY_STEP) as u32
}

/// Multiplies the pay for carrying so many crates to a place, by a courier of this rank.
pub(crate) fn difficulty(cargo: &Commodity, crates: u32, to: &Place, rank: usize, content: &Content) -> f32 {
    let tuning = &content.tuning.haul;
    let safe = content.get(&content.tuning.defaults.rover).map_or(0, |rover| rover.tray.safe());
    let drive = tuning.last_mile_pay + tuning.stack_pay * crates.saturating_sub(safe) as f32;
    (1.0 + tuning.trait_pay * cargo.traits().count() as f32 + drive * f32::from(has_last_mile(to)))
        * tuning.ranks[rank].pay
}

/// The seconds that can be promised for a route of so many kilometres, and the credits that it adds to this pay.
pub(crate) fn promise(route: &[&Place], kilometres: f32, crates: u32, pay: u32, content: &Content) -> (u32, u32) {
    let tuning = &content.tuning.haul;
    let trips = content.get(&content.tuning.defaults.rover).map_or(1, |rover| crates.div_ceil(rover.tray.most()));
    let stop = |place: &&Place| {
        if has_last_mile(place) { tuning.promise_per_drive * trips as f32 } else { tuning.promise_per_call }
    };
    let seconds = kilometres * tuning.promise_per_km + route.iter().map(stop).sum::<f32>();
    (((seconds / TIME_STEP).ceil() * TIME_STEP) as u32, round_pay(pay as f32 * tuning.promise_pay))
}

/// A contract with its promise made, as a side goal that begins with it.
pub(crate) fn promised(contract: &Mission, (seconds, bonus): (u32, u32), content: &Content) -> Mission {
    let time = time_text(u64::from(seconds) * STEPS_PER_SECOND as u64);
    let mut promise = Stage::new(PROMISE.into(), content.say("shop.promised", &[("time", &time)]), Condition::Finished);
    (promise.bonus, promise.deadline) = (Some(bonus), Some(seconds as f32));
    promise.failure = content.say("shop.promise_broken", &[]);
    let mut contract = contract.clone();
    contract.stages.insert(0, promise);
    contract
}
