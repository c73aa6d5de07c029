//! Routes over a floor: A* on a grid sampled from it, straightened by line of sight.

use crate::triangles::{Island, Triangles};
use crate::{Area, Cell, Floor, Grid, Polygon, Search};
use farhaul_math::Bounds;
use glam::Vec2;

/// The side of a cell in units, unless the floor is so large that it would take too many.
const CELL_SIZE: f32 = 8.0;
const MOST_CELLS_ACROSS: f32 = 1024.0;
/// Cells kept between a route and a wall where there is room, so that rounding cannot snag a walker.
const CLEARANCE: f32 = 1.0 / 16.0;
/// A grid route this many times longer than a straight line may have missed a narrow short cut.
const DETOUR: f32 = 1.5;
/// The share of the grid route's length that such a short cut must beat.
const WORTH_A_SQUEEZE: f32 = 0.9;

/// A floor, prepared for planning.
#[derive(Clone, Debug)]
pub struct NavMap {
    floor: Floor,
    grid: Grid,
    origin: Vec2,
    cell_size: f32,
    /// Units.
    clearance: f32,
    triangles: Triangles,
}

fn length(from: Vec2, way: &[Vec2]) -> f32 {
    [from].iter().chain(way).zip(way).map(|(a, b)| a.distance(*b)).sum()
}

impl NavMap {
    /// Samples the floor. A cell is free if it is floor and no wall touches it.
    pub fn new(floor: Floor) -> Self {
        Self::with_cell_size(floor, CELL_SIZE)
    }

    /// The same for a floor in other units. A cell should be about a quarter of a person's width.
    pub fn with_cell_size(floor: Floor, cell_size: f32) -> Self {
        let clearance = cell_size * CLEARANCE;
        let area = floor.area();
        let corners: Vec<_> = floor.rooms().iter().flat_map(|room| [room.bounds().min, room.bounds().max]).collect();
        let bounds = if corners.is_empty() { Vec2::ZERO.into() } else { Bounds::around(corners) };
        let cell_size = cell_size.max(bounds.size().max_element() / MOST_CELLS_ACROSS);
        let origin = bounds.min - cell_size * 1.5;
        let size = (bounds.size() / cell_size).as_ivec2() + 4;
        let grid = Grid::new(size.x as u16, size.y as u16, sampler(&floor, &area, origin, cell_size, size));
        Self { triangles: Triangles::new(area.triangles()), floor, grid, origin, cell_size, clearance }
    }

    /// Replaces the floor's footprints. The grid's tables are mended only round what has come or gone, and routes are
    /// then those of a new map.
    pub fn set_footprints(&mut self, footprints: Vec<Polygon>) {
        self.floor = Floor::new(self.floor.rooms().to_vec(), footprints);
        let area = self.floor.area();
        let mut is_free = sampler(&self.floor, &area, self.origin, self.cell_size, self.grid.size());
        self.grid.set(self.grid.cells().map(|cell| (cell, is_free(cell))));
        self.triangles = Triangles::new(area.triangles());
    }

    /// The oracle.
    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The grid that A* runs on.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The side of a cell, in units.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The middle of a cell.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    /// Whether both points are floor and a person can walk from one to the other.
    pub fn reachable(&self, from: Vec2, to: Vec2) -> bool {
        let island = |point| self.triangles.nearest(point, None).map(|(triangle, _)| self.triangles.island(triangle));
        self.floor.contains(from) && self.floor.contains(to) && island(from) == island(to)
    }

    /// The point nearest to `wanted` that a person at `from` can walk to.
    pub fn nearest_reachable(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        if self.reachable(from, wanted) {
            return wanted;
        }
        let island = self.triangles.nearest(from, None).map(|(triangle, _)| self.triangles.island(triangle));
        self.points_near(wanted, island).find(|&point| self.reachable(from, point)).unwrap_or(from)
    }

    /// The point nearest to `wanted` where a person may stand, unless there is no floor at all.
    pub fn nearest_floor(&self, wanted: Vec2) -> Option<Vec2> {
        let elsewhere = std::iter::once_with(|| self.points_near(wanted, None)).flatten();
        [wanted].into_iter().chain(elsewhere).find(|&point| self.floor.contains(point))
    }

    /// Points just inside the nearest edge of the floor, best first.
    fn points_near(&self, wanted: Vec2, island: Option<Island>) -> impl Iterator<Item = Vec2> {
        self.triangles.nearest(wanted, island).into_iter().flat_map(move |(triangle, edge)| {
            let (centre, inward) = (self.triangles.centre(triangle), (edge - wanted).normalize_or_zero());
            [edge + inward * self.clearance, edge.move_towards(centre, self.clearance), centre]
        })
    }

    /// The corners of a walk from `from` to `to`, ending with `to`; `None` if there is no way.
    pub fn route(&self, search: &mut Search, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if !self.floor.contains(from) || !self.floor.contains(to) {
            return None;
        }
        if from == to || self.has_room(from, to) {
            return Some(vec![to]);
        }
        let on_grid = self.grid_way(search, from, to).map(|way| self.straighten(from, way, to));
        let grid_length = on_grid.as_ref().map_or(f32::INFINITY, |way| length(from, way));
        if grid_length < DETOUR * from.distance(to) {
            return on_grid;
        }
        let (first, last) = (self.triangles.nearest(from, None)?.0, self.triangles.nearest(to, None)?.0);
        if self.triangles.island(first) != self.triangles.island(last) {
            return None;
        }
        let narrow = self.triangles.corridor(from, first, last).map(|way| self.straighten(from, way, to));
        narrow.filter(|way| length(from, way) < WORTH_A_SQUEEZE * grid_length).or(on_grid)
    }

    fn grid_way(&self, search: &mut Search, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        search.find(&self.grid, self.cell_in_sight(from)?, self.cell_in_sight(to)?)?;
        Some(search.path().iter().map(|&cell| self.centre_of(cell)).collect())
    }

    /// The point's own cell is blocked when it stands by a wall, so its neighbours are tried too.
    fn cell_in_sight(&self, point: Vec2) -> Option<Cell> {
        let own = ((point - self.origin) / self.cell_size).floor().as_ivec2();
        let steps = [0, -1, 1];
        let mut cells = steps.into_iter().flat_map(|y| steps.map(|x| own + Cell::new(x, y)));
        cells.find(|&cell| self.grid.is_free(cell) && self.floor.is_clear(point, self.centre_of(cell)))
    }

    fn straighten(&self, from: Vec2, mut way: Vec<Vec2>, to: Vec2) -> Vec<Vec2> {
        way.push(to);
        let (mut corners, mut at, mut next) = (Vec::new(), from, 0);
        while next < way.len() {
            next = (next + 1..way.len()).rev().find(|&later| self.has_room(at, way[later])).unwrap_or(next);
            at = way[next];
            corners.push(at);
            next += 1;
        }
        corners
    }

    /// Line of sight, for a line that bulges a little to each side.
    fn has_room(&self, from: Vec2, to: Vec2) -> bool {
        let bulge = (to - from).normalize_or_zero().perp() * self.clearance;
        let passes = |middle| self.floor.is_clear(from, middle) && self.floor.is_clear(middle, to);
        self.floor.is_clear(from, to) && passes(from.midpoint(to) + bulge) && passes(from.midpoint(to) - bulge)
    }
}

/// Says whether each cell is free. It must be asked row by row.
fn sampler(floor: &Floor, area: &Area, origin: Vec2, cell_size: f32, size: Cell) -> impl FnMut(Cell) -> bool {
    let walled = cells_on_walls(area, origin, cell_size, size);
    // Along a row the oracle's answer can change only at a wall.
    let mut run = None;
    move |cell| {
        if walled[(cell.y * size.x + cell.x) as usize] || cell.x == 0 {
            run = None;
            return false;
        }
        *run.get_or_insert_with(|| floor.contains(origin + (cell.as_vec2() + 0.5) * cell_size))
    }
}

/// Marks every cell that an outline passes through, row by row.
fn cells_on_walls(area: &Area, origin: Vec2, cell_size: f32, size: Cell) -> Vec<bool> {
    /// In cells. It covers the rounding of the outlines.
    const SLACK: f32 = 0.01;
    let mut walled = vec![false; size.element_product() as usize];
    let span =
        |a: f32, b: f32, cells: i32| ((a.min(b) - SLACK) as i32).max(0)..=((a.max(b) + SLACK) as i32).min(cells - 1);
    for outline in area.outlines() {
        for (a, b) in outline.edges().map(|(a, b)| ((a - origin) / cell_size, (b - origin) / cell_size)) {
            for row in span(a.y, b.y, size.y) {
                let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
                let (left, right) =
                    if a.y == b.y { (a.x, b.x) } else { (x_at(row as f32 - SLACK), x_at(row as f32 + 1.0 + SLACK)) };
                for column in span(left, right, size.x) {
                    walled[(row * size.x + column) as usize] = true;
                }
            }
        }
    }
    walled
}
