//! Solid, faceted things: what stations, planets and pictures are made of.

mod camera;
mod copy_out;
mod export;
mod figure;
mod haze;
mod material;
mod photograph;
mod pictures;
mod relief;
mod resolution;
mod sculpt;
mod stacking;
mod studio;

pub use camera::{Shot, SolidCamera, preset_changed};
pub use export::{model_as_glb, ship_as_glb};
pub use figure::{Appearance, Figure, Stance};
pub use haze::HazePaint;
pub use material::SolidMaterial;
pub use sculpt::{Sculpt, frame, shining, standing};
pub use studio::{Company, Studio};

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, copy_out::plugin, haze::plugin, material::plugin, studio::plugin));
}
