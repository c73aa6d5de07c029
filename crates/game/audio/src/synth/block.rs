//! Blocks of sound, and the arithmetic that every stage does on them.

use farhaul_math::glam::Vec2;

/// Frames a second.
pub(crate) const RATE: u32 = 48_000;
/// Frames in a block, which is 2 ms.
pub(crate) const BLOCK: usize = 96;
pub(crate) const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;

/// Frames, each with the left channel in `x` and the right in `y`.
pub(crate) type Block = [Vec2; BLOCK];
pub(crate) const SILENCE: Block = [Vec2::ZERO; BLOCK];

/// Where sounds are added up.
pub(crate) struct Bus {
    /// What is heard directly.
    pub dry: Block,
    /// What goes to the reverb, in mono.
    pub echo: [f32; BLOCK],
}

impl Bus {
    pub const EMPTY: Self = Self { dry: SILENCE, echo: [0.0; BLOCK] };
}

/// Multiplies a block by a gain that moves evenly between two values.
pub(crate) fn ramp(block: &mut Block, from: f32, to: f32) {
    let (mut gain, step) = (from, (to - from) / BLOCK as f32);
    for frame in block {
        gain += step;
        *frame *= gain;
    }
}

/// One block's move toward a target, at a pace that covers 95% of the way in `seconds`.
pub(crate) fn glide(value: f32, target: f32, seconds: f32) -> f32 {
    /// Nearer than this, it arrives, so that what fades out does stop.
    const NEAR: f32 = 1e-4;
    /// Time constants that cover 95%.
    const SETTLED: f32 = 3.0;
    if (target - value).abs() < NEAR { target } else { value + (target - value) * SETTLED * BLOCK_SECONDS / seconds }
}

/// What a pitch is multiplied by to raise it this far.
pub(crate) fn semitones(count: f32) -> f32 {
    const OCTAVE: f32 = 12.0;
    (count / OCTAVE).exp2()
}

/// The gain in each ear, from -1 on the left to 1 on the right. The power is the same wherever it is panned.
pub(super) fn ears(pan: f32) -> Vec2 {
    let pan = pan.clamp(-1.0, 1.0);
    Vec2::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt())
}

/// Ends a dying echo before it reaches the subnormal numbers, on which processors are very slow.
pub(super) fn flush(sample: f32) -> f32 {
    const INAUDIBLE: f32 = 1e-12;
    if sample.abs() < INAUDIBLE { 0.0 } else { sample }
}
