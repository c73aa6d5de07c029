//! Puts `farhaul_flight` and rapier to work on Farhaul's ships, rocks and places, and offers berths.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Hull`, `Contour`, `Landmark`, `Parked`, `Origin`, `Passage`, `Freight`, `Towed` |
//! | Writes | `Body`, `Drive`, `Prompt`, the jerk on a `TowLine` |
//! | Sends | `Impact`, `Dock` |
//!
//! Anything with a `SimId`, a `Body` and a `Contour` moves and collides, unless it is `Parked`. With the rest of
//! a `ship_bundle`, it flies by its `Intent`.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_physics::{PhysicsPlugin, PhysicsViewPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?, DrawPlugin))
//!     .add_plugins((PhysicsPlugin, PhysicsViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod cruise;
mod docking;
mod flight;
mod ropes;
mod twins;
mod view;

use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;
use farhaul_core::SimSet;
use farhaul_flight::{FlightPlugin, FlightSet};

/// The simulation. It needs `CorePlugin`, and Bevy's `TransformPlugin`.
#[derive(Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<FlightPlugin>() {
            app.add_plugins(FlightPlugin::default());
        }
        let law = (FlightSet::Steer, FlightSet::Fly);
        let rapier = (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback);
        let systems = (
            (cruise::inhibit, twins::push, twins::attach, flight::hand_over).chain().before(FlightSet::Steer),
            flight::take_back.after(FlightSet::Fly).before(PhysicsSet::SyncBackend),
            ropes::tie.after(PhysicsSet::SyncBackend).before(PhysicsSet::StepSimulation),
            (twins::read_back, ropes::untie, twins::pull, docking::offer_berth).chain().after(PhysicsSet::Writeback),
        );
        app.add_plugins(twins::plugin)
            .init_resource::<ropes::Ropes>()
            .configure_sets(FixedUpdate, (law, rapier).in_set(SimSet::Flight))
            .configure_sets(FixedUpdate, PhysicsSet::Writeback.run_if(twins::has_other_bodies))
            .add_systems(FixedUpdate, systems.in_set(SimSet::Flight));
    }
}

/// Flames, trails, sparks from impacts, and the flight HUD. It needs `DrawPlugin`.
#[derive(Default)]
pub struct PhysicsViewPlugin;

impl Plugin for PhysicsViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((view::exhaust::plugin, view::readout::plugin));
    }
}
