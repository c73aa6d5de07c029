//! Copies what the 3D camera drew into its image.
//!
//! Bevy would draw it there with a shader, which without a GPU is one more pass over every pixel.

use bevy::camera::{CameraOutputMode, NormalizedRenderTarget};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::TextureUsages;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Core3d, copy_out.after(Core3dSystems::PostProcess).before(upscaling));
    }
}

fn copy_out(
    view: ViewQuery<(&ViewTarget, &mut ExtractedCamera)>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let (target, mut camera) = view.into_inner();
    let Some(NormalizedRenderTarget::Image(image)) = &camera.target else { return };
    let Some(image) = images.get(&image.handle) else { return };
    let (from, to) = (target.main_texture(), &image.texture);
    // High draws in a wider format, and the sizes differ in the frame of a resize.
    if (from.format(), from.size()) == (to.format(), to.size()) && to.usage().contains(TextureUsages::COPY_DST) {
        context.command_encoder().copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
        // A camera that skips its output from the start is not drawn at all.
        camera.output_mode = CameraOutputMode::Skip;
    }
}
