//! Solid things, on planets, in stations and in pictures.

use crate::Paint;
use farhaul_loader::{At, Check, Kind, record};
use glam::Vec3;
use serde::{Deserialize, Serialize};

record! {
    /// A 3D model, from models/. In a station, a metre is 30 units.
    Model {
        /// Its pieces.
        solids: Vec<Solid> [1, 128],
        /// The radius in metres of the sphere that the rover hits; 0 for none.
        radius: f32 [0, 8] = 0.0,
        /// Whether, as a prop, it is knocked flat instead of stopping the rover.
        gives_way: bool = false,
    }
}

impl Kind for Model {
    const FOLDER: &'static str = "models";
    const NOUN: &'static str = "model";
}

record! {
    /// One piece of a model. Lengths are metres: x to the right, y forward, z up.
    Solid {
        /// Its form.
        form: Form,
        /// Its width, length and height.
        size: Vec3 [0.01, 100],
        /// The middle of its base.
        at: Vec3 [-100, 100] = Vec3::ZERO,
        /// The size of its top, as a share of its base.
        taper: f32 [0, 4] = 1.0,
        /// Degrees that it leans about x, y and z.
        tilt: Vec3 [-360, 360] = Vec3::ZERO,
        /// Its colour.
        color: Paint = Paint::Main,
        /// Whether it shines by itself, at night too.
        glow: bool = false,
    }
}

/// The forms that models are made from.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Form {
    /// A box.
    Box,
    /// An upright prism with this many sides. With `taper: 0` it is a cone.
    Column(u32),
    /// A faceted ball.
    Ball,
    /// The upper half of one.
    Dome,
}

impl Check for Form {
    fn check(&self, at: &At) {
        if let Self::Column(sides) = self {
            at.bound(sides, 3.0, 32.0);
        }
    }
}
