//! What the editor's window is doing, apart from the mod itself.

pub(crate) mod acts;
pub(crate) mod input;
pub(crate) mod keys;
pub(crate) mod pointer;
mod typing;

pub(crate) use acts::Act;
pub(crate) use typing::{Target, Typing};

use crate::panels::chooser::Question;
use crate::panels::story::Story;
use crate::view::camera::Eye;
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_core::Attention;
use farhaul_draw::Menu;

/// It is there from when the editor opens.
#[derive(Resource, Default)]
pub(crate) struct Desk {
    /// Whether the game has the window, and where the player was when it was given it.
    pub is_playing: bool,
    pub played_from: Option<Thing>,
    /// The editor's revision that the game was last told to load.
    pub loaded: Option<u64>,
    /// What has been asked for this frame.
    pub acts: Vec<Act>,
    pub eye: Eye,
    pub pointer: pointer::Pointer,
    /// The palette's tab and what is looked for in it, and the id of what the next click adds.
    pub group: String,
    pub filter: String,
    pub armed: Option<String>,
    pub typing: Option<Typing>,
    /// What the box in the middle asks, and which of its answers Enter gives.
    pub question: Option<Question>,
    pub answer: usize,
    pub shows_story: bool,
    pub story: Story,
}

pub(crate) fn is_editing(desk: Option<Res<Desk>>) -> bool {
    desk.is_some_and(|desk| !desk.is_playing)
}

pub(crate) fn hold_the_game(desk: Res<Desk>, mut menu: ResMut<Menu>, mut attention: ResMut<Attention>) {
    attention.on_editor = !desk.is_playing;
    if !desk.is_playing || desk.typing.is_some() {
        menu.take();
        menu.pause();
    }
    if !desk.is_playing {
        menu.hide_hud();
    }
}
