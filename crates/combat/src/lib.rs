//! Shots, damage, mining and salvage.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Body`, `Contour`, `Landmark`, `Impact` |
//! | Writes | `Health`, `Hold`, `Wallet`, `Prompt`; splits `Rock`s |
//! | Sends | `Notice`, and `Dock` to tow a wreck home |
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
mod loose;
mod mining;
mod shots;
mod view;

use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::{DigestApp, Hull, SimSet};
use farhaul_math::Position;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        let shooting = (shots::fire, shots::fly, mining::shatter, loose::salvage, loose::drift);
        let harm = (damage::suffer, damage::wreck);
        app.register_required_components::<Hull, shots::Reload>()
            .init_resource::<loose::Salvaged>()
            .add_message::<Blast>()
            .digest_resource::<loose::Salvaged>()
            .digest_component::<shots::Reload>()
            .digest_component::<shots::Shot>()
            .digest_component::<loose::Loose>()
            .add_systems(FixedUpdate, (shooting.chain(), harm.chain()).chain().in_set(SimSet::Combat));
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
