//! What planets of one kind are like where they have a landscape.

use crate::{MireKind, Model, Rgb, Scatter, Wardrobe, WayAcross};
use farhaul_loader::{At, Check, Id, record};
use serde::{Deserialize, Serialize};

record! {
    /// What a kind of planet is like, if the planet has a `landscape`.
    Country with defaults {
        /// What a driver should know, in a line. It is shown on the board and on landing.
        warning: String = String::new(),
        /// What comes and goes.
        weather: Option<Weather> = None,
        /// Whether its seas and rivers are water by day, and ice where it is night.
        freezes: bool = false,
        /// Multiplies how fast cargo melts by day.
        warmth: f32 [0, 4] = 1.0,
        /// What stands about, in place of the kind's own props if there are any.
        props: Vec<Scatter> [0, 16] = Vec::new(),
        /// The colour of cliffs.
        cliff: Rgb = Rgb::hex(0x94706e),
        /// The colour of roads.
        track: Rgb = Rgb::hex(0xe6bd85),
        /// The colour of mud.
        mud: Rgb = Rgb::hex(0x5c4433),
        /// The colour of shallow water, if it is not the sea's.
        water: Option<Rgb> = None,
        /// What a generated landscape puts between the pads and the door.
        barrier: BarrierKind = BarrierKind::River,
        /// The metres that its banks or its top stand.
        barrier_height: f32 [0, 8] = 3.0,
        /// The short ways across it. Each planet has one of these.
        short_ways: Vec<WayAcross> [1, 6] = vec![WayAcross::Plank],
        /// The bad ground that lies beside the short way.
        mire: MireKind = MireKind::Mud,
        /// Turns clockwise from north, from the pad toward the door. The sun is at 0.875 on landing.
        bearing: f32 [0, 1] = 0.86,
        /// The kind of site that the roads lead to.
        door: Id<crate::Site> = Id::new("outpost"),
        /// What stands round it.
        houses: Vec<Id<Model>> [0, 6] = Vec::new(),
        /// The `"main"` colours that those come in.
        roofs: Vec<Rgb> [1, 12] = vec![Rgb::hex(0xe0584f), Rgb::hex(0x3f7fe0), Rgb::hex(0x8f86c9)],
        /// A row of what its villages grow, about 4 m along x. They have no fields if it is left out.
        crop: Option<Id<Model>> = None,
        /// The animal that they keep. It steps out of the rover's way.
        livestock: Option<Id<Model>> = None,
        /// What their people look like; `common` if left out.
        wardrobe: Option<Id<Wardrobe>> = None,
    } then check_crop
}

impl Country {
    fn check_crop(&self, at: &At) {
        self.crop.iter().for_each(|crop| Model::check_plentiful(crop, &at.field("crop")));
    }
}

/// What a generated landscape is divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum BarrierKind {
    /// A river.
    River,
    /// A dry gorge.
    Gorge,
    /// A ridge.
    Ridge,
}

impl Check for BarrierKind {}

record! {
    /// Something that comes and goes, and changes the drive. Times are seconds since landing.
    Weather {
        /// What it is.
        kind: WeatherKind,
        /// From one spell's end to the next's.
        every: f32 [20, 3600] = 50.0,
        /// How long a spell lasts.
        lasts: f32 [4, 600] = 16.0,
        /// Multiplies what it does.
        strength: f32 [0, 3] = 1.0,
        /// What is announced eight seconds before.
        warning: String,
    } then check_times
}

impl Weather {
    /// Seconds between the warning and the spell.
    pub const NOTICE: f32 = 8.0;

    fn check_times(&self, at: &At) {
        if self.lasts + Self::NOTICE >= self.every {
            let help = format!("use less than {:.0}, or a longer `every`", self.every - Self::NOTICE);
            at.field("lasts").fault("this leaves no time for the warning", help);
        }
    }
}

/// A kind of weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum WeatherKind {
    /// Tyres slip, and wild ground is soft.
    Rain,
    /// The water rises by 0.75 m.
    Tide,
    /// It pushes a stack over, and blows crates along.
    Wind,
    /// The ground shakes a stack.
    Tremor,
}

impl Check for WeatherKind {}
