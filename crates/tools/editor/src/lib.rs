//! The editor for mods: scenes, stations, planets, models and the story, over a running game.
//!
//! | | |
//! |---|---|
//! | Reads | `EditMod`, the window's keys and mouse, `Trouble`, `Progress`, `Objective` |
//! | Writes | a mod's files; what the `Reloader` watches; `Menu`; the whole game, to play from a place |
//! | Sends | `Order::Apply` |
//!
//! [`Editor`] is all that it can do, and needs no window. The panels and the mouse edit by sending it [`Command`]s.
//!
//! ```no_run
//! use farhaul_authoring::Thing;
//! use farhaul_content::{Sources, Station};
//! use farhaul_editor::{Command, Editor};
//!
//! let mut editor = Editor::open("my_mod".as_ref(), Sources::default())?;
//! editor.run(Command::New(Thing::of::<Station>("tea_house")))?;
//! editor.run(Command::Add("person".into(), [300.0, 80.0, 0.0].into()))?;
//! editor.run(Command::Save)?;
//! # Ok::<(), String>(())
//! ```

mod boards;
mod command;
mod creating;
mod desk;
mod editor;
mod fitting;
mod opening;
mod panels;
mod playing;
mod view;

pub use command::Command;
pub use editor::Editor;

use bevy::prelude::*;
use farhaul_core::EditMod;
use farhaul_draw::ViewSet;

/// Opens the [`Editor`] on an `EditMod` message or the key for `Action::Edit`, or shows one that is inserted as a
/// resource. It needs the whole game, with its views and `ReloadPlugin`.
#[derive(Default)]
pub struct EditorPlugin;

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        let work = (desk::input::gather, desk::acts::perform, opening::follow_the_files, desk::hold_the_game).chain();
        let show = (view::scenery::rebuild, view::camera::shoot, view::space::paint, view::overlay::paint).chain();
        let panels =
            (panels::story::watch, panels::describe.pipe(panels::widget::build), panels::widget::highlight).chain();
        let when_open = (work, view::scenery::show, show.run_if(desk::is_editing), panels).chain();
        let frame = (opening::open, when_open.run_if(resource_exists::<desk::Desk>)).chain();
        app.add_message::<EditMod>()
            .init_resource::<view::scenery::Scenery>()
            // The game's own picture would only be covered.
            .configure_sets(Update, (ViewSet::World, ViewSet::Overlay).run_if(not(desk::is_editing)))
            .add_systems(Update, frame.after(ViewSet::Overlay).before(ViewSet::Menus));
    }
}
