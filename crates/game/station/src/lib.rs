//! Station interiors and the people in them, on the floors and walkers of `farhaul_interior`.
//!
//! | | |
//! |---|---|
//! | Reads | `Whereabouts`, `Intent`, `Order::WalkTo`, [`SpawnCrowd`], `Objective`, `Conversation`, `Counter`, `Facts`, the `CargoHold`, parked `Trader`s |
//! | Writes | [`Interior`], [`Walker`]s, `Prompt`, `Chart`, a `Trader`'s visit |
//! | Sends | `Talk`, `Launch`, `Traded`, `Notice`, `Cue`; the view sends `Order::WalkTo` and `AskMarkets` |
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

mod addressees;
mod changes;
mod chatter;
mod dockers;
mod docking;
mod generate;
mod guests;
mod interior;
mod layout;
mod player;
mod resume;
mod routines;
mod view;
mod visitors;
mod walker;

pub use interior::Interior;
pub use routines::{Resident, SpawnCrowd};
pub use view::{InteriorCamera, StationLikeness};
pub use walker::Walker;

use bevy::prelude::*;
use farhaul_core::{DigestApp, GameStart, RecordApp, SimSet, StateApp};
use farhaul_interior::{Goal, InteriorPlugin, InteriorSet, Route};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct StationPlugin;

impl Plugin for StationPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<InteriorPlugin>() {
            app.add_plugins(InteriorPlugin::default());
        }
        let dockers = (dockers::tally, dockers::send_out, dockers::turn_back).chain();
        let arrivals = (
            changes::refurnish,
            changes::come_and_go,
            visitors::come_ashore,
            guests::receive,
            addressees::arrive,
            dockers,
        )
            .chain();
        let decisions = (player::steer, routines::follow, visitors::keep_appointments, walker::hand_over).chain();
        let before = (
            docking::follow_the_player,
            routines::spawn_crowd,
            (arrivals, decisions).chain().run_if(resource_exists::<Interior>),
        );
        let after = (walker::take_back, player::interact, chatter::overhear, addressees::point_out)
            .chain()
            .run_if(resource_exists::<Interior>);
        let step = (before.chain().before(InteriorSet::Map), after.after(InteriorSet::Walk));
        app.recorded_message::<SpawnCrowd>("crowd")
            .digest_component::<Walker>()
            .digest_component::<Goal>()
            .digest_component::<Route>()
            .digest_component::<routines::Resident>()
            .digest_component::<visitors::Visitor>()
            .digest_component::<dockers::Docker>()
            .digest_resource::<dockers::Docket>()
            .digest_resource::<Interior>()
            .digest_resource::<chatter::Chatter>()
            .on_reset(docking::clear_away)
            .save_section("walking", resume::Footing::take, World::insert_resource)
            .add_systems(
                GameStart,
                (docking::follow_the_player, resume::stand, player::allow_launch).chain().in_set(SimSet::Walking),
            )
            .configure_sets(
                FixedUpdate,
                (InteriorSet::Map, InteriorSet::Plan, InteriorSet::Walk).in_set(SimSet::Walking),
            )
            .add_systems(FixedUpdate, step.in_set(SimSet::Walking));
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
