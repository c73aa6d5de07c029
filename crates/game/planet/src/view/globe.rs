//! The ground and its props, as patches that are built on another thread and hidden beyond the horizon.

use super::materials::{Ground, Sculptor};
use super::patch::{PatchPlan, livery, stance};
use super::{GlobeCamera, Sight};
use crate::Landed;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use farhaul_content::Surface;
use farhaul_core::STEPS_PER_SECOND;
use farhaul_draw::{Stage, ViewSet};
use std::sync::{Arc, Weak};

/// Patches handed to the renderer in one frame, so that none stalls.
const PATCHES_A_FRAME: usize = 24;
/// Radians from a patch's middle to its furthest corner.
const PATCH_SPREAD: f32 = 0.33;
/// Metres.
const TALLEST_PROP: f32 = 5.0;
const TALLEST_LANDMARK: f32 = 9.0;
/// Seconds that a prop takes to fall, and the radians that it falls through.
const FALLING: f32 = 0.45;
const FLAT: f32 = 1.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Patches>().add_systems(Update, (build, fell, cull).chain().in_set(ViewSet::World));
}

#[derive(Resource, Default)]
struct Patches {
    /// The planet, and the planet with the player's works.
    on: Weak<Surface>,
    of: Weak<Surface>,
    /// Whether patches from before the latest of those are standing in.
    is_redoing: bool,
    building: Option<Task<Vec<(Patch, Mesh)>>>,
    built: Vec<(Patch, Mesh)>,
}

#[derive(Component)]
struct Patch {
    number: usize,
    plan: PatchPlan,
    /// Its props that were left out of its mesh.
    felled: Vec<usize>,
}

fn build(
    mut commands: Commands,
    patches: Query<(Entity, &Patch)>,
    sight: Option<Res<Sight>>,
    ground: Res<Ground>,
    mut globe: ResMut<Patches>,
    mut stage: ResMut<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let surfaces = sight.map(|sight| (sight.natural.clone(), sight.ground.clone()));
    let (on, of) = surfaces
        .as_ref()
        .map(|(natural, ground)| (Arc::downgrade(natural), Arc::downgrade(ground)))
        .unwrap_or_default();
    if !Weak::ptr_eq(&globe.of, &of) {
        let is_redoing = Weak::ptr_eq(&globe.on, &on) && !stage.waiting;
        patches.iter().filter(|_| !is_redoing).for_each(|(patch, _)| commands.entity(patch).despawn());
        let sculpt = |(natural, ground): (Arc<Surface>, Arc<Surface>)| async move { sculpt_patches(&ground, &natural) };
        let building = surfaces.map(|surfaces| AsyncComputeTaskPool::get().spawn(sculpt(surfaces)));
        *globe = Patches { on, of, is_redoing, building, built: Vec::new() };
    }
    if let Some(built) = globe.building.as_mut().and_then(check_ready) {
        (globe.building, globe.built) = (None, built);
    }
    let rest = globe.built.len().saturating_sub(PATCHES_A_FRAME);
    for (patch, mesh) in globe.built.drain(rest..) {
        patches
            .iter()
            .filter(|(_, old)| old.number == patch.number)
            .for_each(|(old, _)| commands.entity(old).try_despawn());
        commands.spawn((patch, Mesh3d(meshes.add(mesh)), MeshMaterial3d(ground.0.clone())));
    }
    stage.waiting = !globe.is_redoing && (globe.building.is_some() || !globe.built.is_empty());
}

/// A felled prop leaves its patch's mesh, and is drawn each frame instead.
fn fell(
    sight: If<Res<Sight>>,
    landed: If<Res<Landed>>,
    camera: Res<GlobeCamera>,
    mut patches: Query<(&mut Patch, &mut Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut sculptor: ResMut<Sculptor>,
) {
    for (mut patch, mut mesh) in &mut patches {
        let felled: Vec<_> =
            landed.felled.iter().map(|it| it.prop).filter(|prop| patch.plan.props.contains(prop)).collect();
        if patch.felled != felled {
            mesh.0 = meshes.add(patch.plan.sculpt(&sight.ground, &felled));
            patch.felled = felled;
        }
    }
    for (felled, prop) in landed.felled.iter().filter_map(|it| Some((it, sight.ground.props.get(it.prop)?))) {
        if camera.might_see(&sight.surface, prop.position, 1.0, 0.0) {
            let share = ((sight.seconds as f32 - felled.step as f32 / STEPS_PER_SECOND) / FALLING).clamp(0.0, 1.0);
            let fall = Quat::from_scaled_axis(prop.position.normalize().cross(felled.toward) * FLAT * share * share);
            let about_its_foot = Affine3A::from_rotation_translation(fall, prop.position - fall * prop.position);
            sculptor.solid.model(&prop.model, &livery(prop), about_its_foot * stance(prop));
        }
    }
}

fn cull(sight: If<Res<Sight>>, camera: Res<GlobeCamera>, mut patches: Query<(&Patch, &mut Visibility)>) {
    let tallest = if sight.surface.is_shaped() { TALLEST_LANDMARK } else { TALLEST_PROP };
    for (patch, mut visibility) in &mut patches {
        let seen = camera.might_see(&sight.surface, patch.plan.peak, tallest, PATCH_SPREAD / 2.0);
        visibility.set_if_neq(if seen { Visibility::Visible } else { Visibility::Hidden });
    }
}

fn sculpt_patches(surface: &Surface, natural: &Surface) -> Vec<(Patch, Mesh)> {
    let sculpted = |(number, plan): (usize, PatchPlan)| {
        let mesh = plan.sculpt(surface, &[]);
        (Patch { number, plan, felled: Vec::new() }, mesh)
    };
    PatchPlan::all(surface, natural).into_iter().enumerate().map(sculpted).collect()
}
