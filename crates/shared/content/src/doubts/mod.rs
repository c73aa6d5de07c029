//! Warnings about content that loads, but cannot do what its author meant.
//!
//! None may become an error, as released mods have these faults and must keep loading.

mod cargo;
mod places;
mod story;
mod text;

pub(crate) use cargo::{Handled, never_given, never_taken};
pub(crate) use places::{crowded_places, sequels_without_places};
pub(crate) use story::{Starters, endless_calls, outside_a_stage, second_start, unset_flag, unused_openings};
pub(crate) use text::{missing_letters, placeholders};
