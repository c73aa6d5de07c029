//! The player's company. Its pilots are arithmetic: a flight is two times, and only its ends touch a market.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use farhaul_core::{AskProspects, Order};

mod mishaps;
mod office;
mod planning;
mod rounds;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(mishaps::plugin).add_systems(Last, planning::answer.run_if(on_message::<AskProspects>));
}

pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let is_busy = |firm: Res<farhaul_core::Firm>| !firm.hands.is_empty();
    (
        office::obey.run_if(on_message::<Order>),
        (mishaps::watch, rounds::turn_round, rounds::report, planning::advise.run_if(planning::is_time_to_advise))
            .chain()
            .run_if(is_busy),
    )
        .chain()
}
