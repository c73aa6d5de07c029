//! The ground's collider, built a patch at a time as bodies come near, so that a new planet stalls no frame.

use crate::layers::Layer;
use bevy::prelude::*;
use farhaul_terrain::Terrain;
use rapier3d::geometry::{ColliderBuilder, TriMeshFlags};
use rapier3d::pipeline::PhysicsWorld;

/// The terrain lists its facets by the faces of an icosahedron, so this many runs of them are compact.
const PATCHES: usize = 20;
pub(crate) const FRICTION: f32 = 0.8;

/// The patches that have no collider yet.
#[derive(Default)]
pub(crate) struct Unbuilt(Vec<Patch>);

struct Patch {
    facets: std::ops::Range<usize>,
    centre: Vec3,
    radius: f32,
}

impl Unbuilt {
    pub fn all_of(terrain: &Terrain) -> Self {
        let size = terrain.facets().len().div_ceil(PATCHES);
        let patches = terrain.facets().chunks(size).enumerate().map(|(index, facets)| {
            let corners = || facets.iter().flat_map(|&facet| terrain.corners(facet));
            let centre = corners().sum::<Vec3>() / corners().count() as f32;
            let radius = corners().map(|corner| corner.distance_squared(centre)).fold(0.0, f32::max).sqrt();
            Patch { facets: index * size..index * size + facets.len(), centre, radius }
        });
        Self(patches.collect())
    }

    /// Gives a collider to all the ground within `reach` metres of a point.
    pub fn build_near(&mut self, point: Vec3, reach: f32, terrain: &Terrain, world: &mut PhysicsWorld) {
        for patch in self.0.extract_if(.., |patch| patch.centre.distance(point) < patch.radius + reach) {
            let facets = &terrain.facets()[patch.facets];
            let corners = facets.iter().flat_map(|&facet| terrain.corners(facet)).collect();
            let triangles = (0..facets.len() as u32).map(|facet| [0, 1, 2].map(|corner| facet * 3 + corner)).collect();
            // Without the flag, a sliding box catches on the edges between facets.
            if let Ok(mesh) = ColliderBuilder::trimesh_with_flags(corners, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)
            {
                world.insert_collider(mesh.friction(FRICTION).collision_groups(Layer::Ground.groups()), None);
            }
        }
    }
}
