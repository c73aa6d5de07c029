//! The menus round the game: the title screen, pausing, saves, scenes, mods, settings and controls.
//!
//! | | |
//! |---|---|
//! | Reads | `ButtonInput<Action>`, `Touched`, `DataFolder`, `Trouble`, `Playback`, `FileDragAndDrop` |
//! | Writes | `Menu`, `Options`, `Keymap`, `Career`, saves, installed mods; the whole game, when one is begun or loaded |
//! | Sends | `Notice`, `EditMod`, `AppExit` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_input::ControlsPlugin;
//! use farhaul_menus::MenusPlugin;
//! use farhaul_save::{AutosavePlugin, DataFolder};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("title")?, DrawPlugin, ControlsPlugin))
//!     .add_plugins((AutosavePlugin(DataFolder::usual()), MenusPlugin::default()))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod bindings;
mod dialogs;
mod durations;
mod installing;
mod language;
mod loading;
mod mod_details;
mod mods;
mod new_game;
mod pause;
mod replay;
mod saves;
mod settings;
mod stack;
mod title;
mod trouble;

pub use replay::ReplayBarPlugin;

use bevy::prelude::*;
use dialogs::Remark;
use farhaul_draw::ViewSet;
use stack::Stack;

/// Every menu. It opens on the title screen unless there is a `Career` already. It needs `CorePlugin`,
/// `DrawPlugin`, `ControlsPlugin` and `AutosavePlugin`.
#[derive(Default)]
pub struct MenusPlugin {
    announcements: Vec<String>,
}

impl MenusPlugin {
    /// With these things to tell the player first.
    pub fn announcing(announcements: Vec<String>) -> Self {
        Self { announcements }
    }
}

impl Plugin for MenusPlugin {
    fn build(&self, app: &mut App) {
        let menus =
            (pause::open, saves::quick_save, saves::report, title::open, installing::install, stack::run).chain();
        let notes = self.announcements.iter().map(|words| Remark::new("menu.note", words));
        app.insert_resource(Stack::of(notes))
            .add_plugins((installing::plugin, trouble::plugin))
            .add_systems(Update, menus.in_set(ViewSet::Menus));
    }
}
