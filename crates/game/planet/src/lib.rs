//! Farhaul's planets, on the ground and vehicle of `farhaul_globe`: the rover's rules, and the things to do there.
//!
//! | | |
//! |---|---|
//! | Reads | `Whereabouts`, a landmark's `Ground`, `Intent`, `CargoHold`, `Loadout`, `Objective` |
//! | Writes | [`Landed`], the [`Rover`], `Prompt`, `Surroundings` |
//! | Sends | `Launch`, `Used`, `ApplyEffects`, `Notice`, `Cue` |
//! | Handles | the effect `Site` |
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

mod activities;
mod changing_sites;
mod daylight;
mod driving;
mod geysers;
mod ghost;
mod landed;
mod landing;
mod memory;
mod race;
mod resume;
mod rover;
mod sites;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

pub use landed::Landed;
pub use landing::Reshape;
pub use rover::Rover;
pub use view::GlobeCamera;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use farhaul_core::{DigestApp, GameStart, RecordApp, SimSet, StateApp};
use farhaul_globe::{GlobePlugin, GlobeSet};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct PlanetPlugin;

impl Plugin for PlanetPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<GlobePlugin>() {
            app.add_plugins(GlobePlugin::default());
        }
        let prepare =
            (driving::count_step, changing_sites::come_and_go, sites::keep_buildings, sounds::note, drive()).chain();
        let before = (landing::follow_the_player, landing::reshape, prepare.run_if(resource_exists::<Landed>));
        let after = (rover::take_back, sounds::make, driving::recall, daylight::survey, race::run, sites::interact);
        let step = (
            before.chain().before(GlobeSet::Gather),
            after.chain().run_if(resource_exists::<Landed>).after(GlobeSet::Follow),
        );
        app.recorded_message::<Reshape>("reshape")
            .add_plugins(changing_sites::plugin)
            .saved_resource::<memory::Memory>("planets")
            .save_section("driving", resume::SavedDrive::take, World::insert_resource)
            .on_reset(landing::clear_away)
            .init_resource::<sounds::Before>()
            .digest_component::<Rover>()
            .digest_resource::<Landed>()
            .add_systems(
                GameStart,
                (landing::follow_the_player, resume::drive_on, daylight::survey, changing_sites::come_and_go)
                    .chain()
                    .in_set(SimSet::Driving),
            )
            .configure_sets(FixedUpdate, (GlobeSet::Gather, GlobeSet::Move, GlobeSet::Follow).in_set(SimSet::Driving))
            .add_systems(FixedUpdate, step.in_set(SimSet::Driving));
    }
}

/// Tells each rover's vehicle what its driver wants, and what it is driving on.
fn drive() -> ScheduleConfigs<ScheduleSystem> {
    (driving::work_controls, driving::feel_the_ground, geysers::throw, rover::hand_over).chain()
}

/// Draws the planet in 3D, with its HUD. It needs [`PlanetPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct PlanetViewPlugin;

impl Plugin for PlanetViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}
