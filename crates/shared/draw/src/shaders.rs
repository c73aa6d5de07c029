//! The base game's shaders, which are content.

use bevy::prelude::*;
use farhaul_core::Catalog;

/// Puts one of the base game's shaders behind a UUID handle.
pub(crate) fn install_shader(app: &mut App, handle: &Handle<Shader>, name: &str) {
    let source = app.world().resource::<Catalog>().shader(name).to_owned();
    let shader = Shader::from_wgsl(source, format!("shaders/{name}.wgsl"));
    // Inserting fails only for a handle that is not a UUID.
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(handle, shader);
}
