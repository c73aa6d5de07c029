//! The vocabulary that Farhaul's plugins share, so that they never import each other.
//!
//! [`CorePlugin`] starts a scene: it spawns the player's ship and the scene's places, paces the fixed
//! step, turns [`Controls`] into [`Intent`]s, and changes [`Mode`] on [`Dock`] and [`Launch`] messages.
//! Every other plugin puts its systems in its own [`SimSet`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::{CorePlugin, state_hash};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, CorePlugin::base_game("start")?));
//! app.update();
//! println!("{}", state_hash(app.world_mut()));
//! # Ok::<(), BevyError>(())
//! ```

mod body;
mod cargo;
mod chart;
mod clock;
mod cue;
mod digest;
mod drive;
mod figures;
mod intent;
mod mode;
mod place;
mod plugin;
mod sets;
mod ship;
mod story;
mod world;

pub use body::{Body, Contour, Impact, Origin, PreviousPose, Rock};
pub use cargo::{Hold, Wallet};
pub use chart::{Chart, Course, Gossip};
pub use clock::{Clock, DisplayRate, STEPS_PER_SECOND};
pub use cue::{Cue, Hum};
pub use digest::{DigestApp, state_hash};
pub use drive::Drive;
pub use figures::{distance_text, grouped};
pub use intent::{Actions, Avatar, Controls, Intent, Order};
pub use mode::{Dock, Launch, Mode, Parked, Presence, Whereabouts};
pub use place::{Ground, Landmark, Place, PlaceKind, StationPlan};
pub use plugin::CorePlugin;
pub use sets::SimSet;
pub use ship::{Health, Hull, Player, Traded, Trader, Visit, ship_bundle};
pub use story::{
    Conversation, Facts, Goal, Happen, Notice, Objective, Offer, Progress, Prompt, SiteUsed, Speech, Talk, Tone,
};
pub use world::{Catalog, LARGEST_VIEW, LOOK_AHEAD, Options, Setup, SimId, SimIds, Streams};
