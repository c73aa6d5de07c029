//! Crates as bodies: on the rover, falling off it, and lying where they fell.
//!
//! The player's `CargoHold` says which crates there are, where, and in what condition. This gives each a body, and
//! reports back what happens to it.

pub(crate) mod bodies;
pub(crate) mod harm;
pub(crate) mod loading;
pub(crate) mod saving;
pub(crate) mod stack;
pub(crate) mod strays;
pub(crate) mod tray;
