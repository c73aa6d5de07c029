//! The plugin that every other one needs.

use crate::catalog::Catalog;
use crate::keymap::{Attention, Keymap};
use crate::options::Options;
use crate::schedule::{FollowSuns, GameStart, SimSet};
use crate::setup::Setup;
use crate::ship::Player;
use crate::snapshot::{BeganFrom, Snapshot};
use crate::{
    age, body, cargo, changes, changing_places, chart, clock, compat, conversation, cue, deadlines, delivery, docking,
    effects, fight, fleet, frontier, goal, intent, landmark, lanes, loadout, market_reports, mover, notice, order,
    owners, passage, progress, prompt, radio, rock, saved_cargo, saved_chart, saved_names, saved_ship, schedule, setup,
    ship, shop, snapshot, standing, state, storms, streams, surroundings, threats, tow, trader, untagged_places,
    wallet, whereabouts,
};
use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use farhaul_content::{Content, Scene, Settings};
use std::sync::Arc;

/// The base that every other Farhaul plugin needs. Add it first.
pub struct CorePlugin {
    content: Arc<Content>,
    settings: Settings,
    setup: Setup,
}

impl CorePlugin {
    /// Starts the named scene, with seed 0. The error says that there is no such scene, and suggests one.
    pub fn new(content: impl Into<Arc<Content>>, scene: &str) -> Result<Self, String> {
        let content = content.into();
        Ok(Self { setup: Setup::new(&content, scene)?, settings: content.settings.clone(), content })
    }

    /// Loads the base game with no mods, and starts the named scene.
    pub fn base_game(scene: &str) -> Result<Self> {
        Ok(Self::new(Content::load(&[])?, scene)?)
    }

    /// Sets the seed from which the world is generated.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Changes the scene before it starts. Saves keep only the scene's id, and not the change.
    pub fn with_scene(mut self, change: impl FnOnce(&mut Scene)) -> Self {
        change(Arc::make_mut(&mut self.setup.scene));
        self
    }

    /// Changes the settings from those in config/.
    pub fn with_settings(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }
}

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        let take_stock = (surroundings::survey::<1>, fleet::survey, changing_places::come_and_go);
        app.insert_resource(Catalog(self.content.clone()))
            .insert_resource(Options {
                settings: self.settings.clone(),
                software_renderer: true,
                system_languages: Vec::new(),
            })
            .insert_resource(Keymap::new(self.content.keys.clone()))
            .init_resource::<Attention>()
            .insert_resource(self.setup.clone())
            .add_plugins((schedule::plugin, clock::plugin, state::plugin, snapshot::plugin, setup::plugin))
            .add_plugins((intent::plugin, order::plugin, effects::plugin, whereabouts::plugin, docking::plugin))
            .add_plugins((body::plugin, rock::plugin, landmark::plugin, ship::plugin, trader::plugin, fight::plugin))
            .add_plugins((cargo::plugin, loadout::plugin, chart::plugin, goal::plugin, shop::plugin, changes::plugin))
            .add_plugins((
                notice::plugin,
                prompt::plugin,
                conversation::plugin,
                cue::plugin,
                compat::plugin,
                market_reports::plugin,
            ))
            .add_plugins((surroundings::plugin, deadlines::plugin, delivery::plugin))
            .add_plugins((
                frontier::plugin,
                storms::plugin,
                passage::plugin,
                tow::plugin,
                threats::plugin,
                mover::plugin,
            ))
            // These have sections in a save, which are put back in this order.
            .add_plugins((age::plugin, streams::plugin, saved_names::plugin, untagged_places::plugin))
            .add_plugins((
                wallet::plugin,
                saved_cargo::plugin,
                standing::plugin,
                changing_places::plugin,
                saved_chart::plugin,
            ))
            .add_plugins((
                saved_ship::plugin,
                radio::plugin,
                progress::plugin,
                owners::plugin,
                fleet::plugin,
                lanes::plugin,
            ))
            .add_plugins((crate::saved_holdings::plugin, crate::firm::plugin, crate::record::plugin))
            .add_systems(
                GameStart,
                (surroundings::survey::<0>, changing_places::come_and_go).chain().in_set(SimSet::Modes),
            )
            .add_systems(FixedUpdate, take_stock.chain().after(docking::Berthing).in_set(SimSet::Modes))
            .add_systems(GameStart, frontier::follow_the_suns.in_set(FollowSuns))
            .add_systems(FixedUpdate, frontier::follow_the_suns.in_set(FollowSuns))
            .add_systems(FirstScene, start_scene.run_if(not(any_with_component::<Player>)));
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_startup_after(PreStartup, FirstScene);
    }
}

/// Runs between `PreStartup` and `Startup`. Rapier starts up in the former, with systems that cannot be ordered.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FirstScene;

/// Unless a snapshot was restored before the app ran.
fn start_scene(world: &mut World) {
    let setup = world.resource::<Setup>().clone();
    world.insert_resource(BeganFrom(Snapshot::new_game(setup.scene_id.clone(), setup.seed, setup.difficulty.clone())));
    snapshot::begin(world, setup, Vec::new());
}
