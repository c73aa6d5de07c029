//! Draws into an image instead of a window, for a machine that has no desktop.

use bevy::app::{PluginGroupBuilder, ScheduleRunnerPlugin};
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::PrimaryWindow;
use bevy::winit::WinitPlugin;

/// Where frames go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Window,
    Offscreen,
}

impl Output {
    pub fn of_flag(offscreen: bool) -> Self {
        if offscreen { Self::Offscreen } else { Self::Window }
    }

    /// Bevy's plugins for it. Off screen the `Window` is never opened, and only gives the views their size.
    pub fn plugins(self) -> PluginGroupBuilder {
        match self {
            Self::Window => DefaultPlugins.build(),
            Self::Offscreen => DefaultPlugins.build().disable::<WinitPlugin>().add(plugin),
        }
    }
}

fn plugin(app: &mut App) {
    app.add_plugins(ScheduleRunnerPlugin::default()).add_systems(PostStartup, redirect);
    app.sub_app_mut(RenderApp).add_systems(Render, wait_for_frame.in_set(RenderSystems::Cleanup));
}

fn redirect(
    mut target: Single<&mut RenderTarget, With<Camera2d>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: ResMut<Assets<Image>>,
) {
    let UVec2 { x, y } = window.physical_size();
    let image = images.add(Image::new_target_texture(x, y, TextureFormat::Rgba8UnormSrgb, None));
    **target = RenderTarget::Image(image.into());
}

/// With no window to wait for, frames would queue up and seem to cost nothing.
fn wait_for_frame(device: Res<RenderDevice>) -> Result {
    device.poll(PollType::wait_indefinitely())?;
    Ok(())
}
