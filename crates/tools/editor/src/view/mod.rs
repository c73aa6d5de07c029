//! The open thing as it would look in the game, with its handles over it.

pub(crate) mod camera;
pub(crate) mod likeness;
pub(crate) mod overlay;
pub(crate) mod scenery;
pub(crate) mod space;
