//! What space looks like.

pub(crate) mod backdrop;
pub(crate) mod discs;
pub(crate) mod places;
mod works;
