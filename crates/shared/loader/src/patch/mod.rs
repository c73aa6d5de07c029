//! Changing part of a value: a mod's patches, and the player's own settings.

mod merge;
mod optional;
mod overlay;
mod preview;
mod spelling_out;

pub(crate) use merge::{Change, Merge, Unsaid};
pub(crate) use optional::Optional;
pub use overlay::overlay;
pub use preview::{Patched, apply_patch};
pub(crate) use spelling_out::spell_out;
