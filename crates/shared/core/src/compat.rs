//! Names that earlier releases gave to this crate's items.

#[doc(hidden)]
pub use crate::cue::RoverSounds as Hum;
#[doc(hidden)]
pub use crate::goal::{ApplyEffects as Happen, DeedDone as Did};
