//! Rovers.

use crate::{Livery, Model, Picture, Sale};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A rover, from rovers/. Lengths are metres and times are seconds.
    Rover {
        /// Shown to players.
        name: String,
        /// Its body, without wheels.
        model: Id<Model>,
        /// Shown in an outfitter's list instead of its model.
        icon: Option<Id<Picture>> = None,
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
        /// Kilograms that each crate on it adds.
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
        /// Where crates ride.
        tray: Tray = Tray::default(),
        /// The steepest ground, in metres a metre, that its tyres hold on a planet with a `landscape`.
        climb: f32 [0.75, 4] = 0.9,
        /// The depth of water in which its motor floods.
        wading: f32 [0.5, 5] = 1.0,
        /// Whether it floats.
        floats: bool = false,
        /// The share of its speed that it keeps in mud.
        mud_speed: f32 [0.1, 1] = 0.35,
        /// Divides the knocks that reach its load.
        cushion: f32 [0.3, 5] = 1.0,
        /// How far its winch reaches.
        winch: f32 [5, 60] = 24.0,
        /// How it is sold; it is not if left out.
        sale: Option<Sale> = None,
    }
}

record! {
    /// A rover's load bed, on the back of its body. A crate is 0.8 m each way.
    Tray with defaults {
        /// Crates side by side.
        across: u32 [1, 3] = 2,
        /// Crates one behind another.
        along: u32 [1, 4] = 2,
        /// Layers that its sides hold.
        sides: u32 [1, 4] = 1,
        /// Layers that can be stacked in all.
        layers: u32 [1, 4] = 3,
        /// Metres from the axles up to its floor.
        height: f32 [0.2, 3] = 0.55,
        /// The m/s² at which the straps give, round three full layers of ordinary crates.
        straps: f32 [5, 100] = 15.0,
    }
}

impl Tray {
    /// The crates in one layer.
    pub fn layer(&self) -> u32 {
        self.across * self.along
    }

    /// The crates that its sides hold.
    pub fn safe(&self) -> u32 {
        self.layer() * self.sides.min(self.layers)
    }

    /// The crates that it takes at all.
    pub fn most(&self) -> u32 {
        self.layer() * self.layers
    }
}

impl Kind for Rover {
    const FOLDER: &'static str = "rovers";
    const NOUN: &'static str = "rover";
}
