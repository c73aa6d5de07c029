//! Models as glTF, for a modder to start from.

use super::Sculpt;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Livery, Model, Paint};
use farhaul_media::{Finish, Mesh, Tint};

/// A .glb file of the triangles that the game draws for a model. Its materials' names keep its livery.
pub fn model_as_glb(name: &str, model: &Model) -> Vec<u8> {
    let mut triangles = model.mesh.as_ref().map(|mesh| mesh.triangles().to_vec()).unwrap_or_default();
    for solid in &model.solids {
        let tint = match solid.color {
            Paint::Main => Tint::Main,
            Paint::Trim => Tint::Trim,
            Paint::Accent => Tint::Accent,
            Paint::Fixed(color) => Tint::Fixed(color.0),
        };
        let mut sculpt = Sculpt::default();
        sculpt.solid(solid, Affine3A::IDENTITY, LinearRgba::WHITE, solid.tilt.truncate() != Vec2::ZERO);
        triangles.extend(sculpt.triangles().map(|(corners, ..)| (corners, Finish::new(tint, solid.glow))));
    }
    let Livery { main, trim, accent, .. } = Livery::default();
    Mesh::new(triangles).to_glb(name, [main.0, trim.0, accent.0])
}
