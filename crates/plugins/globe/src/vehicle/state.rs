//! What a vehicle is doing.

use bevy::prelude::*;

/// What a vehicle carries from one tick to the next, besides its `Transform` and `Motion`. Draw and sound it by this.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct VehicleState {
    /// From -1 at full left lock to 1 at full right. It follows the controls.
    pub steer: f32,
    /// Seconds since the wheels last touched.
    pub air_time: f32,
    /// Seconds since it fell on its side or roof, or 0.
    pub tipped_time: f32,
    /// m/s sideways over the ground.
    pub slip: f32,
    /// Metres that the wheels have rolled, wrapped to one turn.
    pub rolled: f32,
    /// Front right, front left, back left, back right.
    pub wheels: [Wheel; 4],
    /// Level, and carried over the planet by the smallest rotation. So bumps cannot steer, and poles are like
    /// anywhere else.
    pub(crate) heading: Vec3,
    /// The zenith to which the heading is level.
    pub(crate) zenith: Vec3,
    /// Where the brakes hold it.
    pub(crate) anchor: Option<Vec3>,
}

/// One corner of a vehicle.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wheel {
    /// Its hub in the vehicle's frame. It is above y = 0 while the spring is squeezed.
    pub hub: Vec3,
    /// Whether it reaches the ground.
    pub touches: bool,
}

impl VehicleState {
    /// Whether it can drive and brake.
    pub fn is_grounded(&self) -> bool {
        self.air_time == 0.0
    }

    /// The level unit vector along which it drives. To point a vehicle, rotate its `Transform`.
    pub fn heading(&self) -> Vec3 {
        self.heading
    }

    pub(crate) fn is_sound(&self) -> bool {
        (self.steer + self.air_time + self.tipped_time + self.rolled).is_finite()
    }
}

/// A level heading, pitched to lie in the plane with this normal.
pub(crate) fn pitched(heading: Vec3, zenith: Vec3, normal: Vec3) -> Vec3 {
    (heading * zenith.dot(normal) - zenith * heading.dot(normal)).normalize_or(heading)
}
