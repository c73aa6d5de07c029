//! What a planet looks like.
//!
//! A 3D camera draws into an image, which the 2D camera shows under the HUD. That lets the globe fade in
//! over its disc, and lets the low preset draw it at a reduced scale.

mod camera;
mod effects;
mod fixtures;
mod globe;
mod inspect;
mod materials;
mod overlay;
mod rover;
mod sculpt;
mod sight;
mod sky;
mod target;

pub use camera::GlobeCamera;

use crate::Landed;
use bevy::prelude::*;
use farhaul_draw::ViewSet;
use sight::Sight;

pub(crate) fn plugin(app: &mut App) {
    // The sky is painted first, because the haze is drawn in order.
    let painters = (sky::paint, fixtures::paint, rover::paint, effects::paint, materials::light).chain();
    app.add_plugins((materials::plugin, target::plugin, globe::plugin, overlay::plugin, inspect::plugin))
        .init_resource::<GlobeCamera>()
        .init_resource::<effects::Effects>()
        .add_systems(FixedLast, effects::emit.run_if(resource_exists::<Landed>))
        .add_systems(
            Update,
            (sight::observe, camera::follow.run_if(resource_exists::<Sight>)).chain().in_set(ViewSet::Camera),
        )
        .add_systems(Update, painters.run_if(resource_exists::<Sight>).in_set(ViewSet::World));
}
