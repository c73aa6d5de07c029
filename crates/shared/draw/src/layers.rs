//! One mesh for each layer of the picture, repainted every frame.

use crate::shaders::install_shader;
use crate::{Canvas, Palette, ViewSet};
use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

const SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a01");
/// Depth from one layer to the next.
const LAYER_SPACING: f32 = 10.0;

pub(crate) fn plugin(app: &mut App) {
    install_shader(app, &SHADER, "flat");
    app.add_plugins(Material2dPlugin::<FlatMaterial>::default())
        .init_resource::<Painter>()
        .init_resource::<FlatPaint>()
        .add_systems(Startup, spawn_layers)
        .add_systems(Update, (show, tint.run_if(resource_changed::<Palette>)).in_set(ViewSet::Show));
}

/// The layers of the picture, from back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Nebulae. It is opaque, which is cheaper over a whole window.
    Sky,
    /// Stars and distant glows.
    Stars,
    /// Places, and markings on a floor.
    Places,
    /// Trails and flames.
    Trails,
    /// Ships, rocks and people.
    Bodies,
    /// Shots and sparks.
    Effects,
    /// Fades and bars.
    Cover,
    /// Markers and the radar.
    Overlay,
    /// The map.
    Map,
    /// What lies behind a menu's words.
    Menu,
}

impl Layer {
    const ALL: [Self; 10] = [
        Self::Sky,
        Self::Stars,
        Self::Places,
        Self::Trails,
        Self::Bodies,
        Self::Effects,
        Self::Cover,
        Self::Overlay,
        Self::Map,
        Self::Menu,
    ];

    /// Its depth. A view's own entities go between layers, which are 10 apart.
    pub fn z(self) -> f32 {
        self as u8 as f32 * LAYER_SPACING
    }
}

/// This frame's canvases.
#[derive(Resource, Default)]
pub struct Painter([Canvas; Layer::ALL.len()]);

impl Painter {
    /// The canvas of one layer.
    pub fn on(&mut self, layer: Layer) -> &mut Canvas {
        &mut self.0[layer as usize]
    }

    /// Sets the width over which edges fade, in logical pixels.
    pub(crate) fn feather(&mut self, width: f32) {
        self.0.iter_mut().for_each(|canvas| canvas.pixel = width);
    }
}

/// Shows a mesh's vertex colours and nothing else.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct FlatMaterial {
    opaque: bool,
}

impl Material2d for FlatMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if self.opaque { AlphaMode2d::Opaque } else { AlphaMode2d::Blend }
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

/// Layers are drawn back to front, so the depth buffer would only cost time.
pub(crate) fn ignore_depth(descriptor: &mut RenderPipelineDescriptor) {
    if let Some(depth) = &mut descriptor.depth_stencil {
        depth.depth_write_enabled = Some(false);
        depth.depth_compare = Some(CompareFunction::Always);
    }
}

/// Shows a mesh that was painted once, such as a planet's disc, without repainting it every frame.
#[derive(Resource)]
pub struct FlatPaint(Handle<FlatMaterial>);

impl FromWorld for FlatPaint {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(FlatMaterial { opaque: false }))
    }
}

impl FlatPaint {
    /// The components for a mesh from [`Canvas::take_mesh`]. It starts hidden.
    pub fn bundle(&self, mesh: Handle<Mesh>) -> impl Bundle + use<> {
        (Mesh2d(mesh), MeshMaterial2d(self.0.clone()), NoFrustumCulling, Visibility::Hidden)
    }
}

fn spawn_layers(
    mut commands: Commands,
    paint: Res<FlatPaint>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    commands.spawn((Camera2d, IsDefaultUiCamera, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    // Bevy frees a buffer when the last mesh in it is replaced, and makes another. One that stays keeps it.
    let mut keeper = Canvas::default();
    keeper.rect(Vec2::ZERO, Vec2::ZERO, Color::NONE);
    commands.spawn(paint.bundle(meshes.add(keeper.take_mesh())));
    for layer in Layer::ALL {
        let mut entity =
            commands.spawn((layer, paint.bundle(meshes.reserve_handle()), Transform::from_xyz(0.0, 0.0, layer.z())));
        if layer == Layer::Sky {
            entity.insert(MeshMaterial2d(materials.add(FlatMaterial { opaque: true })));
        }
    }
}

fn tint(mut camera: Single<&mut Camera, With<IsDefaultUiCamera>>, palette: Res<Palette>) {
    camera.clear_color = Color::from(palette.space).into();
}

fn show(
    mut painter: ResMut<Painter>,
    mut layers: Query<(&Layer, &Mesh2d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (&layer, mesh, mut visibility) in &mut layers {
        let canvas = painter.on(layer);
        visibility.set_if_neq(if canvas.is_empty() { Visibility::Hidden } else { Visibility::Visible });
        if !canvas.is_empty() {
            meshes.insert(mesh.id(), canvas.take_mesh())?;
        }
    }
    Ok(())
}
