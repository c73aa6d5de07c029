//! What an interior looks like: the camera, the floor, the people, their labels and the HUD.

mod camera;
mod floor;
mod inspect;
mod labels;
mod overlay;
mod people;

pub use camera::InteriorCamera;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, floor::plugin, people::plugin, overlay::plugin, labels::plugin, inspect::plugin));
}
