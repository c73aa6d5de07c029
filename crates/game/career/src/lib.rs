//! Missions, contracts, dialogue, markets and outfitters.
//!
//! | | |
//! |---|---|
//! | Reads | `Talk`, `ApplyEffects`, `Used`, `DeedDone`, `Destroyed`, `Traded`, menu `Order`s, `Controls` |
//! | Writes | `Progress`, `Objective`, `Conversation`, `Counter`, `Wallet`, the player's `CargoHold` and `Loadout`, `Standing`, `Chart`, `Course`, `Changes` |
//! | Sends | `ApplyEffects`, `Notice`, `Radio`, `Banner`, `Talk` |
//! | Handles | the effects `Set`, `Clear`, `Pay`, `Charge`, `Give`, `Take`, `Repair`, `Fit`, `Standing`, `Start`, `Open`, `Radio`, `Call` and `Banner` |
//!
//! It is this plugin that hands each effect in `ApplyEffects` to its handler, whichever plugin added that. Without
//! it, no effect is applied.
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

mod announcer;
mod board;
mod cargo;
mod catch_up;
mod counter;
mod dialogue;
mod drafting;
mod flags;
mod jobs;
mod market;
mod money;
mod narration;
mod objective;
mod outfitter;
mod prices;
mod receipts;
mod relocate;
mod stages;
mod standing;
mod story;
mod turn;

use bevy::prelude::*;
use farhaul_core::{GameStart, SimSet};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CareerPlugin;

impl Plugin for CareerPlugin {
    fn build(&self, app: &mut App) {
        let listen = (dialogue::answer, counter::leave, counter::keep_attention);
        let business = (market::trade, market::serve_traders, board::expire, board::sign, outfitter::purchase);
        let show = || {
            (objective::publish, dialogue::speak, counter::clear, market::list, board::list, outfitter::list).chain()
        };
        let step = (business.chain(), jobs::limit_loans, story::step, show()).chain();
        app.add_plugins((jobs::plugin, prices::plugin, board::plugin, dialogue::plugin, counter::plugin, turn::plugin))
            .add_plugins((flags::plugin, money::plugin, cargo::plugin, standing::plugin, narration::plugin))
            .add_plugins(outfitter::plugin)
            .add_systems(GameStart, (story::begin_game, show()).chain().in_set(SimSet::Career))
            .add_systems(FixedUpdate, listen.chain().in_set(SimSet::Dialogue))
            .add_systems(FixedUpdate, step.in_set(SimSet::Career));
    }
}
