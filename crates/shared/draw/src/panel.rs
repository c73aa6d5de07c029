//! The rounded box behind the HUD's words and a dialog's.
//!
//! Panels cover a seventh of the window. Without a GPU, Bevy's shader for any node costs several times what
//! panel.wgsl does.

use crate::shaders::install_shader;
use crate::{Palette, Screen, Tags, ViewSet};
use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a04");
const MATERIAL: Handle<PanelMaterial> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a05");
/// Pixels from the window's sides that are left to the status panel and to the radar.
pub(crate) const STATUS_ROOM: f32 = 296.0;
pub(crate) const RADAR_ROOM: f32 = 190.0;

pub(crate) fn plugin(app: &mut App) {
    install_shader(app, &SHADER, "panel");
    app.add_plugins(UiMaterialPlugin::<PanelMaterial>::default())
        .add_systems(Update, keep_labels_off.in_set(ViewSet::Begin))
        .add_systems(Update, tint.run_if(resource_changed::<Palette>).in_set(ViewSet::Show));
}

/// The root of a part of the HUD. It is hidden while a menu covers the game.
#[derive(Component, Default)]
pub struct HudPanel;

/// A UI node that would hide a label under it.
#[derive(Component)]
pub(crate) struct Opaque;

/// A rounded panel's components, with this layout. A border must be as wide on every side. Labels keep off it.
pub fn panel(node: Node) -> impl Bundle {
    (Node { border_radius: BorderRadius::all(px(9)), ..node }, MaterialNode(MATERIAL), Opaque)
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct PanelMaterial {
    #[uniform(0)]
    color: LinearRgba,
}

impl UiMaterial for PanelMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn tint(palette: Res<Palette>, mut materials: ResMut<Assets<PanelMaterial>>) -> Result {
    Ok(materials.insert(&MATERIAL, PanelMaterial { color: palette.panel })?)
}

fn keep_labels_off(
    panels: Query<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility), With<Opaque>>,
    screen: Res<Screen>,
    mut tags: ResMut<Tags>,
) {
    let shown = panels.iter().filter(|(.., visibility)| visibility.get());
    tags.panels = shown.map(|(node, transform, _)| screen.area_of(node, transform)).collect();
}
