//! Vectors in the plane.

use glam::Vec2;

/// The length of a vector.
/// ```
/// # use farhaul_math::{glam::vec2, length};
/// assert_eq!(length(vec2(3.0, 4.0)), 5.0);
/// ```
pub fn length(vector: Vec2) -> f32 {
    vector.length()
}

/// The distance between two points.
/// ```
/// # use farhaul_math::{glam::vec2, distance};
/// assert_eq!(distance(vec2(1.0, 1.0), vec2(4.0, 5.0)), 5.0);
/// ```
pub fn distance(a: Vec2, b: Vec2) -> f32 {
    a.distance(b)
}

/// The unit vector along `vector`. The zero vector normalises to zero.
/// ```
/// # use farhaul_math::{glam::Vec2, normalize};
/// assert_eq!(normalize(Vec2::ZERO), Vec2::ZERO);
/// ```
pub fn normalize(vector: Vec2) -> Vec2 {
    vector.normalize_or_zero()
}

/// A vector's angle in radians, anticlockwise from +x.
/// ```
/// # use farhaul_math::{glam::Vec2, angle_rad};
/// assert_eq!(angle_rad(Vec2::Y), std::f32::consts::FRAC_PI_2);
/// ```
pub fn angle_rad(vector: Vec2) -> f32 {
    vector.to_angle()
}

/// The vector with an angle in radians and a length.
/// ```
/// # use farhaul_math::{glam::vec2, from_angle_rad};
/// assert_eq!(from_angle_rad(0.0, 2.0), vec2(2.0, 0.0));
/// ```
pub fn from_angle_rad(radians: f32, length: f32) -> Vec2 {
    Vec2::from_angle(radians) * length
}

/// The point of the segment `a`–`b` that is nearest to `point`.
pub fn closest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    a + along * ((point - a).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// How far a ray from the origin along the unit `direction` runs before it enters a circle.
/// From inside that is 0 when heading deeper, and `None` when heading out.
pub fn ray_to_circle(direction: Vec2, centre: Vec2, radius: f32) -> Option<f32> {
    let along = centre.dot(direction);
    let aside = centre.perp_dot(direction);
    (along > 0.0 && aside.abs() < radius).then(|| (along - (radius * radius - aside * aside).sqrt()).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn angle_and_length_rebuild_the_vector() {
        let mut rand = crate::Rand::chacha(3);
        for _ in 0..5_000 {
            let vector = rand.in_disc(100.0);
            assert!(from_angle_rad(angle_rad(vector), length(vector)).abs_diff_eq(vector, 1e-3));
            assert!((length(normalize(vector)) - 1.0).abs() < 1e-5);
        }
    }

    #[test]
    fn rays_and_segments() {
        assert_eq!(ray_to_circle(Vec2::X, vec2(10.0, 3.0), 5.0), Some(6.0));
        assert_eq!(ray_to_circle(Vec2::X, vec2(-10.0, 0.0), 5.0), None);
        assert_eq!(ray_to_circle(Vec2::X, vec2(1.0, 0.0), 5.0), Some(0.0));
        assert_eq!(closest_on_segment(vec2(9.0, 1.0), Vec2::ZERO, Vec2::X), Vec2::X);
        assert_eq!(closest_on_segment(vec2(9.0, 1.0), Vec2::Y, Vec2::Y), Vec2::Y);
    }
}
