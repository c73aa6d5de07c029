//! What an interior looks like: the camera, the rooms, the people, their labels and the HUD.

mod camera;
mod floor;
mod furniture;
mod inspect;
mod labels;
mod likeness;
mod material;
mod outside;
mod overlay;
mod people;
mod scenery;
mod shadows;
mod signs;
mod sounds;
mod stalls;
mod torch;
mod walls;

pub use camera::InteriorCamera;
pub use likeness::StationLikeness;

use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_draw::SolidMaterial;
use farhaul_math::TAU;

/// Units to one of a model's metres.
const METRE: f32 = farhaul_content::Prop::METRE;
/// Units. People are points to the floor, so floors are drawn this much wider.
const BODY_RADIUS: f32 = 12.0;
const SUN: Vec3 = SolidMaterial::SUN;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, material::plugin, scenery::plugin, signs::plugin, people::plugin)).add_plugins((
        stalls::plugin,
        sounds::plugin,
        overlay::plugin,
        labels::plugin,
        inspect::plugin,
        torch::plugin,
    ));
}

/// The frame of a model that stands at a point, and faces so many turns clockwise from up.
fn placed(at: Vec3, heading: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(METRE), Quat::from_rotation_z(-heading * TAU), at)
}
