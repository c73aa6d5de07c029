//! Shots, mines and decoys, damage and weather, mining and salvage.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Body`, `Contour`, `Landmark`, `Impact`, `Objective`, `Quarry`, `Passage`, `Storms`, `Frontier`, `Towed` |
//! | Writes | `Health`, `Heat`, `Parts`, `Threats`, `Armed`, `CargoHold`, `Wallet`, `Prompt`, `Fleet`, a wrecked player's `Body` and `Course`; spawns `Decoy`s; splits `Rock`s |
//! | Sends | `Destroyed`, `Jettisoned`, `Used`, `DeedDone`, `ApplyEffects`, `Notice`, `Banner`, `Cue`, `Talk`, `Impact` for a load that is shot, and `Dock` to tow a wreck home |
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
mod decoys;
mod guns;
mod hits;
mod jettison;
mod loose;
mod markers;
mod mines;
mod mining;
mod party;
mod phases;
mod placed_cargo;
mod salvage;
mod scoop;
mod shots;
mod spoilage;
mod view;
mod warnings;
mod weather;
mod wrecks;

use bevy::prelude::*;
use farhaul_core::SimSet;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        let shooting = (decoys::burn, decoys::drop, guns::cool, guns::fire, shots::home, shots::fly, mines::watch);
        let hits = (hits::swing, hits::land, phases::advance, phases::knock, mining::shatter);
        let weather = (weather::buffet, weather::strike, weather::flare);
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
        .add_plugins((hits::plugin, phases::plugin, mines::plugin, decoys::plugin, weather::plugin))
        .add_systems(
            FixedUpdate,
            (shooting.chain(), hits.chain(), cargo.chain(), weather.chain(), harm.chain())
                .chain()
                .in_set(SimSet::Combat),
        );
    }
}

/// Draws shots, mines, loose cargo, shields, explosions and warnings. It needs [`CombatPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct CombatViewPlugin;

impl Plugin for CombatViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((view::plugin, markers::plugin, warnings::plugin));
    }
}
