//! Optimal A* with jump-point pruning.
//!
//! Of all equally short paths, only the one that goes diagonally first is explored. Such a path can
//! turn only just past the end of a wall, so only those cells enter the open list. The grid knows the distance to the
//! next of them.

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

/// A cell on the way out from a node.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    /// The cell's place in the grid's lists.
    index: usize,
    cost: u64,
    parent: u32,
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
        self.slots.resize(self.slots.len().max(grid.cells.free.len()), 0);
        self.goal = goal;
        self.slots[grid.cells.index(start)] = 0;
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
        let index = grid.cells.index(node.cell);
        let from = Step { cell: node.cell, index, cost: node.cost, parent: current };
        if current == 0 {
            for direction in 0..4 {
                self.run_straight(grid, from, direction);
                self.run_diagonal(grid, from, direction);
            }
            return;
        }
        let (ahead, offsets) = (usize::from(node.direction) % 4, grid.cells.offsets());
        self.run_straight(grid, from, ahead);
        for (side, diagonal) in [((ahead + 1) % 4, ahead), ((ahead + 3) % 4, (ahead + 3) % 4)] {
            // A path turns only round the end of a wall.
            if !grid.cells.free[index.wrapping_add_signed(offsets[side] - offsets[ahead])] {
                self.run_straight(grid, from, side);
                self.run_diagonal(grid, from, diagonal);
            }
        }
    }

    #[inline(always)]
    fn run_straight(&mut self, grid: &Grid, from: Step, direction: usize) {
        let (step, run) = (STRAIGHTS[direction], grid.jumps.0[from.index].straight[direction]);
        let to_goal = self.goal - from.cell;
        if to_goal.perp_dot(step) == 0 && (0..=run.length()).contains(&to_goal.dot(step)) {
            self.reach(grid, from, to_goal.dot(step), direction);
        } else if run.stops() {
            self.reach(grid, from, run.length(), direction);
        }
    }

    /// Cells on the diagonal get no node: what they find hangs straight from `parent`.
    #[inline(always)]
    fn run_diagonal(&mut self, grid: &Grid, mut at: Step, first: usize) {
        let (second, offsets) = ((first + 1) % 4, grid.cells.offsets());
        let (step, offset) = (STRAIGHTS[first] + STRAIGHTS[second], offsets[first] + offsets[second]);
        // Steps until the goal's row or column, where the run must stop to look for it.
        let mut to_goal = ((self.goal - at.cell) * step).min_element();
        loop {
            let run = grid.jumps.0[at.index].diagonal[first];
            let is_level_with_goal = (1..=run.length()).contains(&to_goal);
            if !is_level_with_goal && !run.stops() {
                return;
            }
            let length = if is_level_with_goal { to_goal } else { run.length() };
            to_goal -= length;
            at.cell += step * length;
            at.index = at.index.wrapping_add_signed(offset * length as isize);
            at.cost += DIAGONAL_COST * length as u64;
            self.run_straight(grid, at, first);
            self.run_straight(grid, at, second);
        }
    }

    #[inline(always)]
    fn reach(&mut self, grid: &Grid, from: Step, length: i32, direction: usize) {
        let (cell, parent) = (from.cell + STRAIGHTS[direction] * length, from.parent);
        let cost = from.cost + STRAIGHT_COST * length as u64;
        let node = Node { cell, cost, parent, direction: direction as u8, closed: false };
        let slot = &mut self.slots[grid.cells.index(cell)];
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
