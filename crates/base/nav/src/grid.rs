//! A grid of free and blocked cells, stored as rows of bits for fast scanning.

use glam::IVec2;

/// A column and row.
pub type Cell = IVec2;

/// The straight directions, in the order of [`Grid::lanes`]. Neighbours in the list are a quarter turn apart.
pub(crate) const STRAIGHTS: [Cell; 4] = [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y];

/// An eight-byte read that starts in the middle of a byte holds at least this many whole cells.
const WINDOW: usize = 56;

/// Cells to search over, with eight neighbours each and no corner cutting.
#[derive(Clone, Debug)]
pub struct Grid {
    size: IVec2,
    /// The grid once for each straight direction, so that every scan runs up through the bits of a word.
    lanes: [Lanes; 4],
    /// The connected region of each cell; 0 where blocked.
    regions: Vec<u32>,
}

/// One bit a cell, set where free, inside a blocked border.
#[derive(Clone, Debug)]
struct Lanes {
    bytes: Vec<u8>,
    /// Bits from one lane to the next; a multiple of 8.
    stride: i32,
    /// A cell's bit is `origin + cell.dot(axes)`.
    origin: i32,
    axes: IVec2,
}

impl Lanes {
    fn new(size: IVec2, direction: Cell) -> Self {
        let (along, across) = (direction.abs(), IVec2::ONE - direction.abs());
        let (length, count) = (size.dot(along), size.dot(across));
        let stride = (length + 2 + 7) / 8 * 8;
        let first = if direction == along { 1 } else { length };
        let bytes = vec![0; (stride * (count + 2) / 8 + 16) as usize];
        Self { bytes, stride, origin: stride + first, axes: direction + across * stride }
    }

    #[inline(always)]
    fn bit(&self, cell: Cell) -> usize {
        (self.origin + cell.dot(self.axes)) as usize
    }

    #[inline(always)]
    fn window(&self, bit: usize) -> u64 {
        self.bytes[bit / 8..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes)) >> (bit % 8)
    }
}

/// Where a straight scan stopped.
pub(crate) struct Scan {
    /// Free cells passed, the last included.
    pub distance: i32,
    /// Whether the last is a jump point rather than a dead end.
    pub turns: bool,
}

impl Grid {
    /// Asks `is_free` about every cell, row by row.
    pub fn new(width: u16, height: u16, mut is_free: impl FnMut(Cell) -> bool) -> Self {
        let size = IVec2::new(width.into(), height.into());
        let mut grid =
            Self { size, lanes: STRAIGHTS.map(|direction| Lanes::new(size, direction)), regions: Vec::new() };
        for cell in grid.cells().filter(|&cell| is_free(cell)) {
            for lanes in &mut grid.lanes {
                let bit = lanes.bit(cell);
                lanes.bytes[bit / 8] |= 1 << (bit % 8);
            }
        }
        grid.label_regions();
        grid
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
    }

    /// Whether the cell is inside the grid and free.
    pub fn is_free(&self, cell: Cell) -> bool {
        cell.cmpge(Cell::ZERO).all() && cell.cmplt(self.size).all() && self.open(cell)
    }

    /// Whether any path joins two cells. This is a look-up, not a search.
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.is_free(a) && self.is_free(b) && self.regions[self.index(a)] == self.regions[self.index(b)]
    }

    /// Bytes of memory in use.
    pub fn memory(&self) -> usize {
        self.lanes.iter().map(|lanes| lanes.bytes.len()).sum::<usize>() + size_of_val(self.regions.as_slice())
    }

    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    /// As [`Self::is_free`], for a cell that is at most one outside the grid.
    #[inline(always)]
    pub(crate) fn open(&self, cell: Cell) -> bool {
        let bit = self.lanes[0].bit(cell);
        self.lanes[0].bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// Runs from a free cell to the first wall, or the first cell where a wall beside the lane has just ended.
    #[inline(always)]
    pub(crate) fn scan(&self, from: Cell, direction: usize) -> Scan {
        let lanes = &self.lanes[direction];
        let (start, stride) = (lanes.bit(from), lanes.stride as usize);
        let mut bit = start;
        loop {
            let (ahead, left, right) = (lanes.window(bit), lanes.window(bit - stride), lanes.window(bit + stride));
            let openings = (left & !(left << 1) | right & !(right << 1)) & !1;
            let stop = (openings | !ahead).trailing_zeros() as usize;
            if stop < WINDOW {
                let turns = ahead >> stop & 1 == 1;
                return Scan { distance: (bit - start + stop) as i32 - i32::from(!turns), turns };
            }
            bit += WINDOW - 1;
        }
    }

    /// With no corner cutting, cells that join diagonally also join by two straight steps.
    fn label_regions(&mut self) {
        let mut regions = vec![0; self.size.element_product() as usize];
        let (mut label, mut pending) = (0, Vec::new());
        for seed in self.cells() {
            if regions[self.index(seed)] != 0 || !self.open(seed) {
                continue;
            }
            label += 1;
            regions[self.index(seed)] = label;
            pending.push(seed);
            while let Some(cell) = pending.pop() {
                for next in STRAIGHTS.map(|step| cell + step) {
                    if self.open(next) && std::mem::replace(&mut regions[self.index(next)], label) == 0 {
                        pending.push(next);
                    }
                }
            }
        }
        self.regions = regions;
    }
}
