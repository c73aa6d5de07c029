//! Farhaul's planets, on the ground and vehicle of `farhaul_globe`: the rover's rules, its load, and the things to do there.
//!
//! | | |
//! |---|---|
//! | Reads | `Whereabouts`, a landmark's `Ground`, `Intent`, `Loadout`, `Objective`, `Consignments`, `Holdings`, [`Reshape`], and the `Order`s for landing, loading, driving and building |
//! | Writes | [`Landed`], the [`Rover`], the player's `CargoHold`, `Prompt`, `Surroundings`, `RoverSounds`, the plans, settlements and grounds in `Holdings`, `Record`, `Wallet` |
//! | Sends | `Launch`, `Used`, `Settle`, `ApplyEffects`, `Notice`, `Cue`, `ContentFault`; the view sends `Order`s |
//! | Handles | the effects `Site` and `Build` |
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
mod building;
mod changing_sites;
mod daylight;
mod driver;
mod driving;
mod felling;
mod geysers;
mod ghost;
mod going;
mod haul;
mod landed;
mod landing;
mod memory;
mod race;
mod resume;
mod rivals;
mod rover;
mod sites;
mod sounds;
#[cfg(test)]
mod tests;
mod view;
mod weather;
mod winch;

pub use landed::Landed;
pub use landing::Reshape;
pub use rover::Rover;
pub use view::{GlobeCamera, sculpt_planet};

use bevy::prelude::*;
use building::{calls, founding, laying, lift, placing, taking_down};
use farhaul_core::{DigestApp, GameStart, Holdings, Objective, RecordApp, SimSet, StateApp};
use farhaul_globe::{GlobePlugin, GlobeSet};
use haul::{bodies, harm, loading, stack, strays};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct PlanetPlugin;

impl Plugin for PlanetPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<GlobePlugin>() {
            app.add_plugins(GlobePlugin::default());
        }
        let is_stale = resource_changed::<Holdings>.or_eager(resource_changed::<Objective>);
        let build = (placing::obey, taking_down::obey, (founding::found, laying::keep_up).chain().run_if(is_stale));
        let set_out = (
            driving::count_step,
            rover::change_over,
            build.chain(),
            weather::warn,
            changing_sites::come_and_go,
            sites::keep_buildings,
        );
        let orders = (landing::choose_pad, loading::obey, driver::obey);
        let steer = (
            driving::work_controls,
            driving::feel_the_ground,
            driver::take_the_wheel,
            winch::work,
            lift::carry,
            rivals::race,
        );
        let push = (felling::fell, felling::clear_posts, geysers::throw, harm::blow, strays::drift);
        let load = (bodies::keep, stack::strap, bodies::follow_rover, bodies::lash, rover::hand_over);
        let prepare =
            (set_out.chain(), orders.chain(), sounds::note, steer.chain(), push.chain(), load.chain()).chain();
        let before = (
            landing::leave,
            founding::arrive,
            landing::follow_the_player::<true>,
            landing::reshape,
            prepare.run_if(resource_exists::<Landed>),
        );
        let haul = (stack::sway, harm::suffer, strays::drop_and_pick_up);
        let is_free = |landed: Option<Res<Landed>>| landed.is_some_and(|it| it.preview.is_none() && it.ride.is_none());
        let calls = (calls::attend, sites::use_site, sites::use_ship).chain().run_if(is_free);
        let business = (race::count_down, race::run, calls, placing::preview);
        let after = (rover::take_back, sounds::make, haul.chain(), driving::recall, daylight::survey, business.chain());
        let step = (
            before.chain().before(GlobeSet::Gather),
            after.chain().run_if(resource_exists::<Landed>).after(GlobeSet::Follow),
        );
        app.recorded_message::<Reshape>("reshape")
            .add_plugins((changing_sites::plugin, placing::plugin))
            .saved_resource::<memory::Memory>("planets")
            .save_section("driving", resume::SavedDrive::take, World::insert_resource)
            .on_reset(landing::clear_away)
            .init_resource::<sounds::Before>()
            .sim_message::<harm::Burst>()
            .digest_component::<Rover>()
            .digest_component::<bodies::CrateBody>()
            .digest_component::<rivals::Rival>()
            .digest_resource::<Landed>()
            .add_systems(
                GameStart,
                (
                    memory::recall_races,
                    founding::arrive,
                    landing::follow_the_player::<false>,
                    resume::drive_on,
                    bodies::keep.run_if(resource_exists::<Landed>),
                    daylight::survey,
                    changing_sites::come_and_go,
                )
                    .chain()
                    .in_set(SimSet::Driving),
            )
            .configure_sets(FixedUpdate, (GlobeSet::Gather, GlobeSet::Move, GlobeSet::Follow).in_set(SimSet::Driving))
            .add_systems(FixedUpdate, step.in_set(SimSet::Driving));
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
