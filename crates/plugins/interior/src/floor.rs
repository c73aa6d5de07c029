//! Floors: their shapes, the obstacles on them, and the map that is made from both.

use bevy::prelude::*;
use farhaul_math::Rand;
use farhaul_nav::{Floor, NavMap, Polygon};
use std::sync::Arc;

/// The `personal_space` for which this crate's distances are given.
const USUAL_SPACE: f32 = 32.0;
/// Cells of the path grid across one personal space.
const CELLS_IN_A_SPACE: f32 = 4.0;
/// The parts of a personal space to which rectangles' corners are rounded.
const SNAP_PARTS: f32 = 1024.0;
/// Units from a floor's zero beyond which an `f32` is too coarse to walk on.
const FURTHEST: f32 = 1e7;

/// Where people may walk: the union of the rooms, less the footprints and the [`Obstacle`]s.
///
/// Walkers and obstacles are its children, so their `Transform`s are in the floor's own x and y.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct FloorPlan {
    /// Rooms that overlap, and rectangles that touch, are one space, and a corridor is just another room.
    pub rooms: Vec<Shape>,
    /// Whatever stands in them for good.
    pub footprints: Vec<Shape>,
    /// Units within which people make room for each other. It sets the scale: 32 suits pixels, and 1 suits metres.
    pub personal_space: f32,
    /// Decides where wanderers go, and how long everyone pauses.
    pub seed: u64,
}

/// Part of a floor.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rect(Rect),
    /// A centre and a radius.
    Circle(Vec2, f32),
    /// Corners in order, either way round. It may be concave.
    Polygon(Vec<Vec2>),
}

/// Blocks part of its parent floor, placed by its own `Transform`. Add, move or remove it at any time.
///
/// A change mends the path grid round it, but outlines the floor again. So it suits doors and furniture, and not
/// things that move all the time.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct Obstacle(pub Shape);

/// A floor as it is now. Ask it whether a point is floor, or for a route. The plugin keeps it on each sound plan.
#[derive(Component, Clone, Debug, Deref)]
pub struct FloorMap {
    #[deref]
    map: Arc<NavMap>,
    plan: FloorPlan,
    obstacles: Vec<Entity>,
}

/// The floor's own random stream.
#[derive(Component)]
pub(crate) struct Whims(pub Rand);

/// The obstacles that a floor had when it could not be mapped, so that it is not tried on every tick.
#[derive(Component)]
pub(crate) struct Unmappable(Vec<Entity>);

impl Default for FloorPlan {
    fn default() -> Self {
        Self::new([Shape::Rect(Rect::new(-300.0, -200.0, 300.0, 200.0))])
    }
}

impl Default for Obstacle {
    fn default() -> Self {
        Self(Shape::Circle(Vec2::ZERO, USUAL_SPACE))
    }
}

impl FloorPlan {
    /// These rooms, empty, measured in pixels.
    pub fn new(rooms: impl IntoIterator<Item = Shape>) -> Self {
        Self { rooms: rooms.into_iter().collect(), footprints: Vec::new(), personal_space: USUAL_SPACE, seed: 0 }
    }

    /// The same with some settings changed: `plan.with(|plan| plan.personal_space = 1.0)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

impl Shape {
    /// A rectangle from its lower left corner and its size.
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::Rect(Rect::new(x, y, x + width, y + height))
    }

    /// Rectangles that are meant to touch then do, although 10.2 + 1.9 is not quite 12.1.
    fn snapped(&self, step: f32) -> Self {
        let snap = |corner: &Vec2| (corner / step).round() * step;
        match self {
            Self::Rect(Rect { min, max }) => Self::Rect(Rect { min: snap(min), max: snap(max) }),
            _ => self.clone(),
        }
    }

    fn polygon(&self, transform: &Transform) -> Result<Polygon, String> {
        let corners = match self {
            Self::Rect(Rect { min, max }) => vec![*min, vec2(max.x, min.y), *max, vec2(min.x, max.y)],
            Self::Circle(centre, radius) if *radius > 0.0 => Polygon::circle(*centre, *radius).points().to_vec(),
            Self::Circle(..) => Vec::new(),
            Self::Polygon(corners) => corners.clone(),
        };
        let corners: Vec<_> = corners.iter().map(|at| transform.transform_point(at.extend(0.0)).truncate()).collect();
        if !corners.iter().all(|corner| corner.abs().cmple(Vec2::splat(FURTHEST)).all()) {
            return Err(format!("{self:?} reaches further than {FURTHEST:e}, or is placed by what is not a number"));
        }
        let polygon = (corners.len() >= 3).then(|| Polygon::new(corners));
        polygon.filter(|polygon| polygon.signed_area() != 0.0).ok_or_else(|| format!("{self:?} has no area"))
    }
}

impl FloorMap {
    /// Maps a plan ahead of time, or says why nobody could walk on it. The plugin keeps a map that is spawned
    /// with its plan.
    pub fn new(plan: &FloorPlan) -> Result<Self, String> {
        Self::with_obstacles(plan, Vec::new(), Vec::new(), None)
    }

    /// An earlier map of the same plan is mended, which is quicker than making one.
    fn with_obstacles(
        plan: &FloorPlan,
        obstacles: Vec<Entity>,
        blocked: Vec<Polygon>,
        earlier: Option<&NavMap>,
    ) -> Result<Self, String> {
        let space = plan.personal_space;
        if !space.is_normal() || !(0.0..FURTHEST).contains(&space) {
            return Err(format!("`personal_space` is {space}, and must be a positive number"));
        }
        let polygons = |shapes: &[Shape]| -> Result<Vec<_>, _> {
            shapes.iter().map(|shape| shape.polygon(&Transform::IDENTITY)).collect()
        };
        let rooms: Vec<_> = plan.rooms.iter().map(|room| room.snapped(space / SNAP_PARTS)).collect();
        let (rooms, footprints) = (polygons(&rooms)?, [polygons(&plan.footprints)?, blocked].concat());
        let map = match earlier.cloned() {
            Some(mut map) => {
                map.set_footprints(footprints);
                map
            }
            None => NavMap::with_cell_size(Floor::new(rooms, footprints), space / CELLS_IN_A_SPACE),
        };
        map.nearest_floor(Vec2::ZERO).ok_or("it has no area")?;
        Ok(Self { map: Arc::new(map), plan: plan.clone(), obstacles })
    }

    /// Multiplies a distance that is given for pixels.
    pub(crate) fn scale(&self) -> f32 {
        self.plan.personal_space / USUAL_SPACE
    }

    pub(crate) fn personal_space(&self) -> f32 {
        self.plan.personal_space
    }
}

pub(crate) fn check(
    obstacles: Query<(NameOrEntity, Option<&ChildOf>), Added<Obstacle>>,
    floors: Query<(), With<FloorPlan>>,
) {
    for (name, _) in obstacles.iter().filter(|(_, parent)| parent.is_none_or(|it| !floors.contains(it.parent()))) {
        error!("{name} blocks nothing: it is not the child of a `FloorPlan`");
    }
}

pub(crate) fn map(
    mut commands: Commands,
    floors: Query<(NameOrEntity, Ref<FloorPlan>, Option<&FloorMap>, Option<&Unmappable>)>,
    obstacles: Query<(NameOrEntity, Ref<Obstacle>, Ref<Transform>, &ChildOf)>,
) {
    for (floor, plan, map, unmappable) in &floors {
        if plan.is_changed() && (plan.is_added() || map.is_none_or(|map| map.plan.seed != plan.seed)) {
            commands.entity(floor.entity).insert(Whims(Rand::chacha(plan.seed)));
        }
        let mut here: Vec<_> = obstacles.iter().filter(|(.., parent)| parent.parent() == floor.entity).collect();
        here.sort_by_key(|(obstacle, ..)| obstacle.entity);
        let entities: Vec<_> = here.iter().map(|(obstacle, ..)| obstacle.entity).collect();
        let is_plan_new = plan.is_changed() && map.is_none_or(|map| map.plan != *plan);
        let has_moved = here.iter().any(|(_, shape, transform, _)| shape.is_changed() || transform.is_changed());
        let known = map.map(|map| &map.obstacles).or(unmappable.map(|it| &it.0));
        if !is_plan_new && !has_moved && known == Some(&entities) {
            continue;
        }
        let blocked = here.iter().filter_map(|(obstacle, shape, transform, _)| {
            shape.0.polygon(transform).inspect_err(|fault| error!("{obstacle} blocks nothing: {fault}")).ok()
        });
        let earlier = map.filter(|_| !is_plan_new).map(|it| &*it.map);
        match FloorMap::with_obstacles(&plan, entities.clone(), blocked.collect(), earlier) {
            Ok(map) => _ = commands.entity(floor.entity).insert(map).remove::<Unmappable>(),
            Err(fault) => {
                error!("nobody can walk on {floor}: {fault}");
                commands.entity(floor.entity).insert(Unmappable(entities)).remove::<FloorMap>();
            }
        }
    }
}
