//! The vocabulary that Farhaul's plugins share, so that they never import each other.
//!
//! [`CorePlugin`] starts a scene: it spawns the player's ship and the scene's places, paces the fixed
//! step, turns [`Controls`] into [`Intent`]s, and changes [`Mode`] on [`Dock`] and [`Launch`] messages.
//! Every other plugin puts its systems in its own [`SimSet`], and declares its state through [`StateApp`],
//! which is all that it takes to be hashed, saved and reloaded. It handles its own effects through [`EffectApp`].
//!
//! Any ship or rover can have a [`CargoHold`] and, through [`refit`], a [`Loadout`]. The player's are on the ship
//! that has [`Player`].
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

mod age;
mod body;
mod cargo;
mod catalog;
mod changes;
mod changing_places;
mod chart;
mod clock;
mod compat;
mod conditions;
mod conversation;
mod crates;
mod crossing;
mod cue;
mod deadlines;
mod delivery;
mod digest;
mod docking;
mod drive;
mod effects;
mod fight;
mod firm;
mod fleet;
mod frontier;
mod goal;
mod gossip;
mod holdings;
mod intent;
mod keymap;
mod landmark;
mod lanes;
mod loadout;
mod locating;
mod luck;
mod market_reports;
mod mode;
mod mover;
mod news;
mod notice;
mod number_text;
mod options;
mod order;
mod owners;
mod passage;
mod place;
mod plugin;
mod progress;
mod prompt;
mod radio;
mod record;
mod requests;
mod rock;
mod saved_cargo;
mod saved_chart;
mod saved_holdings;
mod saved_names;
mod saved_ship;
mod scene;
mod schedule;
mod settlement;
mod setup;
mod ship;
mod shop;
mod sim_id;
mod snapshot;
mod standing;
mod state;
mod storms;
mod story_text;
mod streams;
mod surroundings;
mod threats;
mod tow;
mod trader;
mod untagged_places;
mod view_limits;
mod wallet;
mod wear;
mod whereabouts;

pub use age::Age;
pub use body::{Body, Contour, Impact, Origin, PreviousPose};
pub use cargo::CargoHold;
pub use catalog::Catalog;
pub use changes::Changes;
pub use changing_places::{PlaceRenewed, Transient};
pub use chart::{Chart, Course};
pub use clock::{Clock, DisplayRate, STEPS_PER_SECOND};
#[doc(hidden)]
pub use compat::{Did, Happen, Hold, Hum, Outfit, Refit};
pub use conditions::Facts;
pub use conversation::{Conversation, Expression, Speech, Talk};
pub use crates::{Crate, CrateId};
pub use crossing::Current;
pub use cue::{Cue, RoverSounds};
pub use deadlines::{Deadline, Deadlines, whole_steps};
pub use delivery::{Consignment, Consignments, Receipt, Settle};
pub use digest::{DigestApp, state_hash};
pub use docking::{Dock, Launch, Parked};
pub use drive::Drive;
pub use effects::{ApplyEffects, EffectApp, EffectHandlers};
pub use fight::{Armed, Destroyed, Jettisoned, Wanted, lead};
pub use firm::{AskProspects, Firm, Flying, Hand, Hauling, Prospect, Prospects, Route, Spare};
pub use fleet::{Fleet, Hailed, PilotReport, Summoned};
pub use frontier::{Frontier, Trip};
pub use goal::{DeedDone, Goal, JobId, Mark, Objective, Used};
pub use gossip::Gossip;
pub use holdings::{Built, Holding, Holdings};
pub use intent::{Actions, Avatar, Controls, Gesture, Intent};
pub use keymap::{Attention, Device, EditMod, Keymap};
pub use landmark::{Ground, Landmark};
pub use lanes::{HandedOver, Lane, Lanes, LitBeacon, Routing};
pub use loadout::{Loadout, refit};
pub use locating::{Atlas, find_place, locate};
pub use luck::Luck;
pub use market_reports::{AskMarkets, MarketReport, MarketReports, Ware};
pub use mode::Mode;
pub use mover::{Mover, WantedLoads};
pub use notice::{Banner, ContentFault, Notice, Staged, Tone};
pub use number_text::{credits_text, distance_text, grouped, time_text};
pub use options::Options;
pub use order::{BuildOrder, FirmOrder, Order, VillageOrder};
pub use owners::Owners;
pub use passage::{Lamp, Passage, Sight};
pub use place::{Place, PlaceKind, StationPlan, safe_spot};
pub use plugin::CorePlugin;
pub use progress::Progress;
pub use prompt::{Offer, Prompt};
pub use radio::{Logbook, Radio};
pub use record::Record;
pub use requests::{RecordApp, Request};
pub use rock::Rock;
pub use schedule::{FollowSuns, GameStart, SimSet};
pub use settlement::Settlement;
pub use setup::Setup;
pub use ship::{Health, Hull, Player, Presence, ship_bundle};
pub use shop::{BoardTerms, Counter, Lead, Listing, Posting, Quote, Service, Terms, Wares};
pub use sim_id::{SimId, SimIds};
pub use snapshot::{Began, BeganFrom, Snapshot, Unplayable};
pub use standing::Standing;
pub use state::{Section, StateApp, shared};
pub use storms::{Flare, StormCloud, Storms};
pub use streams::Streams;
pub use surroundings::Surroundings;
pub use threats::{Decoy, Heat, Parts, Quarry, Threat, Threats, fighter_at};
pub use tow::{Freight, TowLine, Towable, Towed};
pub use trader::{Traded, Trader, Visit};
pub use view_limits::{LARGEST_VIEW, LOOK_AHEAD};
pub use wallet::Wallet;
pub use wear::{Harm, Wear};
pub use whereabouts::Whereabouts;
