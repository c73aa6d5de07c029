//! The 3D camera, its image, and what the graphics preset changes.
//!
//! It draws into an image, which the 2D camera shows under the HUD. That lets a globe fade in over its disc, and lets
//! Low and Auto draw at a reduced scale.

use super::resolution::Resolution;
use crate::layers::ignore_depth;
use crate::shaders::install_shader;
use crate::{Layer, ViewSet};
use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::diagnostic::FrameCount;
use bevy::image::ImageSampler;
use bevy::light::CascadeShadowConfig;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::post_process::bloom::{Bloom, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy::window::PrimaryWindow;
use farhaul_content::Graphics;
use farhaul_core::Options;

const SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a06");
const REHEARSAL_FRAMES: u32 = 30;
/// The picture lies this far in front of its layer, which is halfway to the next.
const PICTURE_DEPTH: f32 = 5.0;
/// A shadow's depth bias, as a share of the distance to which there are shadows.
const SHADOW_BIAS: f32 = 0.0002;
/// Only what is brighter than white blooms.
const BLOOM: Bloom = Bloom {
    intensity: 0.3,
    prefilter: BloomPrefilter { threshold: 1.1, threshold_softness: 0.1 },
    ..Bloom::OLD_SCHOOL
};

pub(super) fn plugin(app: &mut App) {
    install_shader(app, &SHADER, "picture");
    app.add_plugins(Material2dPlugin::<PictureMaterial>::default())
        .init_resource::<SolidCamera>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (follow_preset.run_if(preset_changed), aim, show).chain().in_set(ViewSet::Show));
}

/// A run condition that is true at first, and whenever the graphics preset has changed.
pub fn preset_changed(options: Res<Options>, mut was_high: Local<Option<bool>>) -> bool {
    was_high.replace(options.is_high()) != Some(options.is_high())
}

/// The one 3D camera. It is off in any frame in which no view asks for a [`Shot`].
#[derive(Resource, Default)]
pub struct SolidCamera {
    shot: Option<Shot>,
    is_rehearsing: bool,
}

impl SolidCamera {
    /// Draws this frame's 3D meshes from here.
    pub fn take(&mut self, shot: Shot) {
        self.shot = Some(shot);
    }

    /// Whether it is drawing unseen. A shader is compiled when it is first used, which would stall the first docking or
    /// landing, so in the game's first frames each view shows it a speck.
    pub fn is_rehearsing(&self) -> bool {
        self.is_rehearsing
    }
}

/// How a 3D scene is seen. Lengths are in the scene's own unit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Where from.
    pub eye: Transform,
    /// Radians, from top to bottom.
    pub field_of_view: f32,
    /// The nearest and the furthest that is drawn.
    pub range: (f32, f32),
    /// Toward the light that casts shadows on the high preset.
    pub sun: Vec3,
    /// The distances from the eye at which shadows begin, grow coarser and end.
    pub shadows: [f32; 3],
    /// What is seen where there is nothing.
    pub background: LinearRgba,
    /// The layer that the picture lies over.
    pub layer: Layer,
    /// How opaque the picture is.
    pub opacity: f32,
    /// Whether it sees only the meshes that are [`Shot::APART`], and lies over every flat one up to its layer.
    pub is_apart: bool,
}

impl Shot {
    /// For meshes that are not of the place that the player is in.
    pub const APART: RenderLayers = RenderLayers::layer(1);

    /// An opaque one over the stars, for a scene in metres.
    pub fn new(eye: Transform, field_of_view: f32, sun: Vec3) -> Self {
        let (range, shadows) = ((0.5, 4000.0), [0.1, 32.0, 110.0]);
        Self {
            eye,
            field_of_view,
            range,
            sun,
            shadows,
            background: LinearRgba::BLACK,
            layer: Layer::Stars,
            opacity: 1.0,
            is_apart: false,
        }
    }
}

/// Shows the image. Blending a whole window is slow without a GPU, so it is done only while fading.
#[derive(Component, Clone, Copy, PartialEq)]
enum Picture {
    Fading,
    Opaque,
}

/// The image holds the square roots of its colours. That is as fine as sRGB in the dark, and without a GPU it is
/// far cheaper to write and to stretch.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct PictureMaterial {
    #[texture(0)]
    #[sampler(1)]
    image: Handle<Image>,
    /// xy is one over the window's size in its own pixels, and w is the opacity.
    #[uniform(2)]
    spread: Vec4,
    alpha_mode: AlphaMode2d,
}

impl Material2d for PictureMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        self.alpha_mode
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        ignore_depth(descriptor);
        Ok(())
    }
}

#[derive(Component)]
struct Lens3d;

#[derive(Component)]
struct Sun;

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
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled, RenderLayers::default()),
    ));
    let quad = meshes.add(Rectangle::default());
    for (picture, alpha_mode) in [(Picture::Fading, AlphaMode2d::Blend), (Picture::Opaque, AlphaMode2d::Opaque)] {
        let material = materials.add(PictureMaterial { image: image.clone(), spread: Vec4::ONE, alpha_mode });
        commands.spawn((picture, Mesh2d(quad.clone()), MeshMaterial2d(material), Visibility::Hidden));
    }
    // There are no point lights to sort into clusters.
    clusters.into_iter().for_each(|mut clusters| clusters.gpu_clustering = None);
}

fn follow_preset(
    mut commands: Commands,
    camera: Single<Entity, With<Lens3d>>,
    suns: Query<Entity, With<Sun>>,
    options: Res<Options>,
) {
    suns.iter().for_each(|sun| commands.entity(sun).despawn());
    if options.is_high() {
        commands.entity(*camera).insert((Msaa::Sample4, BLOOM));
        commands.spawn((Sun, DirectionalLight { shadow_maps_enabled: true, ..default() }, RenderLayers::default()));
    } else {
        commands.entity(*camera).insert(Msaa::Off).remove::<(Bloom, Hdr)>();
    }
}

fn aim(
    camera: Single<(&mut Transform, &mut Projection, &mut Camera), With<Lens3d>>,
    mut suns: Query<(&mut Transform, &mut DirectionalLight, &mut CascadeShadowConfig), (With<Sun>, Without<Lens3d>)>,
    mut seen: Query<&mut RenderLayers, Or<(With<Lens3d>, With<Sun>)>>,
    solid: Res<SolidCamera>,
) {
    let (Some(shot), (mut transform, mut projection, mut camera)) = (solid.shot, camera.into_inner()) else { return };
    *transform = shot.eye;
    camera.clear_color = Color::from(LinearRgba::from_vec3(shot.background.to_vec3().map(f32::sqrt))).into();
    seen.iter_mut().for_each(|mut seen| _ = seen.set_if_neq(if shot.is_apart { Shot::APART } else { default() }));
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, (lens.near, lens.far)) = (shot.field_of_view, shot.range);
    }
    for (mut transform, mut light, mut cascades) in &mut suns {
        transform.look_to(-shot.sun, shot.sun.any_orthogonal_vector());
        (cascades.minimum_distance, cascades.bounds) = (shot.shadows[0], shot.shadows[1..].into());
        light.shadow_depth_bias = shot.shadows[2] * SHADOW_BIAS;
    }
}

fn show(
    camera: Single<(&mut Camera, &RenderTarget), With<Lens3d>>,
    mut pictures: Query<(&Picture, &MeshMaterial2d<PictureMaterial>, &mut Transform, &mut Visibility)>,
    window: Single<&Window, With<PrimaryWindow>>,
    options: Res<Options>,
    frames: Res<FrameCount>,
    time: Res<Time<Real>>,
    mut resolution: Local<Resolution>,
    mut solid: ResMut<SolidCamera>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
) {
    let ((mut camera, target), shot) = (camera.into_inner(), solid.shot.take());
    solid.is_rehearsing = shot.is_none() && frames.0 < REHEARSAL_FRAMES;
    camera.is_active = shot.is_some() || solid.is_rehearsing;
    let preset = window.physical_size().as_vec2() * if options.is_high() { 1.0 } else { options.low_scale };
    if options.graphics != Graphics::Auto {
        *resolution = default();
    } else if shot.is_some() {
        resolution.note_frame(time.delta_secs(), preset.y);
    }
    let size = (preset * resolution.scale()).as_uvec2().max(UVec2::ONE);
    let stale = target.as_image().and_then(|image| images.get_mut(image)).filter(|image| image.size() != size);
    let resized =
        stale.map(|mut image| image.resize(Extent3d { width: size.x, height: size.y, ..default() })).is_some();

    let (opacity, layer) = shot.map_or((0.0, Layer::Stars), |shot| (shot.opacity, shot.layer));
    for (&picture, material, mut transform, mut visibility) in &mut pictures {
        // Whatever is flat is drawn after what is opaque.
        let is_opaque = opacity == 1.0 && shot.is_some_and(|shot| !shot.is_apart);
        let shown = opacity > 0.0 && is_opaque == (picture == Picture::Opaque);
        visibility.set_if_neq(if shown || solid.is_rehearsing { Visibility::Visible } else { Visibility::Hidden });
        transform.translation.z = layer.z() + PICTURE_DEPTH;
        transform.scale = if shown { window.size().extend(1.0) } else { Vec3::splat(0.01) };
        let spread = window.physical_size().as_vec2().recip().extend(0.0).extend(if is_opaque { 1.0 } else { opacity });
        // Touching a material also makes it pick up the resized image.
        if let Some(mut material) = materials.get_mut(material).filter(|it| resized || shown && it.spread != spread) {
            material.spread = spread;
        }
    }
}
