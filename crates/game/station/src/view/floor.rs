//! Floors, each with its pool of light. solid.wgsl draws their tiles.

use super::BODY_RADIUS;
use super::walls::THICKNESS;
use crate::layout::Layout;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use farhaul_draw::{linear, shaded};
use farhaul_nav::{Area, Polygon};

/// Units that a room's floor reaches under its walls, which cut the corners of a round room.
const UNDER_WALLS: f32 = 4.0;
/// The brightness of a floor by its walls, and in the middle of its pool.
const DIM: f32 = 0.86;
const BRIGHT: f32 = 1.08;
/// How much of the room's light its pool takes on, and the pool's reach in halves of the room.
const POOL_TINT: f32 = 0.3;
const POOL_REACH: f32 = 1.25;

/// Level triangles, each with two colours.
#[derive(Default)]
pub(super) struct Paving {
    positions: Vec<Vec3>,
    pools: Vec<Vec2>,
    pooled: Vec<Vec4>,
    colors: Vec<Vec4>,
}

struct Pool {
    middle: Vec2,
    reach: Vec2,
    color: LinearRgba,
}

impl Paving {
    /// Every room and corridor. A later room lies over an earlier one.
    pub fn of(layout: &Layout, deck: &Area) -> Self {
        let (mut paving, mut bare) = (Self::default(), deck.grown(THICKNESS / 2.0));
        for (shape, room) in layout.rooms().rev() {
            let Some(style) = layout.style_of(room) else { continue };
            let (carpet, floor) = (Area::union([shape]).grown(BODY_RADIUS + UNDER_WALLS), linear(style.floor));
            let pool = Pool {
                middle: shape.bounds().centre(),
                reach: shape.bounds().size() / 2.0 * POOL_REACH,
                color: shaded(floor.mix(&linear(style.light), POOL_TINT), BRIGHT),
            };
            paving.lay(&carpet.within(&bare), 0.0, shaded(floor, DIM), &pool);
            bare = bare.minus(&carpet);
        }
        paving.lay_unlit(&bare, 0.0, linear(layout.culture.floor));
        paving
    }

    /// A scrap of floor.
    pub fn speck() -> Self {
        let mut paving = Self::default();
        paving.lay_unlit(&Area::union([&Polygon::rect(0.0, 0.0, 1.0, 1.0)]), -1.0, LinearRgba::BLACK);
        paving
    }

    /// An area with no pool of light.
    pub fn lay_unlit(&mut self, area: &Area, height: f32, color: LinearRgba) {
        self.lay(area, height, color, &Pool { middle: Vec2::ZERO, reach: Vec2::ONE, color });
    }

    fn lay(&mut self, area: &Area, height: f32, color: LinearRgba, pool: &Pool) {
        for corner in area.triangles().into_iter().flatten() {
            self.positions.push(corner.extend(height));
            self.pools.push((corner - pool.middle) / pool.reach);
            self.pooled.push(pool.color.to_vec4());
            self.colors.push(color.to_vec4());
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; self.positions.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.pools)
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, self.pooled)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
    }
}
