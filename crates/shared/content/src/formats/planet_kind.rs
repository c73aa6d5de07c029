//! What planets of one kind have in common.

use crate::{Country, Model, Names, Rgb, Span, Trade};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};

record! {
    /// A kind of planet, from planet_kinds/. The defaults are a bare sphere's.
    PlanetKind with defaults {
        /// Shown under a planet's name.
        name: String = "Bare rock".into(),
        /// How often it is generated, against other kinds.
        weight: f32 [0, 1000] = 1.0,
        /// How generated ones are named.
        names: Names = Names { first: vec!["Rock".into()], last: Vec::new() },
        /// Their radius, in metres.
        radius: Span [20, 400] = Span(50.0, 120.0),
        /// Their gravity, in m/s².
        gravity: Span [0.5, 30] = Span(7.0, 11.0),
        /// Their relief, as a share of the radius.
        relief: Span [0, 0.3] = Span(0.07, 0.1),
        /// What shapes the ground.
        land: Land = Land::default(),
        /// What fills the low ground.
        sea: Option<Sea> = None,
        /// The ground's colours, from low to high.
        bands: Vec<Band> [1, 32] = vec![Band { up_to: 1.0, color: Rgb::hex(0x8a8fa3) }],
        /// What stands about.
        props: Vec<Scatter> [0, 16] = Vec::new(),
        /// The sky.
        sky: Sky = Sky::default(),
        /// What its outposts make and need. A generated one has some of each.
        trade: Trade = Trade::default(),
        /// Multiplies the tyres' grip. Ice has little.
        grip: f32 [0.1, 2] = 1.0,
        /// How much soft ground holds a rover back when it climbs or turns.
        softness: f32 [0, 1] = 0.0,
        /// Geysers in each 10,000 m².
        geysers: f32 [0, 20] = 0.0,
        /// The colour of dust from the wheels.
        dust: Rgb = Rgb::hex(0xc9cbd6),
        /// What those that have a `landscape` are like. If it is given, every generated one has one.
        country: Option<Country> = None,
    }
}

impl Kind for PlanetKind {
    const FOLDER: &'static str = "planet_kinds";
    const NOUN: &'static str = "planet kind";
}

record! {
    /// What shapes the ground.
    Land with defaults {
        /// Metres from one hill to the next.
        hill_size: f32 [10, 1000] = 45.0,
        /// How much finer detail lies on the hills.
        roughness: f32 [0, 0.7] = 0.35,
        /// How far hills are sharpened into ridges.
        ridges: f32 [0, 1] = 0.0,
        /// The height of dunes, against the hills.
        dunes: f32 [0, 2] = 0.0,
        /// Craters in each 10,000 m².
        craters: f32 [0, 10] = 0.0,
    }
}

/// What a sea is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Liquid {
    /// It slows the rover.
    Water,
    /// It slows the rover, and burns.
    Lava,
    /// It has almost no grip.
    Ice,
}

impl Check for Liquid {}

record! {
    /// What fills the low ground. With no `landscape` it is shallow, so the rover drives on its surface.
    Sea {
        /// What it is made of.
        liquid: Liquid,
        /// The share of the planet that it covers.
        cover: f32 [0.01, 0.7],
        /// Its colour.
        color: Rgb,
    }
}

record! {
    /// The ground's colour over a range of heights.
    Band {
        /// The top of the range, as a share of the relief.
        up_to: f32 [0, 1],
        /// The colour.
        color: Rgb,
    }
}

record! {
    /// One kind of prop, scattered over a planet.
    Scatter {
        /// What it is.
        model: Id<Model>,
        /// How many stand in each 10,000 m² that suit them.
        density: f32 [0, 1000],
        /// How many stand together, within six metres of one spot. Larger groves leave more open ground.
        grove: u32 [1, 20] = 3,
        /// The heights that suit them, as shares of the relief.
        heights: Span [0, 1] = Span(0.0, 1.0),
        /// Multiplies the model's size.
        scale: Span [0.1, 4] = Span(0.8, 1.3),
        /// The `"main"` colours that it comes in.
        colors: Vec<Rgb> [1, 32],
    } then check_model
}

impl Scatter {
    fn check_model(&self, at: &At) {
        Model::check_plentiful(&self.model, &at.field("model"));
    }
}

record! {
    /// A planet's sky.
    Sky with defaults {
        /// The colour at the horizon by day, and of the rim seen from space.
        horizon: Rgb = Rgb::hex(0x4d5f8c),
        /// The colour at sunrise and sunset.
        dusk: Rgb = Rgb::hex(0xc9805c),
        /// How thick the air looks.
        haze: f32 [0, 1] = 0.4,
        /// The colour of sunlight.
        sun: Rgb = Rgb::hex(0xfff6e0),
        /// The colour of its moon, if it has one.
        moon: Option<Rgb> = None,
        /// Whether that moon is large, with a ring.
        ringed: bool = false,
        /// Seconds from one noon to the next.
        day: f32 [10, 100000] = 540.0,
    }
}
