//! Solid things, on planets, in stations and in pictures.

use crate::{Paint, Rgb};
use farhaul_loader::{At, Check, Id, Kind, Media, MediaFile, record};
use farhaul_media::{Finish, Mesh, Tint, Unreadable};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most triangles in a mesh that a planet has thousands of.
const MOST_WHEN_PLENTIFUL: usize = 1000;

record! {
    /// A 3D model, from models/. In a station, a metre is 30 units.
    Model {
        /// Its pieces. A .glb or a .gltf of the same name takes their place.
        solids: Vec<Solid> [0, 128] = Vec::new(),
        /// The radius in metres of the sphere that the rover hits; 0 for none.
        radius: f32 [0, 8] = 0.0,
        /// Whether, as a prop, it is knocked flat instead of stopping the rover.
        gives_way: bool = false,
    } holding mesh: Mesh then check_has_shape
}

impl Kind for Model {
    const FOLDER: &'static str = "models";
    const NOUN: &'static str = "model";
    const MEDIA: Option<Media<Self>> =
        Some(Media::new(&["glb", "gltf"], Self::attach).with_companions(&["bin", "png", "jpg", "jpeg"]));
}

impl Model {
    /// Units of space to one of its metres.
    pub const UNITS_IN_SPACE: f32 = 10.0;

    /// Each triangle of its mesh, with the box round it, which has its colour and its glow.
    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], Solid)> {
        let triangles = self.mesh.iter().flat_map(|mesh| mesh.triangles());
        triangles.map(|&([a, b, c], finish)| ([a, b, c], Solid::between([a.min(b).min(c), a.max(b).max(c)], finish)))
    }

    /// Its solids that glow, or the box round each patch of its mesh that does.
    pub fn lamps(&self) -> impl Iterator<Item = Solid> {
        let patches = self.mesh.iter().flat_map(|mesh| mesh.lamps());
        let solids = self.solids.iter().filter(|solid| solid.glow).cloned();
        solids.chain(patches.map(|&(corners, finish)| Solid::between(corners, finish)))
    }

    /// Roughly how many metres it is across, from above, with its origin in the middle.
    pub(crate) fn width(&self) -> f32 {
        let solids = self.solids.iter().map(|it| 2.0 * it.at.truncate().length() + it.size.truncate().max_element());
        let corners = self.triangles().flat_map(|(corners, _)| corners);
        solids.chain(corners.map(|corner| 2.0 * corner.truncate().length())).fold(0.0, f32::max)
    }

    /// Refuses a mesh that is too fine for a planet to be covered with.
    pub(crate) fn check_plentiful(id: &Id<Self>, at: &At) {
        let mesh = at.catalog().get(id).and_then(|model| model.mesh.as_ref());
        if let Some(count) = mesh.map(|mesh| mesh.triangles().len()).filter(|&count| count > MOST_WHEN_PLENTIFUL) {
            at.advise(
                format!(
                    "the model `{id}` has {count} triangles, and one that is used here may have {MOST_WHEN_PLENTIFUL}"
                ),
                "a planet may have thousands of these, so give its glTF file fewer faces",
            );
        }
    }

    fn attach(&mut self, file: &MediaFile) -> Result<(), Unreadable> {
        self.mesh = Some(Arc::new(Mesh::decode(file.bytes(), |path| file.named(path))?));
        self.solids.clear();
        Ok(())
    }

    fn check_has_shape(&self, at: &At) {
        if self.solids.is_empty() && self.mesh.is_none() {
            let help = "give it `solids`, or put a .glb or a .gltf of the same name beside this file";
            at.field("solids").advise("this model has no shape", help);
        }
    }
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

impl Solid {
    fn between([least, greatest]: [Vec3; 2], finish: Finish) -> Self {
        let color = match finish.tint {
            Tint::Main => Paint::Main,
            Tint::Trim => Paint::Trim,
            Tint::Accent => Paint::Accent,
            Tint::Fixed(color) => Paint::Fixed(Rgb(color)),
        };
        let (size, at) = (greatest - least, least.midpoint(greatest).with_z(least.z));
        Self { form: Form::Box, size, at, taper: 1.0, tilt: Vec3::ZERO, color, glow: finish.glows }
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
