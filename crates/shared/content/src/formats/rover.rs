//! Rovers.

use crate::{Livery, Model, Sale};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A rover, from rovers/. Lengths are metres and times are seconds.
    Rover {
        /// Shown to players.
        name: String,
        /// Its body, without wheels.
        model: Id<Model>,
        /// Its colours.
        livery: Livery = Livery::default(),
        /// From the front axle to the back one.
        wheelbase: f32 [0.5, 8] = 2.1,
        /// From the left wheels to the right ones.
        track: f32 [0.5, 8] = 1.9,
        /// Pairs of wheels.
        axles: u32 [2, 6] = 3,
        /// A wheel's radius.
        wheel_radius: f32 [0.1, 2] = 0.46,
        /// How far a wheel can drop and still drive.
        suspension: f32 [0.15, 1] = 0.4,
        /// Kilograms, empty.
        mass: f32 [50, 100000] = 900.0,
        /// Kilograms that each crate in the hold adds.
        crate_mass: f32 [0, 1000] = 30.0,
        /// m/s on the flat. A small planet lowers it, to keep the wheels down.
        top_speed: f32 [2, 60] = 15.0,
        /// m/s backward.
        reverse_speed: f32 [1, 30] = 6.0,
        /// m/s² from rest, empty.
        acceleration: f32 [4, 60] = 13.0,
        /// m/s² when braking.
        braking: f32 [4, 100] = 22.0,
        /// The sideways m/s² that the tyres hold before it drifts.
        grip: f32 [4, 100] = 24.0,
        /// Turns a second at full lock.
        steering: f32 [0.05, 2] = 0.32,
        /// Multiplies top speed and acceleration while boosting.
        boost: f32 [1, 3] = 1.55,
        /// How long a full charge of boost lasts.
        boost_time: f32 [0.1, 60] = 2.5,
        /// How long it takes to recharge.
        boost_recharge: f32 [0.1, 600] = 6.0,
        /// m/s upward in a jump.
        jump: f32 [0, 20] = 5.5,
        /// The share of steering that works in the air.
        air_control: f32 [0, 1] = 0.5,
        /// How long it survives in lava.
        heat_time: f32 [0.1, 600] = 3.0,
        /// How it is sold; it is not if left out.
        sale: Option<Sale> = None,
    }
}

impl Kind for Rover {
    const FOLDER: &'static str = "rovers";
    const NOUN: &'static str = "rover";
}
