//! The planet's materials, and the two meshes that are sculpted afresh each frame.
//!
//! Full PBR costs seven times as much without a GPU, so planet.wgsl has one sun and the rover's lamps.

use super::{GlobeCamera, Sight};
use crate::Landed;
use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use farhaul_content::WeatherKind;
use farhaul_core::{Catalog, Options};
use farhaul_draw::{HazePaint, Sculpt, SolidCamera, ViewSet, linear, preset_changed};
use farhaul_math::smoothstep;

const GROUND_SHADER: Handle<Shader> = uuid_handle!("7d0e4c5a-3b1f-4f6e-9a57-0c1d2e3f4a02");
/// How far the light is bent toward the local zenith, so that a low sun still lights the ground.
pub(super) const SUN_LIFT: f32 = 0.9;
/// The share of the sunlight that rain takes.
const OVERCAST: f32 = 0.55;
/// The altitudes, in planet radii, at which that lift and the haze begin on the way down, and are complete.
const LIFT_ALTITUDES: (f32, f32) = (2.0, 0.5);
const HAZE_ALTITUDES: (f32, f32) = (1.2, 0.3);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<GroundMaterial>::default())
        .init_resource::<Ground>()
        .init_resource::<Sculptor>()
        .add_systems(Startup, spawn)
        .add_systems(Update, rehearse.in_set(ViewSet::Overlay))
        .add_systems(Update, (show, load_shader.run_if(preset_changed)).in_set(ViewSet::Show));
}

fn load_shader(catalog: Res<Catalog>, options: Res<Options>, mut shaders: ResMut<Assets<Shader>>) -> Result {
    let defines = if options.is_high() { "#define SHADOW_MAPS\n" } else { "" };
    let shader = Shader::from_wgsl([defines, catalog.shader("planet")].concat(), "shaders/planet.wgsl");
    Ok(shaders.insert(&GROUND_SHADER, shader)?)
}

fn rehearse(camera: Res<SolidCamera>, mut sculptor: ResMut<Sculptor>) {
    if camera.is_rehearsing() {
        let Sculptor { solid, haze } = &mut *sculptor;
        [solid, haze].into_iter().for_each(|sculpt| sculpt.face(&[Vec3::X, Vec3::Y, Vec3::NEG_Z], LinearRgba::BLACK));
    }
}

/// Lit and opaque. The fields are explained in planet.wgsl.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct GroundMaterial {
    #[uniform(0)]
    sun: Vec4,
    #[uniform(0)]
    sun_color: Vec4,
    #[uniform(0)]
    sky_color: Vec4,
    #[uniform(0)]
    rover: Vec4,
    #[uniform(0)]
    beam: Vec4,
    #[uniform(0)]
    water: Vec4,
}

impl Material for GroundMaterial {
    fn vertex_shader() -> ShaderRef {
        GROUND_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        GROUND_SHADER.into()
    }

    fn enable_prepass() -> bool {
        false
    }
}

#[derive(Resource)]
pub(super) struct Ground(pub Handle<GroundMaterial>);

impl FromWorld for Ground {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(GroundMaterial::default()))
    }
}

/// This frame's moving things, in the planet's own coordinates.
#[derive(Resource, Default)]
pub(super) struct Sculptor {
    pub solid: Sculpt,
    pub haze: Sculpt,
}

#[derive(Component)]
enum Sculpted {
    Solid,
    Haze,
}

fn spawn(mut commands: Commands, ground: Res<Ground>, haze: Res<HazePaint>, meshes: Res<Assets<Mesh>>) {
    let empty = (Mesh3d(meshes.reserve_handle()), NoFrustumCulling, Visibility::Hidden);
    commands.spawn((Sculpted::Solid, empty, MeshMaterial3d(ground.0.clone())));
    commands.spawn((Sculpted::Haze, haze.bundle(meshes.reserve_handle())));
}

fn show(
    mut sculptor: ResMut<Sculptor>,
    mut shown: Query<(&Sculpted, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (sculpted, mesh, mut visibility) in &mut shown {
        let sculpt = match sculpted {
            Sculpted::Solid => &mut sculptor.solid,
            Sculpted::Haze => &mut sculptor.haze,
        };
        sculpt.show_as(mesh, &mut visibility, &mut meshes)?;
    }
    Ok(())
}

pub(super) fn light(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: Option<Res<Landed>>,
    ground: Res<Ground>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    let ([position, forward, _], sky) = (sight.pose, &sight.surface.kind.sky);
    let altitude = camera.transform.translation.length() / sight.surface.planet.radius - 1.0;
    let (tide, rain) = landed.map_or((0.0, 0.0), |landed| (landed.tide(), landed.spell(WeatherKind::Rain).min(1.0)));
    let freezes = sight.surface.country().freezes;
    if let Some(mut material) = materials.get_mut(&ground.0) {
        *material = GroundMaterial {
            sun: sight.sun.extend(SUN_LIFT * smoothstep(LIFT_ALTITUDES.0, LIFT_ALTITUDES.1, altitude)),
            sun_color: linear(sky.sun).to_vec4() * (1.0 - OVERCAST * rain),
            sky_color: linear(sky.horizon)
                .to_vec3()
                .extend(sky.haze * smoothstep(HAZE_ALTITUDES.0, HAZE_ALTITUDES.1, altitude)),
            rover: position.extend(sight.spec.wheelbase),
            beam: forward.extend(1.0 - sight.daylight(position.normalize())),
            water: Vec4::new(tide, f32::from(freezes), 0.0, 0.0),
        };
    }
}
