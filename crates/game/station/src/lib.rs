//! Station interiors, the people in them, and walking.
//!
//! | | |
//! |---|---|
//! | Reads | `Whereabouts`, `Intent`, `Order::WalkTo`, `Objective`, `Conversation`, parked `Trader`s |
//! | Writes | [`Interior`], [`Walker`]s, `Prompt`, `Chart`, a `Trader`'s visit |
//! | Sends | `Talk`, `Launch`, `Traded`, `Notice` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_station::{StationPlugin, StationViewPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("harbor_ring")?, DrawPlugin))
//!     .add_plugins((StationPlugin, StationViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod chatter;
mod crowd;
mod generate;
mod guests;
mod interior;
mod player;
mod resume;
mod routines;
mod view;
mod visitors;
mod walker;

pub use interior::Interior;
pub use routines::{Resident, SpawnCrowd};
pub use view::InteriorCamera;
pub use walker::Walker;

use bevy::prelude::*;
use farhaul_core::{DigestApp, GameStart, RecordApp, SimSet, StateApp};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct StationPlugin;

impl Plugin for StationPlugin {
    fn build(&self, app: &mut App) {
        let arrivals = (visitors::come_ashore, guests::receive);
        let decisions = (player::steer, routines::follow, visitors::keep_appointments);
        let step = (arrivals.chain(), decisions.chain(), walker::walk, player::interact, chatter::overhear);
        app.recorded_message::<SpawnCrowd>("crowd")
            .digest_component::<Walker>()
            .digest_component::<routines::Resident>()
            .digest_component::<visitors::Visitor>()
            .digest_resource::<Interior>()
            .digest_resource::<chatter::Chatter>()
            .on_reset(|world| _ = world.remove_resource::<Interior>())
            .save_section("walking", resume::Footing::take, World::insert_resource)
            .add_systems(GameStart, (interior::follow_the_player, resume::stand).chain().in_set(SimSet::Walking))
            .add_systems(
                FixedUpdate,
                (interior::follow_the_player, routines::spawn_crowd, step.chain().run_if(resource_exists::<Interior>))
                    .chain()
                    .in_set(SimSet::Walking),
            );
    }
}

/// Draws the interior, and turns clicks into orders. It needs [`StationPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct StationViewPlugin;

impl Plugin for StationViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}
