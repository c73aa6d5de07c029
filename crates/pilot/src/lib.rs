//! The autopilot, target selection, and the traders who fly by the same autopilot.
//!
//! | | |
//! |---|---|
//! | Reads | `Body`, `Drive`, `Landmark`, `Chart`, `Order::SetCourse` |
//! | Writes | `Intent`, `Course`; spawns and despawns `Trader` ships |
//! | Sends | `Launch`, `Traded`, `Notice` |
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

mod autopilot;
mod course;
mod lookout;
mod traders;

use bevy::prelude::*;
use farhaul_core::{DigestApp, Player, SimSet};

/// The simulation. It needs `CorePlugin`, and something that flies ships by their intents.
#[derive(Default)]
pub struct PilotPlugin;

impl Plugin for PilotPlugin {
    fn build(&self, app: &mut App) {
        let systems = (course::choose, course::fly, traders::come_and_go, traders::wait, traders::fly);
        app.register_required_components::<Player, autopilot::Autopilot>()
            .digest_component::<autopilot::Autopilot>()
            .digest_component::<traders::Voyage>()
            .add_systems(FixedUpdate, systems.chain().in_set(SimSet::Pilots));
    }
}
