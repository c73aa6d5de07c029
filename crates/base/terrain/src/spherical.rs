//! Coordinates, tangents and gravity on a sphere.

use farhaul_math::{Rand, cos_t, nose, sin_t};
use glam::Vec3;
use libm::{atan2f, cosf, sinf};

/// A point by distance, longitude and angle from the north pole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spherical {
    /// Metres from the centre.
    pub r: f32,
    /// Longitude, in radians.
    pub theta: f32,
    /// Radians from the north pole.
    pub phi: f32,
}

impl Spherical {
    /// The point on the unit sphere at a latitude and longitude.
    pub fn from_degrees(latitude: f32, longitude: f32) -> Self {
        Self { r: 1.0, theta: longitude.to_radians(), phi: (90.0 - latitude).to_radians() }
    }

    /// The inverse of [`Self::to_cartesian`].
    pub fn from_cartesian(point: Vec3) -> Self {
        Self { r: point.length(), theta: atan2f(point.y, point.x), phi: atan2f(point.truncate().length(), point.z) }
    }

    /// The point as x, y and z.
    pub fn to_cartesian(self) -> Vec3 {
        Vec3::new(sinf(self.phi) * cosf(self.theta), sinf(self.phi) * sinf(self.theta), cosf(self.phi)) * self.r
    }

    /// Degrees north of the equator.
    pub fn latitude(self) -> f32 {
        90.0 - self.phi.to_degrees()
    }

    /// Degrees east.
    pub fn longitude(self) -> f32 {
        self.theta.to_degrees()
    }

    /// The unit tangent along θ.
    pub fn east(self) -> Vec3 {
        Vec3::new(-sinf(self.theta), cosf(self.theta), 0.0)
    }

    /// The unit tangent along φ.
    pub fn south(self) -> Vec3 {
        Vec3::new(cosf(self.phi) * cosf(self.theta), cosf(self.phi) * sinf(self.theta), -sinf(self.phi))
    }

    /// The unit tangent at a heading in turns, clockwise from north.
    pub fn along(self, heading: f32) -> Vec3 {
        self.east() * sin_t(heading) - self.south() * cos_t(heading)
    }
}

/// Carries a vector from one unit direction to another by the smallest rotation.
pub fn carry(vector: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    // Two reflections make the rotation, and stay accurate for the tiny angles of one step.
    let halfway = (from + to).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    vector.reflect(halfway).reflect(to)
}

/// The angle in radians between two points, as seen from the centre.
pub fn arc_between(a: Vec3, b: Vec3) -> f32 {
    atan2f(a.cross(b).length(), a.dot(b))
}

/// The unit tangent at `from` along the great circle to `to`.
pub fn tangent_toward(from: Vec3, to: Vec3) -> Vec3 {
    let up = from.normalize_or(Vec3::Z);
    up.cross(to).cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector())
}

/// How far from `a` to `b` the nearest point to `point` is, 0 to 1.
pub(crate) fn share_along(a: Vec3, b: Vec3, point: Vec3) -> f32 {
    ((point - a).dot(b - a) / a.distance_squared(b).max(f32::EPSILON)).clamp(0.0, 1.0)
}

/// The pull at `position`, in m/s², of a planet with `surface_gravity` at `radius`.
pub fn gravity_at(position: Vec3, radius: f32, surface_gravity: f32) -> Vec3 {
    -position.normalize_or_zero() * surface_gravity * radius * radius / position.length_squared().max(f32::EPSILON)
}

/// A unit vector, spread evenly over the sphere.
pub fn random_direction(rand: &mut Rand) -> Vec3 {
    let z = rand.between(-1.0, 1.0);
    (nose(rand.random()) * (1.0 - z * z).max(0.0).sqrt()).extend(z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_round_trip_and_tangents_point_east_and_south() {
        assert!(Spherical::from_degrees(0.0, 90.0).to_cartesian().abs_diff_eq(Vec3::Y, 1e-6));
        assert!(Spherical::from_degrees(0.0, 0.0).along(0.0).abs_diff_eq(Vec3::Z, 1e-6));
        let mut rand = Rand::chacha(1);
        for point in (0..2_000).map(|_| random_direction(&mut rand) * 60.0).chain([Vec3::Z, Vec3::NEG_Z]) {
            let at = Spherical::from_cartesian(point);
            assert!(at.to_cartesian().abs_diff_eq(point, 1e-4));
            assert!(at.south().cross(at.east()).abs_diff_eq(point.normalize(), 1e-5));
            if at.latitude().abs() < 85.0 {
                let toward = |moved: Spherical| (moved.to_cartesian() - point).normalize();
                assert!(toward(Spherical { theta: at.theta + 0.002, ..at }).abs_diff_eq(at.east(), 0.01));
                assert!(toward(Spherical { phi: at.phi + 0.002, ..at }).abs_diff_eq(at.south(), 0.01));
            }
        }
    }

    #[test]
    fn carrying_is_the_smallest_rotation() {
        let mut rand = Rand::chacha(2);
        for _ in 0..500 {
            let [vector, from, to] = [0; 3].map(|_| random_direction(&mut rand));
            assert!(carry(vector, from, to).abs_diff_eq(glam::Quat::from_rotation_arc(from, to) * vector, 1e-3));
        }
    }

    #[test]
    fn gravity_falls_with_the_square_of_distance() {
        assert!(gravity_at(Vec3::X * 60.0, 60.0, 9.0).abs_diff_eq(Vec3::X * -9.0, 1e-5));
        assert!(gravity_at(Vec3::Z * 180.0, 60.0, 9.0).abs_diff_eq(Vec3::NEG_Z, 1e-5));
    }
}
