//! Optimal A* with jump-point pruning.
//!
//! Of all equally short paths, only the one that goes diagonally first is explored. Such a path can
//! turn only just past the end of a wall, so only those cells enter the open list.

use crate::grid::{Cell, Grid, STRAIGHTS};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs are whole numbers, so equal paths compare as equal.
const STRAIGHT_COST: u64 = 1 << 24;
const DIAGONAL_COST: u64 = (std::f64::consts::SQRT_2 * STRAIGHT_COST as f64) as u64;

/// The working memory of a search. Reuse it: once it has grown, a query allocates nothing.
/// ```
/// use farhaul_nav::{Cell, Grid, Search};
///
/// let grid = Grid::new(3, 3, |cell| cell != Cell::new(1, 1));
/// assert_eq!(Search::default().find(&grid, Cell::new(0, 0), Cell::new(2, 2)), Some(4.0));
/// ```
#[derive(Debug, Default)]
pub struct Search {
    /// For each cell, where its node would be. It is stale unless that node names the cell back,
    /// so nothing needs clearing between queries.
    slots: Vec<u32>,
    nodes: Vec<Node>,
    /// The estimated total in the high bits and the node in the low 32.
    open: BinaryHeap<Reverse<u128>>,
    path: Vec<Cell>,
    goal: Cell,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    cost: u64,
    parent: u32,
    /// The index in [`STRAIGHTS`] of the last step here.
    direction: u8,
    closed: bool,
}

#[inline(always)]
fn octile(a: Cell, b: Cell) -> u64 {
    let apart = (a - b).abs();
    let (short, long) = (apart.min_element() as u64, apart.max_element() as u64);
    short * DIAGONAL_COST + (long - short) * STRAIGHT_COST
}

impl Search {
    /// The length in cells of the shortest path, if there is one. [`Self::path`] then holds it.
    pub fn find(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Option<f64> {
        self.nodes.clear();
        self.open.clear();
        self.path.clear();
        if !grid.connected(start, goal) {
            return None;
        }
        self.slots.resize(self.slots.len().max(grid.size().element_product() as usize), 0);
        self.goal = goal;
        self.slots[grid.index(start)] = 0;
        self.nodes.push(Node { cell: start, cost: 0, parent: 0, direction: 0, closed: false });
        self.open.push(Reverse(0));
        while let Some(Reverse(key)) = self.open.pop() {
            let current = key as u32;
            let node = self.nodes[current as usize];
            if std::mem::replace(&mut self.nodes[current as usize].closed, true) {
                continue;
            }
            if node.cell == goal {
                self.trace(current);
                return Some(node.cost as f64 / STRAIGHT_COST as f64);
            }
            self.expand(grid, current, node);
        }
        None
    }

    /// The last path's start, corners and goal. Each leg is straight or exactly diagonal.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// Each jump point that the last search reached, with the one that it came from.
    pub fn explored(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.nodes.iter().map(|node| (node.cell, self.nodes[node.parent as usize].cell))
    }

    /// Bytes of memory in use.
    pub fn memory(&self) -> usize {
        self.slots.capacity() * size_of::<u32>()
            + self.nodes.capacity() * size_of::<Node>()
            + self.open.capacity() * size_of::<u128>()
    }

    fn expand(&mut self, grid: &Grid, current: u32, node: Node) {
        if current == 0 {
            for direction in 0..4 {
                self.run_straight(grid, current, node.cell, direction);
                self.run_diagonal(grid, current, node.cell, direction, (direction + 1) % 4);
            }
            return;
        }
        let ahead = usize::from(node.direction);
        self.run_straight(grid, current, node.cell, ahead);
        for side in [(ahead + 1) % 4, (ahead + 3) % 4] {
            let beside = node.cell + STRAIGHTS[side];
            if grid.open(beside) && !grid.open(beside - STRAIGHTS[ahead]) {
                self.run_straight(grid, current, node.cell, side);
                self.run_diagonal(grid, current, node.cell, ahead, side);
            }
        }
    }

    #[inline(always)]
    fn run_straight(&mut self, grid: &Grid, parent: u32, from: Cell, direction: usize) {
        let (step, scan) = (STRAIGHTS[direction], grid.scan(from, direction));
        let to_goal = self.goal - from;
        if to_goal.perp_dot(step) == 0 && (0..=scan.distance).contains(&to_goal.dot(step)) {
            self.reach(grid, parent, self.goal, direction);
        } else if scan.turns {
            self.reach(grid, parent, from + step * scan.distance, direction);
        }
    }

    /// Cells on the diagonal get no node: what they find hangs straight from `parent`.
    fn run_diagonal(&mut self, grid: &Grid, parent: u32, mut cell: Cell, first: usize, second: usize) {
        let (a, b) = (STRAIGHTS[first], STRAIGHTS[second]);
        while grid.open(cell + a) && grid.open(cell + b) && grid.open(cell + a + b) {
            cell += a + b;
            self.run_straight(grid, parent, cell, first);
            self.run_straight(grid, parent, cell, second);
        }
    }

    fn reach(&mut self, grid: &Grid, parent: u32, cell: Cell, direction: usize) {
        let from = &self.nodes[parent as usize];
        let cost = from.cost + octile(from.cell, cell);
        let node = Node { cell, cost, parent, direction: direction as u8, closed: false };
        let slot = &mut self.slots[grid.index(cell)];
        match self.nodes.get_mut(*slot as usize).filter(|known| known.cell == cell) {
            Some(known) if known.cost <= cost => return,
            Some(known) => *known = node,
            None => {
                *slot = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        self.open.push(Reverse(u128::from(cost + octile(cell, self.goal)) << 32 | u128::from(*slot)));
    }

    fn trace(&mut self, mut current: u32) {
        while current != 0 {
            let node = self.nodes[current as usize];
            let from = self.nodes[node.parent as usize].cell;
            let apart = node.cell - from;
            let bend = from + apart.signum() * apart.abs().min_element();
            self.path.push(node.cell);
            if bend != from && bend != node.cell {
                self.path.push(bend);
            }
            current = node.parent;
        }
        self.path.push(self.nodes[0].cell);
        self.path.reverse();
    }
}
