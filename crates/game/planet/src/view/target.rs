//! The 3D camera, its image, and what the graphics preset changes.

use super::materials::{PictureMaterial, SUN_LIFT, Sculptor, preset_changed};
use super::{GlobeCamera, Sight};
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::diagnostic::FrameCount;
use bevy::image::ImageSampler;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::sprite_render::AlphaMode2d;
use bevy::window::PrimaryWindow;

use farhaul_core::Options;
use farhaul_draw::{Layer, Orbit, Stage, ViewSet};

/// Metres. The sky is painted just inside it.
pub(super) const FAR: f32 = 4000.0;
const REHEARSAL_FRAMES: u32 = 30;
/// Between the effects and the cover.
const PICTURE_DEPTH: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (
            rehearse.in_set(ViewSet::Overlay),
            (follow_preset.run_if(preset_changed), show, aim_shadows).chain().in_set(ViewSet::Show),
        ),
    );
}

/// Shows the image. Blending a whole window is slow without a GPU, so it is done only while fading.
#[derive(Component, Clone, Copy, PartialEq)]
enum Picture {
    Fading,
    Opaque,
}

#[derive(Component)]
struct Lens3d;

fn spawn(
    mut commands: Commands,
    clusters: Option<ResMut<GlobalClusterSettings>>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
) {
    let mut image = Image::new_target_texture(16, 16, TextureFormat::Rgba8Unorm, None);
    (image.sampler, image.data, image.copy_on_resize) = (ImageSampler::linear(), None, false);
    let image = images.add(image);
    commands.spawn((
        (Lens3d, Camera3d::default(), ClusterConfig::Single, RenderTarget::Image(image.clone().into())),
        Camera { order: -1, is_active: false, clear_color: Color::BLACK.into(), ..default() },
        Projection::Perspective(PerspectiveProjection { fov: Orbit::FIELD_OF_VIEW, near: 0.5, far: FAR, ..default() }),
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
    ));
    let quad = meshes.add(Rectangle::default());
    for (picture, alpha_mode) in [(Picture::Fading, AlphaMode2d::Blend), (Picture::Opaque, AlphaMode2d::Opaque)] {
        let material = materials.add(PictureMaterial { image: image.clone(), tint: LinearRgba::WHITE, alpha_mode });
        let place = Transform::from_xyz(0.0, 0.0, Layer::Effects.z() + PICTURE_DEPTH);
        commands.spawn((picture, Mesh2d(quad.clone()), MeshMaterial2d(material), place, Visibility::Hidden));
    }
    // There are no point lights to sort into clusters.
    clusters.into_iter().for_each(|mut clusters| clusters.gpu_clustering = None);
}

fn follow_preset(
    mut commands: Commands,
    mut msaa: Single<&mut Msaa, With<Lens3d>>,
    suns: Query<Entity, With<DirectionalLight>>,
    options: Res<Options>,
) {
    **msaa = if options.is_high() { Msaa::Sample4 } else { Msaa::Off };
    suns.iter().for_each(|sun| commands.entity(sun).despawn());
    if options.is_high() {
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 32.0,
            maximum_distance: 110.0,
            ..default()
        };
        commands.spawn((DirectionalLight { shadow_maps_enabled: true, ..default() }, cascades.build()));
    }
}

/// A shader is compiled when it is first used, which would stall the first landing. So the game's first
/// frames draw a speck with each.
fn rehearse(frames: Res<FrameCount>, mut sculptor: ResMut<Sculptor>) {
    if frames.0 < REHEARSAL_FRAMES {
        let Sculptor { solid, haze } = &mut *sculptor;
        [solid, haze].into_iter().for_each(|sculpt| sculpt.face(&[Vec3::X, Vec3::Y, Vec3::NEG_Z], LinearRgba::BLACK));
    }
}

fn show(
    camera: Single<(&mut Camera, &mut Transform, &RenderTarget), With<Lens3d>>,
    mut pictures: Query<(&Picture, &MeshMaterial2d<PictureMaterial>, &mut Transform, &mut Visibility), Without<Lens3d>>,
    window: Single<&Window, With<PrimaryWindow>>,
    sight: Option<Res<Sight>>,
    view: Res<GlobeCamera>,
    stage: Res<Stage>,
    options: Res<Options>,
    frames: Res<FrameCount>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
) {
    let (mut camera, mut transform, target) = camera.into_inner();
    let rehearsing = sight.is_none() && frames.0 < REHEARSAL_FRAMES;
    (camera.is_active, *transform) = (sight.is_some() || rehearsing, view.transform);
    let scale = if options.is_high() { 1.0 } else { options.low_scale };
    let size = (window.physical_size().as_vec2() * scale).as_uvec2().max(UVec2::ONE);
    let stale = target.as_image().and_then(|image| images.get_mut(image)).filter(|image| image.size() != size);
    let resized =
        stale.map(|mut image| image.resize(Extent3d { width: size.x, height: size.y, ..default() })).is_some();

    let opacity = if sight.is_some() { stage.globe() } else { 0.0 };
    for (&picture, material, mut transform, mut visibility) in &mut pictures {
        let shown = opacity > 0.0 && (opacity == 1.0) == (picture == Picture::Opaque);
        visibility.set_if_neq(if shown || rehearsing { Visibility::Visible } else { Visibility::Hidden });
        transform.scale = if shown { window.size().extend(1.0) } else { Vec3::splat(0.01) };
        // Touching a material also makes it pick up the resized image.
        if let Some(mut material) =
            materials.get_mut(material).filter(|_| resized || picture == Picture::Fading && shown)
        {
            material.tint.alpha = opacity;
        }
    }
}

fn aim_shadows(sight: If<Res<Sight>>, mut light: Single<&mut Transform, With<DirectionalLight>>) {
    // The same lifted direction that planet.wgsl lights the ground from.
    let toward = sight.sun + sight.pose[0].normalize() * SUN_LIFT;
    light.look_to(-toward, toward.any_orthogonal_vector());
}
