//! Applies the settings that belong to the window.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PresentMode, PrimaryWindow, WindowMode};
use farhaul_core::Options;
use farhaul_draw::Screen;
use std::time::{Duration, Instant};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<AskedSize>().add_systems(Last, (apply, keep_to_limit));
}

/// The size is asked for only when it changes, so that a window that was dragged to a size keeps it.
#[derive(Resource, Default)]
pub(crate) struct AskedSize(Vec2);

pub(crate) fn apply(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    options: Res<Options>,
    screen: Res<Screen>,
    mut asked: ResMut<AskedSize>,
) {
    // Windows obeys a request for a size even in full screen, so it waits until a frame after that ends.
    let size = screen.fit_window(options.window);
    if !options.fullscreen && window.mode == WindowMode::Windowed && std::mem::replace(&mut asked.0, size) != size {
        window.resolution.set(size.x, size.y);
    }
    let present_mode = if options.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    let mode = match options.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    if options.is_changed() {
        (window.present_mode, window.mode) = (present_mode, mode);
    }
}

fn keep_to_limit(options: Res<Options>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    let start = due.filter(|&due| due > now).unwrap_or(now);
    std::thread::sleep(start - now);
    *due = options.frame_limit.map(|limit| start + Duration::from_secs(1) / limit);
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_core::CorePlugin;

    #[test]
    fn a_size_that_is_chosen_in_full_screen_waits_until_it_ends() {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            WindowPlugin::default(),
            CorePlugin::base_game("open_space").unwrap(),
            plugin,
        ));
        app.init_resource::<Screen>();
        let mut size_with = |fullscreen| {
            let mut options = app.world_mut().resource_mut::<Options>();
            (options.fullscreen, options.window) = (fullscreen, Vec2::new(800.0, 600.0));
            app.update();
            app.world_mut().query::<&Window>().single(app.world()).unwrap().size().x
        };
        assert_eq!([true, true, false, false].map(&mut size_with), [1280.0, 1280.0, 1280.0, 800.0]);
    }
}
