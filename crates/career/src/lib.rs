//! Missions, dialogue, and the effects that pay for them.
//!
//! | | |
//! |---|---|
//! | Reads | `Talk`, `Happen`, `SiteUsed`, `Order::Reply`, the player's `Intent` while talking |
//! | Writes | `Progress`, `Objective`, `Conversation`, `Wallet`, `Hold`, `Chart`, `Course` |
//! | Sends | `Notice` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_career::CareerPlugin;
//! use farhaul_core::{CorePlugin, Objective};
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CorePlugin::base_game("start")?, CareerPlugin))
//!     .add_systems(Update, |objective: Res<Objective>| println!("{:?}", objective.0))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod dialogue;
mod effects;
mod missions;

use bevy::prelude::*;
use farhaul_core::{DigestApp, SimSet};

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct CareerPlugin;

impl Plugin for CareerPlugin {
    fn build(&self, app: &mut App) {
        let story = (dialogue::open, effects::apply, missions::advance, missions::point, dialogue::speak);
        app.init_resource::<dialogue::Talking>()
            .digest_resource::<dialogue::Talking>()
            .add_systems(Startup, (missions::begin, missions::point).chain())
            .add_systems(
                FixedUpdate,
                (dialogue::answer.in_set(SimSet::Dialogue), story.chain().in_set(SimSet::Career)),
            );
    }
}
