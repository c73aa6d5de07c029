//! The vocabulary that Farhaul's plugins share, so that they never import each other.
//!
//! [`CorePlugin`] starts a scene: it spawns the player's ship and the scene's places, paces the fixed
//! step, turns [`Controls`] into [`Intent`]s, and changes [`Mode`] on [`Dock`] and [`Launch`] messages.
//! Every other plugin puts its systems in its own [`SimSet`], and declares its state through [`StateApp`],
//! which is all that it takes to be hashed, saved and reloaded.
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
mod changes;
mod chart;
mod clock;
mod compat;
mod cue;
mod digest;
mod drive;
mod facts;
mod fight;
mod figures;
mod former_names;
mod goal;
mod intent;
mod layout;
mod mode;
mod news;
mod options;
mod place;
mod plugin;
mod requests;
mod saved_ship;
mod scene;
mod sets;
mod ship;
mod shop;
mod state;
mod world;

pub use body::{Body, Contour, Impact, Origin, PreviousPose, Rock};
pub use cargo::{Hold, Outfit, Refit, Standing, Wallet};
pub use changes::Changes;
pub use chart::{Chart, Course, Gossip};
pub use clock::{Clock, DisplayRate, STEPS_PER_SECOND};
pub use compat::*;
pub use cue::{Cue, RoverSounds};
pub use digest::{DigestApp, state_hash};
pub use drive::Drive;
pub use facts::{Facts, Progress};
pub use fight::{Armed, Destroyed, Jettisoned, Wanted, lead};
pub use figures::{credits_text, distance_text, grouped};
pub use goal::{ApplyEffects, DeedDone, Goal, JobId, Mark, Objective, Used};
pub use intent::{Actions, Avatar, Controls, Gesture, Intent, Order};
pub use mode::{Dock, Launch, Mode, Parked, Presence, Whereabouts};
pub use news::{Banner, Conversation, Logbook, Notice, Offer, Prompt, Radio, Speech, Talk, Tone};
pub use options::{Attention, Device, Keymap, Options};
pub use place::{Ground, Landmark, Place, PlaceKind, StationPlan, safe_spot};
pub use plugin::CorePlugin;
pub use requests::{RecordApp, Request};
pub use sets::SimSet;
pub use ship::{Health, Hull, Player, Traded, Trader, Visit, ship_bundle};
pub use shop::{Counter, Lead, Listing, Posting, Quote, Service, Wares};
pub use state::{Began, BeganFrom, GameStart, Section, Snapshot, StateApp, Unplayable, shared};
pub use world::{Age, Catalog, LARGEST_VIEW, LOOK_AHEAD, Setup, SimId, SimIds, Streams};
