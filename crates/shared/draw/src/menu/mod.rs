//! The one set of widgets. Every menu, shop and conversation is a [`Page`].
//!
//! A screen describes its page afresh each frame, hands it to [`Menu::show`], and acts on the [`Response`].
//! The focus, scrolling and the three devices are dealt with here, once.

mod backdrop;
mod board;
mod devices;
mod gestures;
mod layout;
mod page;
mod parts;
mod scroll;
mod state;
mod typing;
mod widgets;

pub use page::{Column, Frame, Ink, Line, Page, Response, Row};
pub use state::Menu;
pub use typing::Typing;

use crate::ViewSet;
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    let settle =
        (layout::rebuild, scroll::scroll, backdrop::paint, state::conclude, devices::offer_input_method).chain();
    app.init_resource::<Menu>()
        .add_systems(Update, (devices::gather.in_set(ViewSet::Begin), settle.in_set(ViewSet::Page)));
}
