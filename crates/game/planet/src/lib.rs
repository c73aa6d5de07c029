//! Tiny planets: gravity, the rover, its camera, and the things to do there.
//!
//! | | |
//! |---|---|
//! | Reads | `Whereabouts`, a landmark's `Ground`, `Intent`, `Hold`, `Objective` |
//! | Writes | [`Landed`], the [`Rover`], `Prompt` |
//! | Sends | `Launch`, `Used`, `ApplyEffects`, `Notice`, `Cue` |
//!
//! Lengths are metres and times are seconds, with +z through the north pole.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_planet::{PlanetPlugin, PlanetViewPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("mossfall")?, DrawPlugin))
//!     .add_plugins((PlanetPlugin, PlanetViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod driving;
mod landing;
mod race;
mod resume;
mod rover;
mod sites;
#[cfg(test)]
mod tests;
mod view;

pub use landing::{Landed, Reshape};
pub use rover::Rover;
pub use view::GlobeCamera;

use bevy::prelude::*;
use farhaul_core::{DigestApp, GameStart, RecordApp, SimSet, StateApp};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct PlanetPlugin;

impl Plugin for PlanetPlugin {
    fn build(&self, app: &mut App) {
        let step = (driving::drive, race::run, sites::interact).chain().run_if(resource_exists::<Landed>);
        app.recorded_message::<Reshape>("reshape")
            .saved_resource::<sites::Memory>("planets")
            .save_section("driving", resume::SavedDrive::take, World::insert_resource)
            .on_reset(|world| _ = world.remove_resource::<Landed>())
            .digest_component::<Rover>()
            .digest_resource::<Landed>()
            .add_systems(GameStart, (landing::follow_the_player, resume::drive_on).chain().in_set(SimSet::Driving))
            .add_systems(
                FixedUpdate,
                (landing::follow_the_player, landing::reshape, step).chain().in_set(SimSet::Driving),
            );
    }
}

/// Draws the planet in 3D, with its HUD. It needs [`PlanetPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct PlanetViewPlugin;

impl Plugin for PlanetViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}
