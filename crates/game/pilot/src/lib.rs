//! The autopilot and target selection, and every other pilot: traders, pirates, patrols, the company's, and those with a name.
//!
//! | | |
//! |---|---|
//! | Reads | `Body`, `Drive`, `Health`, `Landmark`, `Chart`, `Objective`, `Standing`, `Jettisoned`, `Lanes`, `Storms`, `Passage`, `Lamp`, `Decoy`, `Parts`, `Firm`, `WantedLoads`, `Order::SetCourse`, `FlyTo` and `SetWay` |
//! | Writes | `Intent`, `Course`, `Routing`, `Prompt`, `Fleet`, `Quarry`, `Threats`, `Wallet`; spawns and despawns `Trader`, `Armed`, `Summoned` and `Hauling` ships |
//! | Sends | `Dock`, `Launch`, `Traded`, `Talk`, `Hailed`, `HandedOver`, `Destroyed`, `ApplyEffects`, `Notice`, `Radio`, `Cue` |
//! | Handles | the effects `Summon`, `Assign`, `Ambush`, `StandDown` and `Surrender` |
//!
//! Pilots only write intents, so they fly under the same law as the player.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::{Chart, CorePlugin, Course};
//! use farhaul_pilot::PilotPlugin;
//!
//! fn fly_to_the_first_place(chart: Res<Chart>, mut course: ResMut<Course>) {
//!     *course = Course { target: chart.places().next().cloned(), autopilot: true };
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CorePlugin::base_game("start")?, PilotPlugin))
//!     .add_systems(Startup, fly_to_the_first_place)
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod ambushes;
mod autopilot;
mod course;
mod duties;
mod encounters;
mod fighters;
mod hailing;
mod handover;
mod haulers;
mod lookout;
mod marked_ships;
mod saved_fighters;
mod spawner;
mod summoning;
mod tactics;
mod traders;

use bevy::prelude::*;
use farhaul_core::SimSet;

/// The simulation. It needs `CorePlugin`, and something that flies ships by their intents.
#[derive(Default)]
pub struct PilotPlugin;

impl Plugin for PilotPlugin {
    fn build(&self, app: &mut App) {
        let arrivals =
            (encounters::dismiss, encounters::bring_foes, encounters::bring_pirates, encounters::bring_patrol);
        let fighters = (arrivals.chain().run_if(encounters::is_time_to_look), fighters::decide, fighters::fly);
        let player = (hailing::hail, ambushes::bribe, marked_ships::follow, course::choose, course::fly);
        let (traders, named) = ((traders::come_and_go, traders::wait, traders::fly), (duties::see_off, duties::fly));
        let haulers = (haulers::come_and_go.run_if(encounters::is_time_to_look), haulers::fly);
        let systems = (player.chain(), traders.chain(), named.chain(), haulers.chain(), fighters.chain());
        app.add_plugins((
            ambushes::plugin,
            course::plugin,
            traders::plugin,
            fighters::plugin,
            encounters::plugin,
            saved_fighters::plugin,
            duties::plugin,
            summoning::plugin,
        ))
        .add_systems(FixedUpdate, systems.chain().in_set(SimSet::Pilots));
    }
}
