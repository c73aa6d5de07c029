//! The screens over the world: the objective card, notices, dialogue, radar, markers and map.
//!
//! | | |
//! |---|---|
//! | Reads | `Objective`, `Notice`, `Conversation`, `Chart`, `Course`, `Landmark`, `Body` |
//! | Writes | `Clock::paused`, while the map is open |
//! | Sends | `Order::SetCourse`, `Order::Reply` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_ui::HudPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, DrawPlugin, HudPlugin)).run();
//! # Ok::<(), BevyError>(())
//! ```

mod dialogue;
mod map;
mod navigation;
mod notices;
mod objective;
mod symbols;

use bevy::prelude::*;

/// All of the screens. It needs `CorePlugin` and `DrawPlugin`.
#[derive(Default)]
pub struct HudPlugin;

impl Plugin for HudPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((objective::plugin, notices::plugin, dialogue::plugin, navigation::plugin, map::plugin));
    }
}
