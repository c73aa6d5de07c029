//! Shots, damage, mining and salvage.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Body`, `Contour`, `Landmark`, `Impact`, `Objective` |
//! | Writes | `Health`, `Armed`, `CargoHold`, `Wallet`, `Prompt`, `Fleet`; splits `Rock`s |
//! | Sends | `Destroyed`, `Jettisoned`, `Used`, `DeedDone`, `ApplyEffects`, `Notice`, `Cue`, and `Dock` to tow a wreck home |
//! | Handles | the effect `Crates` |
//!
//! Any ship with a `CargoHold` scoops up loose cargo, and can drop its own.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_combat::{CombatPlugin, CombatViewPlugin};
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?, DrawPlugin))
//!     .add_plugins((CombatPlugin, CombatViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod blast;
mod damage;
mod guns;
mod jettison;
mod loose;
mod markers;
mod mining;
mod party;
mod placed_cargo;
mod salvage;
mod scoop;
mod shots;
mod spoilage;
mod view;
mod wrecks;

use bevy::prelude::*;
use farhaul_core::SimSet;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        let shooting = (guns::fire, shots::home, shots::fly, mining::shatter);
        let cargo = (salvage::salvage, jettison::jettison, scoop::gather);
        let harm = (damage::suffer, spoilage::shake, spoilage::melt, wrecks::destroy, wrecks::tow);
        app.add_plugins((
            blast::plugin,
            guns::plugin,
            shots::plugin,
            salvage::plugin,
            loose::plugin,
            placed_cargo::plugin,
            spoilage::plugin,
        ))
        .add_systems(FixedUpdate, (shooting.chain(), cargo.chain(), harm.chain()).chain().in_set(SimSet::Combat));
    }
}

/// Draws shots, loose cargo, shields and explosions. It needs [`CombatPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct CombatViewPlugin;

impl Plugin for CombatViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((view::plugin, markers::plugin));
    }
}
