//! The 3D camera, its image, and what the graphics preset changes.

use super::{GlobeCamera, Sight};
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::image::ImageSampler;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::window::PrimaryWindow;
use farhaul_content::Graphics;
use farhaul_core::Options;
use farhaul_draw::{Layer, Orbit, Stage, ViewSet};

/// Metres. The sky is painted just inside it.
pub(super) const FAR: f32 = 4000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (show, aim_shadows).in_set(ViewSet::Show));
}

/// Whether the high preset is on. Whoever opens the window settles `Auto`; left unsettled, it is low.
pub(super) fn is_high(options: &Options) -> bool {
    options.graphics == Graphics::High
}

#[derive(Component)]
struct GlobeImage;

#[derive(Component)]
struct Lens3d;

fn spawn(mut commands: Commands, options: Res<Options>, mut images: ResMut<Assets<Image>>) {
    let mut image = Image::new_target_texture(16, 16, TextureFormat::Rgba8UnormSrgb, None);
    (image.sampler, image.data, image.copy_on_resize) = (ImageSampler::linear(), None, false);
    let image = images.add(image);
    commands.spawn((
        (Lens3d, Camera3d::default(), RenderTarget::Image(image.clone().into())),
        Camera { order: -1, is_active: false, clear_color: Color::BLACK.into(), ..default() },
        Projection::Perspective(PerspectiveProjection { fov: Orbit::FIELD_OF_VIEW, near: 0.5, far: FAR, ..default() }),
        (if is_high(&options) { Msaa::Sample4 } else { Msaa::Off }, Tonemapping::None, DebandDither::Disabled),
    ));
    commands.spawn((
        GlobeImage,
        Sprite::from_image(image),
        Transform::from_xyz(0.0, 0.0, Layer::Effects.z() + 5.0),
        Visibility::Hidden,
    ));
    if is_high(&options) {
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 32.0,
            maximum_distance: 110.0,
            ..default()
        };
        commands.spawn((DirectionalLight { shadow_maps_enabled: true, ..default() }, cascades.build()));
    }
}

fn show(
    camera: Single<(&mut Camera, &mut Transform), With<Lens3d>>,
    picture: Single<(&mut Sprite, &mut Visibility), With<GlobeImage>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (sight, view, stage, options): (Option<Res<Sight>>, Res<GlobeCamera>, Res<Stage>, Res<Options>),
    mut images: ResMut<Assets<Image>>,
) {
    let ((mut camera, mut transform), (mut sprite, mut visibility)) = (camera.into_inner(), picture.into_inner());
    (camera.is_active, *transform) = (sight.is_some(), view.transform);
    visibility.set_if_neq(if sight.is_some() && stage.globe() > 0.0 {
        Visibility::Visible
    } else {
        Visibility::Hidden
    });
    (sprite.custom_size, sprite.color) = (Some(window.size()), Color::WHITE.with_alpha(stage.globe()));
    let scale = if is_high(&options) { 1.0 } else { options.low_scale };
    let size = (window.physical_size().as_vec2() * scale).as_uvec2().max(UVec2::ONE);
    if let Some(mut image) = images.get_mut(&sprite.image).filter(|image| image.size() != size) {
        image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
    }
}

fn aim_shadows(sight: If<Res<Sight>>, mut light: Single<&mut Transform, With<DirectionalLight>>) {
    // The same lifted direction that planet.wgsl lights the ground from.
    let toward = sight.sun + sight.pose[0].normalize() * 0.9;
    light.look_to(-toward, toward.any_orthogonal_vector());
}
