//! A planet: its ground and its gravity.

use crate::shape::positive;
use crate::space::Space;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Mesh, PrimitiveTopology};
use bevy::prelude::*;
use farhaul_terrain::{Terrain, gravity_at};
use std::sync::Arc;

/// Radii above the surface at which drag begins to end any orbit.
const DRAG_ALTITUDE: f32 = 0.15;
/// The share of level speed lost in a second, for each radius above that.
const DRAG_PER_RADIUS: f32 = 3.0;

/// A tiny planet, in metres and seconds. Whatever is on it is its child, so the planet may be moved and turned.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[require(Transform, Space)]
pub struct Globe {
    /// m/s² at `radius`. It falls with the square of the distance from the centre.
    pub gravity: f32,
    radius: f32,
    #[reflect(ignore, clone)]
    terrain: Arc<Terrain>,
}

impl Default for Globe {
    /// A bare ball of 60 m.
    fn default() -> Self {
        Self::new(60.0, |_| 0.0)
    }
}

impl Globe {
    /// The gravity of a new planet, in m/s².
    const GRAVITY: f32 = 9.0;

    /// A planet whose ground is `height(direction)` metres above `radius`, for each unit direction.
    pub fn new(radius: f32, mut height: impl FnMut(Vec3) -> f32) -> Self {
        let terrain = Terrain::from_distances(radius, |direction| radius + height(direction));
        Self { gravity: Self::GRAVITY, radius, terrain: Arc::new(terrain) }
    }

    /// A planet with this ground. Its radius is that of the lowest.
    pub fn from_terrain(terrain: impl Into<Arc<Terrain>>) -> Self {
        let terrain = terrain.into();
        Self { gravity: Self::GRAVITY, radius: terrain.radius(), terrain }
    }

    /// The same with another gravity, in m/s².
    pub fn with_gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// Metres.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The ground, to measure.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The m/s above which something on the ground lifts off.
    pub fn orbital_speed(&self) -> f32 {
        (self.gravity * self.radius).sqrt()
    }

    /// The pull at a point, in m/s².
    pub fn gravity_at(&self, point: Vec3) -> Vec3 {
        gravity_at(point, self.radius, self.gravity)
    }

    /// Upright, `height` metres over the ground in some direction from the centre.
    pub fn above(&self, direction: Vec3, height: f32) -> Transform {
        let up = direction.normalize_or(Vec3::Y);
        Transform::from_translation(up * (self.terrain.radius_at(up) + height))
            .with_rotation(Quat::from_rotation_arc(Vec3::Y, up))
    }

    /// The very facets that things drive and land on, flat shaded.
    pub fn mesh(&self) -> Mesh {
        let corners: Vec<Vec3> = self.terrain.facets().iter().flat_map(|&facet| self.terrain.corners(facet)).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals()
    }

    /// The share of level speed that is lost in a second at a point. It is 0 near the ground.
    pub(crate) fn drag_at(&self, point: Vec3) -> f32 {
        let altitude = (point.length() - self.terrain.radius_at(point)) / self.radius;
        DRAG_PER_RADIUS * (altitude - DRAG_ALTITUDE).max(0.0)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        positive([("radius", self.radius), ("gravity", self.gravity)])?;
        let is_sound = self.terrain.radius() > 0.0 && self.terrain.vertices().iter().all(|vertex| vertex.is_finite());
        if is_sound { Ok(()) } else { Err("its heights must be finite, and stay above its centre".into()) }
    }
}
