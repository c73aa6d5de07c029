//! Applies the settings that belong to the window.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PresentMode, PrimaryWindow, WindowMode};
use farhaul_core::Options;
use std::time::{Duration, Instant};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, (apply.run_if(resource_changed::<Options>), keep_to_limit));
}

/// The size is set only when its setting changes, so that a window that was dragged to a size keeps it.
pub(crate) fn apply(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    options: Res<Options>,
    mut size: Local<Vec2>,
) {
    if std::mem::replace(&mut *size, options.window) != options.window {
        window.resolution.set(size.x, size.y);
    }
    window.present_mode = if options.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    window.mode = if options.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

fn keep_to_limit(options: Res<Options>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    let start = due.filter(|&due| due > now).unwrap_or(now);
    std::thread::sleep(start - now);
    *due = options.frame_limit.map(|limit| start + Duration::from_secs(1) / limit);
}
