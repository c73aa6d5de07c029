//! The monitor that the window is on.

use crate::ViewSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryMonitor, PrimaryWindow};
use farhaul_core::DisplayRate;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(loosen).add_systems(Update, find_display_rate.in_set(ViewSet::Begin));
}

/// The monitor that a window was last seen on, which may have gone since.
#[derive(Component)]
pub(crate) struct SeenOn(Entity);

/// Bevy despawns a monitor that is unplugged or goes to sleep, and with it every window that is `OnMonitor`.
/// That would quit the game, so the tie is swapped for one that pulls nothing down.
fn loosen(tied: On<Insert, OnMonitor>, windows: Query<&OnMonitor>, mut commands: Commands) {
    if let Ok(&OnMonitor(monitor)) = windows.get(tied.entity) {
        commands.entity(tied.entity).try_insert(SeenOn(monitor)).try_remove::<OnMonitor>();
    }
}

#[derive(SystemParam)]
pub(crate) struct Monitors<'w, 's> {
    seen_on: Query<'w, 's, &'static SeenOn, With<PrimaryWindow>>,
    monitors: Query<'w, 's, (&'static Monitor, Has<PrimaryMonitor>)>,
}

impl Monitors<'_, '_> {
    /// Until the system says, it is taken to be the only one or the primary one. Wayland has no primary.
    pub fn of_window(&self) -> Option<&Monitor> {
        let seen_on = self.seen_on.iter().find_map(|seen_on| self.monitors.get(seen_on.0).ok());
        let likely =
            || self.monitors.single().ok().or_else(|| self.monitors.iter().find(|(_, is_primary)| *is_primary));
        seen_on.or_else(likely).map(|(monitor, _)| monitor)
    }
}

fn find_display_rate(monitors: Monitors, mut rate: ResMut<DisplayRate>) {
    let millihertz = monitors.of_window().and_then(|monitor| monitor.refresh_rate_millihertz);
    rate.set_if_neq(DisplayRate(millihertz.unwrap_or(0) as f32 / 1000.0));
}
