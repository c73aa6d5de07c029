//! Loads a base game and its mods from folders or zips of RON files. It knows no kinds of content, and needs no Bevy app.
//!
//! A [`Schema`] names the kinds. A [`Loader`] puts the mods in order, lets each add, replace, patch or remove
//! things by [`Id`], and checks the result. It gives a [`Catalog`], or [`Diagnostics`] that point into the files.
//!
//! ```no_run
//! use farhaul_loader::{Id, Kind, Loader, Schema, record};
//! use std::sync::LazyLock;
//!
//! record! {
//!     /// A drink, from teas/.
//!     Tea {
//!         /// Seconds in the pot.
//!         steep: u32 [10, 600] = 180,
//!     }
//! }
//!
//! impl Kind for Tea {
//!     const FOLDER: &'static str = "teas";
//!     const NOUN: &'static str = "tea";
//! }
//!
//! static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema::new("tearoom", 1).with_kind::<Tea>());
//!
//! // This reads game/assets/mod.ron and game/assets/teas/.
//! let catalog = Loader::new(&SCHEMA).with_base("game".into()).load()?;
//! println!("{:?}", catalog.get(&Id::<Tea>::new("green")));
//! # Ok::<(), farhaul_loader::Diagnostics>(())
//! ```

mod catalog;
mod check;
mod diagnostic;
mod encoding;
mod fault;
mod id;
mod kind;
mod limits;
mod load;
mod manifest;
mod media;
mod mod_info;
mod patch;
mod reads;
mod record;
mod renames;
mod schema;
mod suggest;
mod syntax;
mod value;
mod wording;
mod words;

pub use catalog::{Catalog, Filed, Summary};
pub use check::{At, Bounded, Check, Named, verify};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use encoding::{decode_text, read_text};
pub use id::Id;
pub use kind::Kind;
pub use limits::{FILE_BYTES, NESTING};
pub use load::{ContentFile, Drafts, Installed, Loader};
pub use manifest::{Manifest, Versions};
pub use media::{Media, MediaFile};
pub use mod_info::{ModInfo, ModState, Overlap};
pub use patch::{Patched, apply_patch, overlay};
#[doc(hidden)]
pub use record::Given;
pub use renames::Renames;
pub use schema::Schema;
pub use suggest::suggest;
pub use syntax::{Class, Token, Tokens, parse_ron, to_ron, tokens, unquoted};
pub use value::Record;
pub use words::Words;
