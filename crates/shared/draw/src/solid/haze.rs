//! The material of all that is unlit and see-through in 3D.

use crate::shaders::install_shader;
use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a03");

pub(super) fn plugin(app: &mut App) {
    install_shader(app, &SHADER, "haze");
    app.add_plugins(MaterialPlugin::<HazeMaterial>::default()).init_resource::<HazePaint>();
}

/// Shows a [`Sculpt`](super::Sculpt) as a sky, dust, shadows or glows. Its triangles are drawn in order.
#[derive(Resource)]
pub struct HazePaint(Handle<HazeMaterial>);

impl FromWorld for HazePaint {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(HazeMaterial {}))
    }
}

impl HazePaint {
    /// The components for a mesh. It starts hidden.
    pub fn bundle(&self, mesh: Handle<Mesh>) -> impl Bundle + use<> {
        (Mesh3d(mesh), MeshMaterial3d(self.0.clone()), NoFrustumCulling, Visibility::Hidden)
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct HazeMaterial {}

impl Material for HazeMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}
