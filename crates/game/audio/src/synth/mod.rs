//! Signal processing. It knows nothing of the game.
//!
//! Sound is made a [`Block`] at a time. Pitches and envelopes are worked out once a block, and every
//! gain is [`ramp`]ed across the block, because a gain that jumps is a click.

mod block;
mod filter;
mod limiter;
mod oscillator;
mod reel;
mod resampler;
mod reverb;
mod strand;
mod tape;

pub(crate) use block::{BLOCK, BLOCK_SECONDS, Block, Bus, RATE, SILENCE, glide, ramp, semitones};
pub(crate) use limiter::Limiter;
pub(crate) use reverb::Reverb;
pub(crate) use strand::Strand;
pub(crate) use tape::Tape;
