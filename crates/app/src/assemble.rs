//! The game's plugins, in groups.

use bevy::app::plugin_group;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::time::TimeUpdateStrategy;
use farhaul_core::CorePlugin;
use std::time::Duration;

plugin_group! {
    /// The whole simulation. It is the same with and without a window.
    pub struct SimulationPlugins {
        farhaul_physics:::PhysicsPlugin,
        farhaul_streaming:::StreamingPlugin,
        farhaul_station:::StationPlugin,
        farhaul_planet:::PlanetPlugin,
        farhaul_pilot:::PilotPlugin,
        farhaul_combat:::CombatPlugin,
        farhaul_voyage:::VoyagePlugin,
        farhaul_towing:::TowingPlugin,
        farhaul_settlement:::SettlementPlugin,
        farhaul_career:::CareerPlugin,
    }
}

plugin_group! {
    /// Everything that draws it.
    pub struct ViewPlugins {
        farhaul_draw:::DrawPlugin,
        farhaul_physics:::PhysicsViewPlugin,
        farhaul_streaming:::StreamingViewPlugin,
        farhaul_station:::StationViewPlugin,
        farhaul_planet:::PlanetViewPlugin,
        farhaul_combat:::CombatViewPlugin,
        farhaul_voyage:::VoyageViewPlugin,
        farhaul_towing:::TowingViewPlugin,
        farhaul_ui:::HudPlugin,
    }
}

/// The game with no window. Each `update` is a frame of `1 / fps` seconds, except that the first only starts it.
pub fn headless(core: CorePlugin, fps: f64) -> App {
    let mut app = unfinished(core, fps);
    finish(&mut app);
    app
}

/// The same, while it can still take plugins.
pub(crate) fn unfinished(core: CorePlugin, fps: f64) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, core, SimulationPlugins))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / fps)));
    app
}

pub(crate) fn finish(app: &mut App) {
    run_on_one_thread(app);
    app.finish();
    app.cleanup();
}

/// The game's systems are many and small, so handing them to threads costs more than it saves.
pub(crate) fn run_on_one_thread(app: &mut App) {
    let confine = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    confine(app.world_mut());
    // On macOS one of the renderer's systems must be handed to the main thread, which only Bevy's usual executor does.
    if let Some(renderer) = app.get_sub_app_mut(RenderApp).filter(|_| !cfg!(target_os = "macos")) {
        confine(renderer.world_mut());
    }
}
