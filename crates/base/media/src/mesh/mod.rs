//! Models made of flat-coloured triangles, read from glTF and written to it.

mod document;
mod materials;
mod pieces;
mod read;
mod values;
mod write;

use crate::Unreadable;
use glam::Vec3;
use std::fmt;

/// The colour of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tint {
    /// Its owner's main colour.
    Main,
    /// Its owner's trim.
    Trim,
    /// Its owner's accent.
    Accent,
    /// This sRGB colour, whoever owns it.
    Fixed([u8; 3]),
}

impl Tint {
    /// The names of the materials that take their owner's colours.
    const NAMED: [(&str, Self); 3] = [("main", Self::Main), ("trim", Self::Trim), ("accent", Self::Accent)];
}

/// What a triangle looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finish {
    /// Its colour.
    pub tint: Tint,
    /// Whether it shines by itself.
    pub glows: bool,
}

impl Finish {
    /// A colour, shining or not.
    pub fn new(tint: Tint, glows: bool) -> Self {
        Self { tint, glows }
    }
}

/// Corners, anticlockwise from outside, and what they look like.
pub type Triangle = ([Vec3; 3], Finish);

/// Flat-coloured triangles. Lengths are metres: x to the right, y forward, z up.
#[derive(Clone, PartialEq)]
pub struct Mesh {
    triangles: Vec<Triangle>,
    lamps: Vec<([Vec3; 2], Finish)>,
}

impl Mesh {
    /// The most triangles that a file may place.
    pub(crate) const MOST_TRIANGLES: usize = 20_000;
    /// Metres from the origin, along any axis, that no corner may pass.
    pub const FURTHEST: f32 = 1000.0;

    /// A mesh of these triangles.
    pub fn new(triangles: Vec<Triangle>) -> Self {
        Self { lamps: pieces::lamps(&triangles), triangles }
    }

    /// Reads a .glb or a .gltf, whatever its file is called. `named` fetches a file by its path from that one.
    pub fn decode<'a>(
        bytes: &'a [u8],
        named: impl Fn(&str) -> Result<&'a [u8], Unreadable>,
    ) -> Result<Self, Unreadable> {
        read::triangles(&document::Document::open(bytes, &named)?).map(Self::new)
    }

    /// A .glb file of one object. `shown` gives the sRGB colours in which other programs show main, trim and accent.
    pub fn to_glb(&self, name: &str, shown: [[u8; 3]; 3]) -> Vec<u8> {
        write::glb(&self.triangles, name, shown)
    }

    /// Every triangle. One that can be seen from both sides is here twice.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The least and greatest corners of the box round each patch that glows.
    pub fn lamps(&self) -> &[([Vec3; 2], Finish)] {
        &self.lamps
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Mesh({} triangles)", self.triangles.len())
    }
}

/// The same for corners that are at one point. Adding zero makes -0 into 0.
fn point_key(corner: Vec3) -> [u32; 3] {
    (corner + 0.0).to_array().map(f32::to_bits)
}

fn damaged(cause: impl fmt::Display) -> Unreadable {
    Unreadable::new(format!("the model is damaged or cut short: {cause}"), "export it again, as glTF 2.0")
}
