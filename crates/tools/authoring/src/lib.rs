//! What the editor and the language server share. No Bevy app is needed.
//!
//! | | |
//! |---|---|
//! | [`Node`] | RON as it was written, even if it is half written |
//! | [`Reference`], [`Slot`] | what the formats declare, and so what belongs at any place in a file |
//! | [`Index`] | where each id, flag and stage is made and used |
//! | [`Change`] | one changed value, which leaves every other byte as it is |
//! | [`Draft`] | a mod with unsaved changes, which writes patches for what is not its own |
//!
//! ```
//! use farhaul_authoring::{Change, ValuePath};
//!
//! let change = Change::Set(ValuePath::from("flight.drag"), "1".into());
//! assert_eq!(change.apply("(flight: (drag : 0.9 /* soupy */))")?, "(flight: (drag : 1 /* soupy */))");
//! # Ok::<(), String>(())
//! ```

mod blank;
mod change;
mod draft;
mod index;
mod patching;
mod path;
mod reference;
mod slot;
mod spacing;
mod thing;
mod tree;

pub use change::Change;
pub use draft::{Draft, Outside, Quotation, text_as_saved};
pub use index::{Index, IndexedFile, Mention, Names, Symbol};
pub use path::{Step, ValuePath};
pub use reference::{Declaration, Field, Reference, Type, Variant};
pub use slot::Slot;
pub use thing::Thing;
pub use tree::{Bracket, Entry, Node, quoted};
