//! The frontier, on top of the flight law: beacons and their lanes, the lamp, wells, currents, and where storms are.
//!
//! | | |
//! |---|---|
//! | Reads | `Frontier`, `Landmark`, `Intent`, `Drive`, `Course`, `Impact`, `Dock`, `TowLine`, `Towed`, `Freight` |
//! | Writes | `Lanes`, `Storms`, `Passage`, `Lamp`, the player's `Body`, `Chart`, `Wallet`, `Prompt`, the beacons in `Surroundings`; despawns a beacon's parts |
//! | Sends | `Banner`, `Notice`, `Cue`, `DeedDone` |
//! | Handles | the effects `Light`, `Shine` and `Storm` |
//!
//! Only a scene with `frontier` has any of it, but for a storm that an effect raises. Every ship is slowed by the dark.
//! Wells and currents act on a ship that the player flies by hand; an autopilot trims them out.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::{CorePlugin, Passage, Player};
//! use farhaul_voyage::VoyagePlugin;
//!
//! fn print_pace(ship: Single<&Passage, With<Player>>) {
//!     println!("{}", ship.pace);
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CorePlugin::base_game("start")?, VoyagePlugin))
//!     .add_systems(Update, print_pace)
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod beacons;
mod harbour;
mod kits;
mod lamp;
mod pace;
mod pull;
mod view;
mod weather;

use bevy::prelude::*;
use farhaul_core::{GameStart, SimSet};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct VoyagePlugin;

impl Plugin for VoyagePlugin {
    fn build(&self, app: &mut App) {
        let step = (
            (beacons::light_by_condition, kits::offer, kits::survey, beacons::open, weather::drift).chain(),
            (pace::survey, pull::carry_the_player, pace::set_the_players, lamp::work, harbour::keep_log).chain(),
        );
        app.add_plugins((beacons::plugin, kits::plugin, weather::plugin, pace::plugin, harbour::plugin))
            .add_systems(GameStart, (beacons::begin, kits::survey).chain().in_set(SimSet::Voyage))
            .add_systems(GameStart, (weather::drift, pace::survey).chain().after(SimSet::Career).before(SimSet::End))
            .add_systems(FixedUpdate, step.chain().in_set(SimSet::Voyage))
            .add_systems(FixedUpdate, harbour::settle.after(SimSet::Combat).before(SimSet::Modes));
    }
}

/// Draws all that, and the path that the ship will take. It needs [`VoyagePlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct VoyageViewPlugin;

impl Plugin for VoyageViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(view::plugin);
    }
}
