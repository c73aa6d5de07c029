//! The game in a window.

use crate::assemble::run_on_one_thread;
use crate::offscreen::Output;
use crate::report::report;
use crate::{SimulationPlugins, ViewPlugins, graphics};
use bevy::app::PluginGroupBuilder;
use bevy::audio::AudioPlugin;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::PrimaryWindow;
use farhaul_audio::SoundPlugin;
use farhaul_core::{Clock, CorePlugin, Options};
use std::io::Write;
use std::panic;
use std::path::PathBuf;

const NO_DISPLAY: &str =
    "there is no display to open a window on. Run the game from a desktop, or use `farhaul simulate`";

/// The game in a window, without a keyboard. The error says plainly if there is no display or adapter.
pub fn windowed(core: CorePlugin) -> Result<App, String> {
    find_display()?;
    open(core, DefaultPlugins.build())
}

/// The same for the game alone, which opens its own sound device. Bevy's would fill the log if it were unplugged.
pub(crate) fn game_window(core: CorePlugin, output: Output) -> Result<App, String> {
    crate::signals::install();
    if output == Output::Window {
        find_display()?;
    }
    open(core, output.plugins().disable::<AudioPlugin>())
}

fn find_display() -> Result<(), &'static str> {
    let desktop = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].map(std::env::var_os);
    let is_missing = cfg!(target_os = "linux") && desktop.iter().flatten().all(|name| name.is_empty());
    if is_missing { Err(NO_DISPLAY) } else { Ok(()) }
}

fn open(core: CorePlugin, plugins: PluginGroupBuilder) -> Result<App, String> {
    let (backends, adapter) = graphics::choose()?;
    let is_software = adapter == wgpu::DeviceType::Cpu;
    let mut app = App::new();
    let log = LogPlugin { filter: "warn,farhaul=info,bevy_render::renderer=error,wgpu=error".into(), ..default() };
    let render_creation = WgpuSettings { backends: Some(backends), ..default() }.into();
    let plugins = plugins.set(log).set(RenderPlugin { render_creation, ..default() });
    catch_missing_display(|| {
        app.add_plugins(plugins);
    })?;

    app.add_plugins(core).world_mut().resource_mut::<Options>().software_renderer = is_software;
    app.add_plugins((SimulationPlugins, ViewPlugins));
    app.add_plugins((SoundPlugin, crate::icon::plugin, crate::display::plugin, graphics::plugin));
    // Before the window opens, so that it opens as it should be.
    app.world_mut().run_system_cached(crate::display::apply).map_err(|error| error.to_string())?;
    for mut window in app.world_mut().query_filtered::<&mut Window, With<PrimaryWindow>>().iter_mut(app.world_mut()) {
        window.title = "Farhaul".into();
        // Linux desktops match the window to farhaul.desktop, and so to its icon, by this name.
        window.name = Some("farhaul".into());
    }
    run_on_one_thread(&mut app);
    Ok(app)
}

/// Bevy panics if the display does not answer, and allows only one try, so the panic is the only sign.
fn catch_missing_display(connect: impl FnOnce()) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(connect));
    panic::set_hook(usual_hook);
    outcome.map_err(|cause| match cause.downcast_ref::<String>() {
        Some(cause) if cause.contains("event loop") => NO_DISPLAY.into(),
        cause => format!("the window could not be opened: {}", cause.map_or("no cause was given", String::as_str)),
    })
}

/// Stops after some steps, saves a picture if asked, prints the state and quits.
pub(crate) struct Finale {
    pub steps: u64,
    pub screenshot: Option<PathBuf>,
}

impl Plugin for Finale {
    fn build(&self, app: &mut App) {
        /// Frames for zooms to end and shaders to compile before the picture is taken.
        const SETTLING: u32 = 45;
        app.world_mut().resource_mut::<Clock>().limit = Some(self.steps);
        let path = self.screenshot.clone();
        let finish = move |world: &mut World, mut frames: Local<u32>| {
            *frames += u32::from(world.resource::<Clock>().finished());
            if *frames != SETTLING {
                return;
            }
            // A closed pipe is no reason to fail.
            let _ = writeln!(std::io::stdout(), "{}", report(world));
            let target = world.query_filtered::<&RenderTarget, With<Camera2d>>().single(world).ok().cloned();
            match path.clone().zip(target) {
                Some((path, target)) => _ = world.spawn(Screenshot(target)).observe(save_and_quit(path)),
                None => _ = world.write_message(AppExit::Success),
            }
        };
        app.add_systems(Last, finish);
    }
}

fn save_and_quit(path: PathBuf) -> impl Fn(On<ScreenshotCaptured>, MessageWriter<AppExit>) {
    move |shot, mut exit| {
        let picture = shot.image.clone().try_into_dynamic().map_err(|error| error.to_string());
        let saved = picture.and_then(|picture| picture.to_rgb8().save(&path).map_err(|error| error.to_string()));
        exit.write(
            saved
                .inspect_err(|cause| error!("{} could not be saved: {cause}", path.display()))
                .map_or(AppExit::error(), |()| AppExit::Success),
        );
    }
}
