//! Missions, events, contracts, dialogue, markets, outfitters and the company.
//!
//! | | |
//! |---|---|
//! | Reads | `Talk`, `ApplyEffects`, `Used`, `Settle`, `DeedDone`, `Destroyed`, `Hailed`, `Traded`, `AskMarkets`, `AskProspects`, menu `Order`s, `Controls` |
//! | Writes | `Progress`, `Objective`, `Consignments`, `Deadlines`, `Conversation`, `Expression`, `Counter`, `MarketReports`, `BoardTerms`, `Wallet`, the player's `CargoHold`, `Loadout` and `Health`, `Logbook`, `Fleet`, `Standing`, `Chart`, `Course`, `Changes`, `Firm`, `Prospects`, `Record`, what haulers bring to `Holdings` |
//! | Sends | `ApplyEffects`, `Notice`, `Radio`, `Banner`, `Staged`, `Talk`, `Used`, `Hailed`, `DeedDone`, `HandedOver`, `Receipt`, `ContentFault` |
//! | Handles | the effects `Set`, `Clear`, `Remember`, `Forget`, `BuySpoiled`, `Count`, `Reset`, `Repay`, `Pay`, `Charge`, `Give`, `Take`, `Repair`, `Fit`, `Standing`, `Stock`, `Start`, `Goto`, `Fail`, `Finish`, `Open`, `Radio`, `Call`, `Banner`, `Play`, `Mishap` and `Rescue` |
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

mod amenities;
mod announcer;
mod board;
mod cargo;
mod catch_up;
mod choosing;
mod company;
mod counter;
mod counters;
mod deadlines;
mod dialogue;
mod drafting;
mod endings;
mod events;
mod failure;
mod flags;
mod handover;
mod job;
mod jobs;
mod loop_guard;
mod market;
mod market_reports;
mod mission_effects;
mod money;
mod narration;
mod objective;
mod on_offer;
mod outfitter;
mod prices;
mod reasons;
mod receipts;
mod record;
mod relocate;
mod stages;
mod standing;
mod story;
mod tally;
mod terms;
mod turn;
mod verdicts;
mod wayside;

pub use reasons::Reason;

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
            let shops = (counter::clear, on_offer::take_stock, market::list, board::list, outfitter::list);
            (
                objective::publish,
                handover::publish,
                handover::load_gifts,
                objective::aim,
                dialogue::speak,
                shops.chain(),
            )
                .chain()
        };
        let step = (
            on_offer::take_stock,
            business.chain(),
            company::systems(),
            jobs::limit_loans,
            handover::note_assist,
            story::step,
            show(),
            deadlines::warn,
            record::keep,
        );
        app.add_plugins((jobs::plugin, prices::plugin, board::plugin, dialogue::plugin, counter::plugin, turn::plugin))
            .add_plugins((events::plugin, failure::plugin, loop_guard::plugin, on_offer::plugin, wayside::plugin))
            .add_plugins((flags::plugin, money::plugin, cargo::plugin, standing::plugin, narration::plugin))
            .add_plugins((outfitter::plugin, counters::plugin, mission_effects::plugin, market_reports::plugin))
            .add_plugins(company::plugin)
            .add_systems(
                GameStart,
                (events::draw_up, wayside::recall, story::begin_game, show()).chain().in_set(SimSet::Career),
            )
            .add_systems(FixedUpdate, listen.chain().in_set(SimSet::Dialogue))
            .add_systems(FixedUpdate, step.chain().in_set(SimSet::Career));
    }
}
