//! The parts of the HUD that every mode has, in the same places: the title, the status panel, the
//! prompt and the keys. The mode on screen fills in a [`Readout`] each frame.

mod hint;
mod inspector;
mod keys;
mod readout;
mod status;

pub use hint::{Hint, key_cap};
pub use inspector::Inspector;
pub use readout::{Gauge, Readout};

use crate::ViewSet;
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    let clear = |mut readout: ResMut<Readout>| *readout = Readout::default();
    app.init_resource::<Readout>()
        .add_plugins((keys::plugin, status::plugin, inspector::plugin))
        .add_systems(Update, clear.in_set(ViewSet::Begin));
}
