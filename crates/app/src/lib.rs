//! Farhaul, assembled: every plugin together, with a window or without, and the command line.
//!
//! ```
//! use farhaul_core::{Clock, CorePlugin};
//!
//! let mut app = farhaul::headless(CorePlugin::base_game("start")?, 60.0);
//! while app.world().resource::<Clock>().steps() < 10 {
//!     app.update();
//! }
//! # Ok::<(), bevy::prelude::BevyError>(())
//! ```

mod alert;
mod assemble;
mod cli;
mod commands;
mod crash;
mod display;
mod graphics;
mod icon;
mod offscreen;
mod report;
mod script;
mod signals;
mod window;

pub use assemble::{SimulationPlugins, ViewPlugins, headless};
pub use commands::run;

pub use window::windowed;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct ArchitecturePage;
