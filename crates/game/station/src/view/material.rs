//! The station's light, and the two meshes that are sculpted afresh each frame.

use super::floor::Paving;
use super::{InteriorCamera, METRE};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use farhaul_draw::{HazePaint, Sculpt, SolidCamera, SolidMaterial, Stage, ViewSet};

/// Units round the line of sight to the player in which furniture is not drawn.
const PEEPHOLE: f32 = 24.0;
const SPECK: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::NEG_Z];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<StationPaint>()
        .init_resource::<Sculptor>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (light, show).in_set(ViewSet::Show));
}

#[derive(Resource)]
pub(super) struct StationPaint {
    pub plain: Handle<SolidMaterial>,
    /// It has a hole to see the player through.
    pub furniture: Handle<SolidMaterial>,
}

impl FromWorld for StationPaint {
    fn from_world(world: &mut World) -> Self {
        let furniture = world.add_asset(SolidMaterial::default().with_peephole(Vec3::ZERO, PEEPHOLE));
        Self { plain: world.add_asset(SolidMaterial::default()), furniture }
    }
}

/// This frame's moving things.
#[derive(Resource, Default)]
pub(super) struct Sculptor {
    pub solid: Sculpt,
    pub haze: Sculpt,
}

#[derive(Component)]
enum Sculpted {
    Solid,
    Haze,
    /// A speck of floor or of furniture, whose shader is another.
    Rehearsal,
}

fn spawn(mut commands: Commands, paint: Res<StationPaint>, haze: Res<HazePaint>, mut meshes: ResMut<Assets<Mesh>>) {
    let solid = |mesh, paint: &Handle<_>| {
        (Mesh3d(mesh), MeshMaterial3d::<SolidMaterial>(paint.clone()), NoFrustumCulling, Visibility::Hidden)
    };
    let mut speck = Sculpt::default();
    speck.face(&SPECK, LinearRgba::BLACK);
    commands.spawn((Sculpted::Solid, solid(meshes.reserve_handle(), &paint.plain)));
    commands.spawn((Sculpted::Haze, haze.bundle(meshes.reserve_handle())));
    commands.spawn((Sculpted::Rehearsal, solid(meshes.add(speck.take_mesh()), &paint.furniture)));
    commands.spawn((
        Sculpted::Rehearsal,
        solid(meshes.add(Paving::speck().into_mesh()), &paint.plain),
        NotShadowCaster,
    ));
}

fn light(camera: Res<InteriorCamera>, paint: Res<StationPaint>, mut materials: ResMut<Assets<SolidMaterial>>) {
    let Some(style) = camera.layout.as_ref().map(|layout| &layout.culture.architecture) else { return };
    let plain = SolidMaterial::new(style.sun, style.shade).with_tiles(&style.tiles);
    let furniture = plain.clone().with_peephole(camera.player.extend(METRE), PEEPHOLE);
    for (handle, wanted) in [(&paint.plain, plain), (&paint.furniture, furniture)] {
        if let Some(mut material) = materials.get_mut(handle).filter(|material| **material != wanted) {
            *material = wanted;
        }
    }
}

fn show(
    mut sculptor: ResMut<Sculptor>,
    mut shown: Query<(&Sculpted, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    camera: Res<SolidCamera>,
    stage: Res<Stage>,
) -> Result {
    let is_rehearsing = camera.is_rehearsing() && stage.place().is_none();
    for (sculpted, mesh, mut visibility) in &mut shown {
        let sculpt = match sculpted {
            Sculpted::Solid => &mut sculptor.solid,
            Sculpted::Haze => &mut sculptor.haze,
            Sculpted::Rehearsal => {
                visibility.set_if_neq(if is_rehearsing { Visibility::Visible } else { Visibility::Hidden });
                continue;
            }
        };
        if is_rehearsing {
            sculpt.face(&SPECK, LinearRgba::BLACK);
        }
        sculpt.show_as(mesh, &mut visibility, &mut meshes)?;
    }
    Ok(())
}
