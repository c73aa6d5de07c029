//! What the player builds and grows, on the ground: placing plans, standing up what is finished, and using it.
//!
//! `Holdings` is the one account of what there is. This makes the landed planet match it.

pub(crate) mod calls;
pub(crate) mod founding;
pub(crate) mod laying;
pub(crate) mod lift;
pub(crate) mod placing;
pub(crate) mod taking_down;
