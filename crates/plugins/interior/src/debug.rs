//! Draws what the plugin is doing.

use crate::floor::FloorMap;
use crate::walker::Route;
use bevy::color::palettes::css::{AQUA, GRAY};
use bevy::prelude::*;
use farhaul_math::nose;
use farhaul_nav::Polygon;

/// A walker's radius as it is drawn, in personal spaces.
const BODY: f32 = 0.3;

/// Draws each floor's walls, and each walker with its route, with gizmos.
#[derive(Default)]
pub struct InteriorDebugPlugin;

#[derive(Component)]
struct Walls(Vec<Polygon>);

impl Plugin for InteriorDebugPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, (trace_walls, draw).chain().after(TransformSystems::Propagate));
    }
}

fn trace_walls(mut commands: Commands, floors: Query<(Entity, &FloorMap), Changed<FloorMap>>) {
    for (floor, map) in &floors {
        commands.entity(floor).insert(Walls(map.floor().area().outlines().collect()));
    }
}

fn draw(
    mut gizmos: Gizmos,
    floors: Query<(&GlobalTransform, &FloorMap, &Walls, Option<&Children>)>,
    walkers: Query<(&Transform, &Route)>,
) {
    for (floor, map, walls, children) in &floors {
        let placed = |point: Vec2| floor.transform_point(point.extend(0.0));
        for (a, b) in walls.0.iter().flat_map(Polygon::edges) {
            gizmos.line(placed(a), placed(b), Color::WHITE);
        }
        let radius = BODY * map.personal_space();
        for (walker, route) in walkers.iter_many(children.into_iter().flatten()) {
            let at = walker.translation.truncate();
            gizmos.linestrip([at].into_iter().chain(route.corners()).map(placed), GRAY);
            gizmos.circle(Isometry3d::new(placed(at), floor.rotation()), radius, AQUA);
            gizmos.line(placed(at), placed(at + nose(route.facing()) * radius), AQUA);
        }
    }
}
