//! The step, in which the constants of flight and walking are given.

/// Steps in a second.
pub const STEPS_PER_SECOND: f32 = 60.0;

/// How many steps some seconds are. It is exactly 1 for a tick of a 60 Hz clock, which counts nanoseconds.
/// ```
/// assert_eq!([0.016_666_667, 0.5].map(farhaul_math::steps_in), [1.0, 30.0]);
/// ```
pub fn steps_in(seconds: f32) -> f32 {
    const ROUNDING: f32 = 1e-5;
    let steps = seconds * STEPS_PER_SECOND;
    if (steps - 1.0).abs() < ROUNDING { 1.0 } else { steps }
}
