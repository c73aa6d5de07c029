//! What a vehicle is like.

use super::controls::{Conditions, VehicleControls};
use super::state::VehicleState;
use crate::globe::Globe;
use crate::motion::Motion;
use crate::shape::{not_negative, positive};
use crate::space::note_removal;
use bevy::prelude::*;

/// The share of orbital speed that top speed stays under, which keeps the wheels down.
const PLAIN_LIMIT: f32 = 0.8;

/// A rover. Its origin is between its axles, with -z ahead and +y up.
///
/// The figures are what it does when empty on a bare sphere, in metres and seconds.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Motion, VehicleControls, VehicleState, Conditions)]
#[component(on_remove = note_removal)]
#[non_exhaustive]
pub struct Vehicle {
    /// From the front axle to the back one.
    pub wheelbase: f32,
    /// From the left wheels to the right ones.
    pub track: f32,
    /// A wheel's radius, and so the origin's height at rest.
    pub wheel_radius: f32,
    /// How far a wheel can drop and still drive. It can rise half as far.
    pub suspension: f32,
    /// From the axles up to the deck, on which loose bodies ride.
    pub deck_height: f32,
    /// The height of the sides round the deck, or 0 for none.
    pub tray_height: f32,
    /// The length and the height of a cab on the front of the deck, or zero for none.
    pub cab: Vec2,
    /// Kilograms.
    pub mass: f32,
    /// m/s on the flat. A small planet lowers it: see [`Self::top_speed_on`].
    pub top_speed: f32,
    /// m/s backward.
    pub reverse_speed: f32,
    /// m/s² from rest.
    pub acceleration: f32,
    /// m/s² when braking.
    pub braking: f32,
    /// The sideways m/s² that the tyres hold before it drifts.
    pub grip: f32,
    /// Turns a second at full lock and a quarter of top speed. It turns less on the spot, and flat out.
    pub steering: f32,
    /// Multiplies top speed and acceleration while boosting.
    pub boost: f32,
    /// m/s upward in a jump.
    pub jump: f32,
    /// The share of steering that works in the air.
    pub air_control: f32,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            wheelbase: 2.2,
            track: 2.0,
            wheel_radius: 0.48,
            suspension: 0.4,
            deck_height: 0.4,
            tray_height: 0.5,
            cab: Vec2::ZERO,
            mass: 900.0,
            top_speed: 15.0,
            reverse_speed: 6.0,
            acceleration: 13.0,
            braking: 22.0,
            grip: 24.0,
            steering: 0.32,
            boost: 1.55,
            jump: 5.5,
            air_control: 0.5,
        }
    }
}

impl Vehicle {
    /// The same with some figures changed: `Vehicle::default().with(|vehicle| vehicle.top_speed = 8.0)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// The m/s that it reaches on a planet, without boost.
    pub fn top_speed_on(&self, globe: &Globe) -> f32 {
        self.top_speed.min(PLAIN_LIMIT * globe.orbital_speed())
    }

    /// The sides of the box from its axles up to its deck.
    pub fn body_size(&self) -> Vec3 {
        Vec3::new(self.track, self.deck_height, self.wheelbase + 2.0 * self.wheel_radius)
    }

    /// Each wheel's hub at rest: front right, front left, back left, back right.
    pub(crate) fn hubs(&self) -> [Vec3; 4] {
        [(1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(side, end)| Vec3::new(side * self.track, 0.0, end * self.wheelbase) / 2.0)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        positive([
            ("wheelbase", self.wheelbase),
            ("track", self.track),
            ("wheel_radius", self.wheel_radius),
            ("suspension", self.suspension),
            ("deck_height", self.deck_height),
            ("mass", self.mass),
            ("top_speed", self.top_speed),
            ("reverse_speed", self.reverse_speed),
            ("acceleration", self.acceleration),
            ("braking", self.braking),
            ("grip", self.grip),
            ("boost", self.boost),
        ])?;
        not_negative([
            ("tray_height", self.tray_height),
            ("cab", self.cab.min_element()),
            ("steering", self.steering),
            ("jump", self.jump),
            ("air_control", self.air_control),
        ])
    }
}
