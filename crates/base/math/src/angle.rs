//! Angles in turns. A heading is in `[0, 1)`, clockwise from up.
//!
//! These use `libm`, as std's sines differ from one system to the next, and a seed must mean one galaxy.

use crate::wrap;
use glam::Vec2;

/// Radians in one turn.
pub const TAU: f32 = std::f32::consts::TAU;

/// The sine of an angle in turns.
/// ```
/// assert_eq!(farhaul_math::sin_t(0.25), 1.0);
/// ```
pub fn sin_t(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

/// The cosine of an angle in turns.
/// ```
/// assert_eq!(farhaul_math::cos_t(0.5), -1.0);
/// ```
pub fn cos_t(turns: f32) -> f32 {
    libm::cosf(turns * TAU)
}

/// The angle of `(dx, dy)` in turns, in `[0, 1)`.
/// ```
/// assert_eq!(farhaul_math::atan2_t(-1.0, 0.0), 0.75);
/// ```
pub fn atan2_t(dy: f32, dx: f32) -> f32 {
    wrap(libm::atan2f(dy, dx) / TAU, 0.0, 1.0)
}

/// The unit vector that a heading points along.
pub fn nose(heading: f32) -> Vec2 {
    Vec2::new(sin_t(heading), cos_t(heading))
}

/// The heading that points along `direction`.
pub fn heading_toward(direction: Vec2) -> f32 {
    atan2_t(direction.x, direction.y)
}

/// The shortest turn from one heading to another, in `[-0.5, 0.5)`; positive is clockwise.
pub fn turn_between(from: f32, to: f32) -> f32 {
    wrap(to - from, -0.5, 0.5)
}

/// Turns a point clockwise about the origin, as a body with that heading carries it.
pub fn turned(point: Vec2, heading: f32) -> Vec2 {
    Vec2::new(cos_t(heading), -sin_t(heading)).rotate(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_run_clockwise_from_up_and_round_trip() {
        assert!(nose(0.25).abs_diff_eq(Vec2::X, 1e-6));
        assert_eq!(atan2_t(-1e-20, 1.0), 0.0);
        assert_eq!(atan2_t(0.0, 0.0), 0.0);
        let mut rand = crate::Rand::chacha(2);
        for _ in 0..5_000 {
            let heading = rand.random();
            assert!(turn_between(heading, heading_toward(nose(heading))).abs() < 1e-6);
            assert!(turned(Vec2::Y, heading).abs_diff_eq(nose(heading), 1e-6));
        }
    }
}
