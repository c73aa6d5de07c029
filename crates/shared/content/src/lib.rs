//! Loads and checks Farhaul's RON content. No Bevy app is needed.
//!
//! assets/ is the first mod, and later mods add, replace, patch or remove things by id. [`Sources::load`]
//! parses and checks everything once, so the game can trust every number and [`Id`] that it reads.
//!
//! ```
//! use farhaul_content::{Content, Id, Scene};
//!
//! let content = Content::load(&[])?;
//! let scene = content.get(&Id::<Scene>::new("start")).unwrap();
//! assert!(content.get(&scene.ship).unwrap().flight.max_velocity > 0.0);
//! # Ok::<(), farhaul_content::Diagnostics>(())
//! ```

mod catalog;
mod check;
mod diagnostic;
mod doubts;
mod encoding;
mod formats;
mod id;
mod limits;
mod load;
mod patch;
mod record;
mod renamed;
mod starter;
mod surface;
mod syntax;

pub use catalog::{Content, Kind};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use encoding::{decode_text, read_text};
pub use formats::*;
pub use id::{Id, PlaceId};
pub use load::{ModInfo, ModState, Sources};
pub use starter::{NewMod, export_base, write_new_mod};
pub use surface::{PlacedProp, PlacedSite, Surface};
pub use syntax::parse_ron;
