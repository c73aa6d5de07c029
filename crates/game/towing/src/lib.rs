//! Towing: hooking on and casting off, the strain on a line, and the pods, wrecks, ore and ships on it.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Towable`, `Rock`, `Impact`, `Parked`, `Objective`, the jerk on a `TowLine` |
//! | Writes | `TowLine`, `Towed`, each load's `Body` and `Parked`, the player's `CargoHold`, what `Surroundings` has in tow, `WantedLoads`, a `Course` to a load; spawns `Freight` |
//! | Sends | `ApplyEffects`, `DeedDone`, `Notice`, `Cue` |
//! | Handles | the effects `Adrift`, `Unload`, `Pod` and `Hitch` |
//!
//! Physics makes each line a joint. The player's hold stays the one ledger of crates: it counts those in a pod for as
//! long as the pod is in tow, and hands them back to the pod when the line parts.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_towing::{TowingPlugin, TowingViewPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?, DrawPlugin))
//!     .add_plugins((TowingPlugin, TowingViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod hooking;
mod lines;
mod loads;
mod pods;
mod port;
mod saving;
mod theft;
mod train;
mod view;
mod wanted;

use bevy::prelude::*;
use farhaul_core::{GameStart, SimSet, Towable};

/// The simulation. It needs `CorePlugin`, and `PhysicsPlugin` for a line to pull.
#[derive(Default)]
pub struct TowingPlugin;

impl Plugin for TowingPlugin {
    fn build(&self, app: &mut App) {
        let lines = (train::mend, theft::steal, pods::knock, lines::strain, lines::trail, port::follow, loads::forget);
        let is_towing = any_with_component::<Towable>.or_else(any_with_component::<farhaul_core::TowLine>);
        let step = (
            lines.chain().run_if(is_towing),
            hooking::look,
            hooking::hook_or_cast_off,
            train::take_stock,
            wanted::list,
            wanted::aim,
        );
        app.add_plugins((loads::plugin, pods::plugin, hooking::plugin, theft::plugin, saving::plugin, wanted::plugin))
            .add_systems(
                GameStart,
                (pods::set_out, port::follow, train::take_stock, wanted::list).chain().in_set(SimSet::Towing),
            )
            .add_systems(FixedUpdate, step.chain().in_set(SimSet::Towing));
    }
}

/// Draws loads and lines. It needs [`TowingPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct TowingViewPlugin;

impl Plugin for TowingViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}
