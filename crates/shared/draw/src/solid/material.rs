//! The material of all that is lit and opaque on level ground.

use super::preset_changed;
use crate::{ViewSet, linear};
use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use farhaul_content::{Rgb, Tiles};
use farhaul_core::{Catalog, Options};
use farhaul_math::nose;

const SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a07");

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<SolidMaterial>::default())
        .add_systems(Update, load_shader.run_if(preset_changed).in_set(ViewSet::Show));
}

/// One sun, and shade. Its mesh is in the scene's own coordinates, with z up. The fields are explained in solid.wgsl.
#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
pub struct SolidMaterial {
    #[uniform(0)]
    toward_sun: Vec4,
    #[uniform(0)]
    sun: Vec4,
    #[uniform(0)]
    shade: Vec4,
    #[uniform(0)]
    tiles: Vec4,
    #[uniform(0)]
    rows: Vec4,
    #[uniform(0)]
    player: Vec4,
}

impl Default for SolidMaterial {
    fn default() -> Self {
        Self::new(Rgb([255; 3]), Rgb([128; 3]))
    }
}

impl SolidMaterial {
    /// Toward the sun: high, to the left, and a little behind a viewer who looks along +y.
    pub const SUN: Vec3 = Vec3::new(-0.52, -0.3, 0.8);

    /// In a light of these colours.
    pub fn new(sun: Rgb, shade: Rgb) -> Self {
        let [sun, shade] = [sun, shade].map(|color| linear(color).to_vec4());
        let (toward_sun, [tiles, rows, player]) = (Self::SUN.normalize().extend(0.0), [Vec4::ONE, Vec4::X, Vec4::ZERO]);
        Self { toward_sun, sun, shade, tiles, rows, player }
    }

    /// The same, with the sun in another direction.
    pub fn with_sun(self, toward: Vec3) -> Self {
        Self { toward_sun: toward.normalize().extend(0.0), ..self }
    }

    /// The same, with a pattern for floors.
    pub fn with_tiles(self, tiles: &Tiles) -> Self {
        let rows = (nose(0.25 + tiles.turn), Vec2::ZERO).into();
        Self { tiles: (tiles.size, tiles.stagger, tiles.mottle).into(), rows, ..self }
    }

    /// The same, with a hole of this radius in whatever would hide a point.
    pub fn with_peephole(self, at: Vec3, radius: f32) -> Self {
        Self { player: at.extend(radius), ..self }
    }
}

impl Material for SolidMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// A shader that may discard is slower, so only a material with a peephole gets that one.
    fn alpha_mode(&self) -> AlphaMode {
        if self.player.w > 0.0 { AlphaMode::Mask(0.5) } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }
}

fn load_shader(catalog: Res<Catalog>, options: Res<Options>, mut shaders: ResMut<Assets<Shader>>) -> Result {
    let defines = if options.is_high() { "#define SHADOW_MAPS\n" } else { "" };
    let shader = Shader::from_wgsl([defines, catalog.shader("solid")].concat(), "shaders/solid.wgsl");
    Ok(shaders.insert(&SHADER, shader)?)
}
