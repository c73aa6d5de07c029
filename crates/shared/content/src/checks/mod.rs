//! The checks that look beyond a thing's own file, or build something from it.
//!
//! The formats reach them through `Check`, and through the method that a `record!` names after `then`.
//!
//! A warning is for content that loads, but cannot do what its author meant. None may become an error, as
//! released mods have these faults and must keep loading.

mod cargo;
mod condition;
mod dialogue;
mod effect;
mod event;
mod flags;
mod loops;
mod mission;
mod place;
mod place_choice;
mod planet;
mod scene;
mod station;
mod story;
mod text;

pub(crate) use text::check_story_text;
