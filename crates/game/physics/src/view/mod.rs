//! What flight looks like.

pub(crate) mod exhaust;
pub(crate) mod readout;
