//! Shots, damage, mining and salvage.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Body`, `Contour`, `Landmark`, `Impact`, `Objective` |
//! | Writes | `Health`, `Armed`, `Hold`, `Wallet`, `Prompt`; splits `Rock`s |
//! | Sends | `Destroyed`, `Jettisoned`, `Used`, `DeedDone`, `ApplyEffects`, `Notice`, `Cue`, and `Dock` to tow a wreck home |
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

mod damage;
mod guns;
mod loose;
mod mining;
mod shots;
mod view;
mod wrecks;

use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::{DigestApp, Hull, SimSet, StateApp};
use farhaul_math::Position;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        let shooting = (guns::fire, shots::home, shots::fly, mining::shatter);
        let cargo = (loose::salvage, loose::jettison, loose::drift);
        let harm = (damage::suffer, wrecks::destroy, wrecks::tow);
        app.register_required_components::<Hull, guns::Reload>()
            .saved_resource::<loose::Salvaged>("salvaged")
            .save_section("loose", loose::SavedLoose::take, loose::SavedLoose::put)
            .sim_message::<Blast>()
            .digest_component::<guns::Reload>()
            .digest_component::<shots::Shot>()
            .digest_component::<loose::Loose>()
            .add_systems(FixedUpdate, (shooting.chain(), cargo.chain(), harm.chain()).chain().in_set(SimSet::Combat));
    }
}

/// Draws shots, loose cargo, shields and explosions. It needs [`CombatPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct CombatViewPlugin;

impl Plugin for CombatViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}

/// Something for the view to show sparks for.
#[derive(Message)]
struct Blast {
    at: Position,
    /// Units.
    radius: f32,
    color: Rgb,
}
