//! Missions, contracts, dialogue, markets and outfitters.
//!
//! | | |
//! |---|---|
//! | Reads | `Talk`, `ApplyEffects`, `Used`, `DeedDone`, `Destroyed`, `Traded`, menu `Order`s, `Controls` |
//! | Writes | `Progress`, `Objective`, `Conversation`, `Counter`, `Wallet`, `Hold`, `Outfit`, `Standing`, `Chart`, `Course`, `Changes` |
//! | Sends | `ApplyEffects`, `Notice`, `Radio`, `Banner` |
//!
//! A contract is a mission that a board made from a template, so both run through the same stages.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_career::CareerPlugin;
//! use farhaul_core::{CorePlugin, Objective};
//!
//! fn print_goals(objective: Res<Objective>) {
//!     objective.iter().for_each(|goal| println!("{}", goal.stage().text));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CorePlugin::base_game("start")?, CareerPlugin))
//!     .add_systems(Update, print_goals.run_if(resource_changed::<Objective>))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod board;
mod catch_up;
mod counter;
mod dialogue;
mod drafting;
mod effects;
mod jobs;
mod market;
mod outfitter;
mod prices;
mod receipts;
mod relocate;
mod stages;
mod turn;

use bevy::prelude::*;
use farhaul_core::{GameStart, SimSet, StateApp};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CareerPlugin;

impl Plugin for CareerPlugin {
    fn build(&self, app: &mut App) {
        let listen = (dialogue::answer, counter::leave, counter::keep_attention);
        let business = (market::trade, market::serve_traders, board::expire, board::sign, outfitter::purchase);
        let show =
            || (jobs::publish, dialogue::speak, counter::clear, market::list, board::list, outfitter::list).chain();
        app.saved_resource::<jobs::Jobs>("jobs")
            .saved_resource::<prices::Stocks>("markets")
            .saved_resource::<board::Boards>("boards")
            .saved_resource::<dialogue::Talking>("talking")
            .saved_resource::<counter::Shopping>("shopping")
            .init_resource::<turn::Inbox>()
            .add_systems(GameStart, (turn::begin_game, show()).chain().in_set(SimSet::Career))
            .add_systems(FixedUpdate, listen.chain().in_set(SimSet::Dialogue))
            .add_systems(FixedUpdate, (business.chain(), turn::step, show()).chain().in_set(SimSet::Career));
    }
}
