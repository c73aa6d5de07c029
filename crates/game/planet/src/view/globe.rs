//! The ground and its props, as patches that are built on another thread and hidden beyond the horizon.

use super::materials::Ground;
use super::sculpt::{Sculpt, frame, shining};
use super::{GlobeCamera, Sight};
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use farhaul_content::{Form, Livery, Surface};
use farhaul_draw::{Stage, ViewSet, linear, shaded};
use farhaul_math::nose;
use farhaul_terrain::Spherical;
use std::sync::{Arc, Weak};

const PATCHES: usize = 72;
/// Patches handed to the renderer in one frame, so that none stalls.
const PATCHES_A_FRAME: usize = 24;
/// Radians from a patch's middle to its furthest corner.
const PATCH_SPREAD: f32 = 0.33;
/// Metres.
const TALLEST_PROP: f32 = 5.0;
/// Turns.
const GOLDEN_ANGLE: f32 = 0.381_966;
/// Metres: the size of a geyser's cone and of its glowing mouth, and how deep both stand in the ground.
const CONE: Vec3 = Vec3::new(4.4, 4.4, 0.75);
const VENT: Vec3 = Vec3::new(1.6, 1.6, 0.78);
const CONE_FOOTING: f32 = 0.4;
/// The share of its width that the cone has at the top, and of the dust's brightness.
const CONE_TAPER: f32 = 0.5;
const CONE_SHADE: f32 = 0.75;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Patches>().add_systems(Update, (build, cull).chain().in_set(ViewSet::World));
}

#[derive(Resource, Default)]
struct Patches {
    of: Weak<Surface>,
    building: Option<Task<Vec<(Patch, Mesh)>>>,
    built: Vec<(Patch, Mesh)>,
}

/// Its highest point, moved over its middle.
#[derive(Component)]
struct Patch(Vec3);

fn build(
    mut commands: Commands,
    patches: Query<Entity, With<Patch>>,
    sight: Option<Res<Sight>>,
    ground: Res<Ground>,
    mut globe: ResMut<Patches>,
    mut stage: ResMut<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let surface = sight.map(|sight| sight.ground.clone());
    let wanted = surface.as_ref().map(Arc::downgrade).unwrap_or_default();
    if !Weak::ptr_eq(&globe.of, &wanted) {
        patches.iter().for_each(|patch| commands.entity(patch).despawn());
        let building =
            surface.map(|surface| AsyncComputeTaskPool::get().spawn(async move { sculpt_patches(&surface) }));
        *globe = Patches { of: wanted, building, built: Vec::new() };
    }
    if let Some(built) = globe.building.as_mut().and_then(check_ready) {
        (globe.building, globe.built) = (None, built);
    }
    let rest = globe.built.len().saturating_sub(PATCHES_A_FRAME);
    for (patch, mesh) in globe.built.drain(rest..) {
        commands.spawn((patch, Mesh3d(meshes.add(mesh)), MeshMaterial3d(ground.0.clone())));
    }
    stage.waiting = globe.building.is_some() || !globe.built.is_empty();
}

fn cull(sight: If<Res<Sight>>, camera: Res<GlobeCamera>, mut patches: Query<(&Patch, &mut Visibility)>) {
    for (patch, mut visibility) in &mut patches {
        let seen = camera.might_see(&sight.surface, patch.0, TALLEST_PROP, PATCH_SPREAD / 2.0);
        visibility.set_if_neq(if seen { Visibility::Visible } else { Visibility::Hidden });
    }
}

fn sculpt_patches(surface: &Surface) -> Vec<(Patch, Mesh)> {
    // A Fibonacci spiral spreads the patches' middles evenly.
    let middles: [Vec3; PATCHES] = std::array::from_fn(|index| {
        let z = 1.0 - 2.0 * (index as f32 + 0.5) / PATCHES as f32;
        (nose(index as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt()).extend(z)
    });
    let patch_at = |point: Vec3| {
        (0..PATCHES).max_by(|&a, &b| middles[a].dot(point).total_cmp(&middles[b].dot(point))).unwrap_or(0)
    };
    let mut patches: [(f32, Sculpt); PATCHES] = std::array::from_fn(|_| default());
    for &facet in surface.terrain.facets() {
        let (corners, (color, speckle)) = (surface.terrain.corners(facet), surface.color_of(facet));
        let (highest, sculpt) = &mut patches[patch_at(corners[0] + corners[1] + corners[2])];
        let color = shaded(linear(color), speckle);
        sculpt.face(&corners, if surface.is_molten(facet) { shining(shaded(color, speckle * speckle)) } else { color });
        *highest = highest.max(corners[0].length());
    }
    for prop in &surface.props {
        let (forward, mut livery) = (Spherical::from_cartesian(prop.position).along(prop.heading), Livery::default());
        livery.main = prop.color;
        let standing = frame(prop.position, forward, prop.position) * Affine3A::from_scale(Vec3::splat(prop.scale));
        patches[patch_at(prop.position)].1.model(&prop.model, &livery, standing);
    }
    for &mouth in &surface.geysers {
        let cone = frame(mouth - mouth.normalize() * CONE_FOOTING, Vec3::Z, mouth);
        let (sculpt, dust) = (&mut patches[patch_at(mouth)].1, linear(surface.kind.dust));
        sculpt.form(Form::Column(7), CONE_TAPER, cone * Affine3A::from_scale(CONE), shaded(dust, CONE_SHADE));
        sculpt.form(Form::Column(7), 1.0, cone * Affine3A::from_scale(VENT), shining(linear(surface.kind.sky.horizon)));
    }
    let patches = patches.into_iter().zip(middles).filter(|((_, sculpt), _)| !sculpt.is_empty());
    patches.map(|((highest, mut sculpt), middle)| (Patch(middle * highest), sculpt.take_mesh())).collect()
}
