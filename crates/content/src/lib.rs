//! Loads and checks Farhaul's RON content. No Bevy app is needed.
//!
//! assets/ is the first mod, and later mods replace its files by id. [`Content::load`] parses and
//! checks everything once, so the game can trust every number and [`Id`] that it reads.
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
mod formats;
mod id;
mod load;
mod record;
mod surface;

pub use catalog::{Content, Kind};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use formats::*;
pub use id::{Id, PlaceId};
pub use surface::{PlacedProp, PlacedSite, Surface};
