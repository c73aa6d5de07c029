//! Models as glTF, for a modder to start from.

use super::Sculpt;
use crate::linear;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Livery, Model, Paint, Rgb, Ship};
use farhaul_media::{Finish, Mesh, Tint, Triangle};

/// Colours that nobody would choose, by which a drawing's triangles show whose paint they have.
const MARKS: [(Rgb, Tint); 3] =
    [(Rgb([1, 2, 3]), Tint::Main), (Rgb([2, 3, 1]), Tint::Trim), (Rgb([3, 1, 2]), Tint::Accent)];

/// A .glb file of the triangles that the game draws for a model. Its materials' names keep its livery.
pub fn model_as_glb(name: &str, model: &Model) -> Vec<u8> {
    glb(name, triangles_of(model), &Livery::default())
}

/// The same for a ship's drawing and its model together.
pub fn ship_as_glb(name: &str, ship: &Ship, content: &Content) -> Vec<u8> {
    let (mut sculpt, mut marked, mut art) = (Sculpt::default(), ship.livery.clone(), ship.art.clone());
    [marked.main, marked.trim, marked.accent] = MARKS.map(|(mark, _)| mark);
    // A material of the livery has only the one shade.
    art.iter_mut().filter(|part| !matches!(part.color, Paint::Fixed(_))).for_each(|part| part.shade = 1.0);
    sculpt.plating(&art, None, &marked, Affine3A::from_scale(Vec3::splat(1.0 / Model::UNITS_IN_SPACE)));
    let finish = |color: LinearRgba| {
        let mark = MARKS.into_iter().find(|&(mark, _)| linear(mark).to_vec3().abs_diff_eq(color.to_vec3(), 1e-6));
        let tint = mark.map_or(Tint::Fixed(Srgba::from(color).to_u8_array_no_alpha()), |(_, tint)| tint);
        Finish::new(tint, color.alpha == 0.0)
    };
    let drawing = sculpt.triangles().map(|(corners, _, color)| (corners, finish(color)));
    let model = ship.model.iter().filter_map(|id| content.get(id)).flat_map(|model| triangles_of(model));
    glb(name, drawing.chain(model).collect(), &ship.livery)
}

fn triangles_of(model: &Model) -> Vec<Triangle> {
    let mut triangles = model.mesh.as_ref().map(|mesh| mesh.triangles().to_vec()).unwrap_or_default();
    for solid in &model.solids {
        let tint = match solid.color {
            Paint::Main => Tint::Main,
            Paint::Trim => Tint::Trim,
            Paint::Accent => Tint::Accent,
            Paint::Fixed(color) => Tint::Fixed(color.0),
        };
        let mut sculpt = Sculpt::default();
        sculpt.solid(solid, Affine3A::IDENTITY, LinearRgba::WHITE, false);
        triangles.extend(sculpt.triangles().map(|(corners, ..)| (corners, Finish::new(tint, solid.glow))));
    }
    triangles
}

fn glb(name: &str, triangles: Vec<Triangle>, shown_in: &Livery) -> Vec<u8> {
    Mesh::new(triangles).to_glb(name, [shown_in.main.0, shown_in.trim.0, shown_in.accent.0])
}
