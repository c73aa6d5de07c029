//! A grid of free and blocked cells, with the tables that make searching it fast.

use crate::jumps::Jumps;
use crate::regions::Regions;
use glam::IVec2;

/// A column and row.
pub type Cell = IVec2;

/// The straight directions. Neighbours in the list are a quarter turn apart.
pub(crate) const STRAIGHTS: [Cell; 4] = [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y];

/// Cells to search over, with eight neighbours each and no corner cutting.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) cells: Cells,
    pub(crate) jumps: Jumps,
    regions: Regions,
}

/// Which cells are free, row by row. A blocked border gives each of them eight neighbours in the list.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub size: IVec2,
    pub free: Vec<bool>,
}

impl Cells {
    pub fn new(size: IVec2, mut is_free: impl FnMut(Cell) -> bool) -> Self {
        let mut cells = Self { size, free: vec![false; (size.x as usize + 2) * (size.y as usize + 2)] };
        between(Cell::ZERO, size - 1).for_each(|cell| {
            let index = cells.index(cell);
            cells.free[index] = is_free(cell);
        });
        cells
    }

    /// From one row to the next in the list.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.size.x as usize + 2
    }

    /// The place in the list of a cell that is at most one outside the grid.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }

    /// How far along the list each of [`STRAIGHTS`] goes.
    #[inline(always)]
    pub fn offsets(&self) -> [isize; 4] {
        let row = self.stride() as isize;
        [1, row, -1, -row]
    }

    fn holds(&self, cell: Cell) -> bool {
        cell.cmpge(Cell::ZERO).all() && cell.cmplt(self.size).all()
    }
}

/// The cells from one corner to the other, both included, row by row.
pub(crate) fn between(min: Cell, max: Cell) -> impl Iterator<Item = Cell> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
}

impl Grid {
    /// Asks `is_free` about every cell, row by row.
    pub fn new(width: u16, height: u16, is_free: impl FnMut(Cell) -> bool) -> Self {
        let cells = Cells::new(IVec2::new(width.into(), height.into()), is_free);
        Self { jumps: Jumps::new(&cells), regions: Regions::new(&cells), cells }
    }

    /// Makes each cell free or blocked, and mends the tables round those that changed. Cells outside the grid
    /// are ignored. Searches then give just what they would on a new grid.
    /// ```
    /// use farhaul_nav::{Cell, Grid, Search};
    ///
    /// let mut grid = Grid::new(3, 3, |_| true);
    /// grid.set([(Cell::new(1, 1), false)]);
    /// assert_eq!(Search::default().find(&grid, Cell::new(0, 0), Cell::new(2, 2)), Some(4.0));
    /// ```
    pub fn set(&mut self, cells: impl IntoIterator<Item = (Cell, bool)>) {
        let mut changed = Vec::new();
        for (cell, is_free) in cells {
            if self.cells.holds(cell) && self.is_free(cell) != is_free {
                let index = self.cells.index(cell);
                self.cells.free[index] = is_free;
                changed.push(cell);
            }
        }
        self.jumps.mend(&self.cells, &changed);
        self.regions.mend(&self.cells, &changed);
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.cells.size
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        between(Cell::ZERO, self.size() - 1)
    }

    /// Whether the cell is inside the grid and free.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cells.holds(cell) && self.cells.free[self.cells.index(cell)]
    }

    /// Whether any path joins two cells. This is a look-up, not a search.
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        let region = |cell| self.regions.of(self.cells.index(cell));
        self.is_free(a) && self.is_free(b) && region(a) == region(b)
    }

    /// Bytes of memory in use.
    pub fn memory(&self) -> usize {
        self.cells.free.len() + self.jumps.memory() + self.regions.memory()
    }
}
