//! Thrust, cap and drag in `FixedUpdate`, with collisions through rapier.
//!
//! | | |
//! |---|---|
//! | Reads | `Intent`, `Hull`, `Contour`, `Landmark`, `Parked`, `Origin` |
//! | Writes | `Body`, `Drive`, `Prompt` |
//! | Sends | `Impact`, `Dock` |
//!
//! Anything with a `Body` and a `Contour` collides. Anything that also has a `Hull` flies by its `Intent`.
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

mod contacts;
mod docking;
mod flight;
mod view;

use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;
use farhaul_core::SimSet;

/// The simulation. It needs `CorePlugin`, and Bevy's `TransformPlugin`.
#[derive(Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let rapier = (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback);
        let before = (flight::inhibit_cruise, flight::fly, contacts::push, contacts::attach);
        let after = (contacts::pull, docking::offer_berth);
        app.add_plugins(contacts::plugin).configure_sets(FixedUpdate, rapier.in_set(SimSet::Flight)).add_systems(
            FixedUpdate,
            (before.chain().before(PhysicsSet::SyncBackend), after.chain().after(PhysicsSet::Writeback))
                .in_set(SimSet::Flight),
        );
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
