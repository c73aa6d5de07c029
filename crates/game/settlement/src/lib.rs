//! Supplying plans and settlements, and what they give back: growth, ore, shops, a store and a garage.
//!
//! | | |
//! |---|---|
//! | Reads | `Used`, `Whereabouts`, `Order::Village` and `Order::Leave` |
//! | Writes | `Holdings`, `Counter`, `Chart`, `Wallet`, the player's `CargoHold` and `Loadout`, the `Firm`'s routes and spares |
//! | Sends | `ApplyEffects`, `Banner`, `Notice`, `Cue`, `ContentFault` |
//! | Handles | the effect `Grow` |
//!
//! It knows nothing of the ground. The planet plugin places plans, and stands up whatever `Holdings` says is there.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::{CorePlugin, Holdings};
//! use farhaul_settlement::SettlementPlugin;
//!
//! fn print_villages(holdings: Res<Holdings>) {
//!     holdings.settlements().for_each(|village| println!("{}: {:?}", village.name, village.reached()));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CorePlugin::base_game("start")?, SettlementPlugin))
//!     .add_systems(Update, print_villages.run_if(resource_changed::<Holdings>))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

use bevy::prelude::*;
use farhaul_chunks::ChunkSet;
use farhaul_core::{GameStart, SimSet, Used};

mod call;
mod growing;
mod home;
mod plans;
mod visit;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct SettlementPlugin;

impl Plugin for SettlementPlugin {
    fn build(&self, app: &mut App) {
        // They follow the rover's calls, and come before whatever is discovered in the same step.
        let calls = (plans::attend, growing::attend).chain().run_if(on_message::<Used>);
        let business = (growing::obey, home::obey).chain();
        app.add_plugins((visit::plugin, growing::plugin))
            .add_systems(FixedUpdate, visit::keep_attention.after(SimSet::Dialogue).before(SimSet::Pilots))
            .add_systems(FixedUpdate, (business, calls).chain().in_set(SimSet::Streaming).before(ChunkSet::MoveOrigin));
        app.add_systems(FixedUpdate, visit::show.after(SimSet::Career).before(SimSet::End))
            .add_systems(GameStart, visit::show.in_set(SimSet::End));
    }
}
