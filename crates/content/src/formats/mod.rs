//! Every RON format, by subject.

mod action;
mod art;
mod config;
mod culture;
pub(crate) mod kinds;
mod manifest;
mod planet;
mod planet_kind;
mod rover;
mod scene;
mod ship;
mod sound;
mod space;
mod span;
mod station;
mod story;
mod tuning;

pub use action::*;
pub use art::*;
pub use config::*;
pub use culture::*;
pub use manifest::*;
pub use planet::*;
pub use planet_kind::*;
pub use rover::*;
pub use scene::*;
pub use ship::*;
pub use sound::*;
pub use space::*;
pub use span::*;
pub use station::*;
pub use story::*;
pub use tuning::*;
