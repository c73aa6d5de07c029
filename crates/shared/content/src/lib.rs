//! Farhaul's RON formats and their checks. No Bevy app is needed.
//!
//! assets/ is the first mod, and later mods add, replace, patch or remove things by id. [`Sources::load`] has
//! `farhaul_loader` parse and check everything once, so the game can trust every number and [`Id`] that it reads.
//!
//! ```
//! use farhaul_content::{Content, Id, Scene};
//!
//! let content = Content::load(&[])?;
//! let scene = content.get(&Id::<Scene>::new("start")).unwrap();
//! assert!(content.get(&scene.ship).unwrap().flight.max_velocity > 0.0);
//! # Ok::<(), farhaul_content::Diagnostics>(())
//! ```
//!
//! To add a kind of content, write a file in src/formats with a `record!` and its `impl Kind`, and name it in
//! src/formats/mod.rs. It can then be loaded, patched, removed, renamed and reloaded like any other.

mod binding;
mod checks;
mod content;
mod effects;
mod fittings;
mod floor;
mod formats;
mod hosting;
mod languages;
mod letters;
mod schema;
mod sources;
mod starter;
mod story_names;
mod surface;
mod text;
mod tour;
mod translating;

pub use binding::ChosenPlace;
pub use content::Content;
pub use farhaul_language::{Coverage, Language, Update as TranslationUpdate};
// The loader's share of this crate's own vocabulary, so that using content takes one dependency.
pub use farhaul_loader::{
    ContentFile, Diagnostic, Diagnostics, Drafts, Filed, Id, Installed, Kind, Manifest, ModInfo, ModState, Overlap,
    Severity, Versions, decode_text, parse_ron, read_text,
};
pub use fittings::Fittings;
// formats/mod.rs names each item, so that a new kind need not be listed here too.
pub use formats::*;
pub use schema::FORMAT_VERSION;
pub use sources::Sources;
pub use starter::{NewMod, export_base, export_base_with, write_new_mod};
pub use surface::{Lot, PlacedProp, PlacedSite, PlacedStructure, PlacedVillage, Surface, VillageGround, Work};
pub use text::{Placeholder, fill};
pub use tour::TourStop;
pub use translating::write_translation;
