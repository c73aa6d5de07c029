//! How far a search may run from each cell in each direction before anything happens (JPS+).
//!
//! A straight run stops where a wall beside it has just ended. A diagonal run stops where one of its two straight
//! parts would lead to such a cell. Each entry follows from the next cell's, so a change is mended by walking back
//! from it until the entries come out as they were.

use crate::grid::{Cell, Cells, between};

/// A run's length in the high 15 bits, and in the lowest whether it ends at a stop rather than a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Run(u16);

impl Run {
    const WALL: Self = Self(0);
    const STOP: Self = Self(0b11);

    /// Cells passed, the last included.
    #[inline(always)]
    pub fn length(self) -> i32 {
        i32::from(self.0 >> 1)
    }

    #[inline(always)]
    pub fn stops(self) -> bool {
        self.0 & 1 == 1
    }

    /// The run from one cell further back. If that is too long to hold, a needless stop does no harm.
    #[inline(always)]
    fn longer(self) -> Self {
        self.0.checked_add(2).map_or(Self::STOP, Self)
    }
}

/// The runs from one cell. Diagonal `i` lies between straights `i` and `i + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Runs {
    pub straight: [Run; 4],
    pub diagonal: [Run; 4],
}

/// Every cell's runs, in the order of [`Cells`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jumps(pub Vec<Runs>);

impl Jumps {
    pub fn new(cells: &Cells) -> Self {
        let mut jumps = Self(vec![Runs::default(); cells.free.len()]);
        let free = || (0..cells.free.len()).filter(|&index| cells.free[index]);
        // Each pass meets a cell after the neighbours that its entries follow from.
        for index in free() {
            for way in [2, 3] {
                jumps.0[index].straight[way] = jumps.straight(cells, index, way);
            }
            jumps.0[index].diagonal[2] = jumps.diagonal(cells, index, 2);
        }
        for index in free().rev() {
            for way in [0, 1] {
                jumps.0[index].straight[way] = jumps.straight(cells, index, way);
                jumps.0[index].diagonal[way] = jumps.diagonal(cells, index, way);
            }
        }
        for index in free() {
            jumps.0[index].diagonal[3] = jumps.diagonal(cells, index, 3);
        }
        jumps
    }

    pub fn memory(&self) -> usize {
        size_of_val(self.0.as_slice())
    }

    pub fn mend(&mut self, cells: &Cells, changed: &[Cell]) {
        let offsets = cells.offsets();
        let mut touched: Vec<_> =
            changed.iter().flat_map(|&cell| between(cell - 1, cell + 1)).map(|cell| cells.index(cell)).collect();
        touched.sort_unstable();
        touched.dedup();
        touched.iter().filter(|&&index| !cells.free[index]).for_each(|&index| self.0[index] = Runs::default());
        // The far end comes first, so that no line is walked twice.
        let against = |seeds: &[usize], offset: isize| {
            let mut seeds = seeds.to_vec();
            seeds.sort_unstable_by_key(|&index| index as isize * -offset.signum());
            seeds
        };
        // For each straight, the cells from which it now leads to a stop and did not, or the other way round.
        let mut flipped: [Vec<usize>; 4] = Default::default();
        for way in 0..4 {
            for mut index in against(&touched, offsets[way]) {
                while cells.free[index] {
                    let run = self.straight(cells, index, way);
                    match std::mem::replace(&mut self.0[index].straight[way], run) {
                        old if old == run => break,
                        old if old.stops() != run.stops() => flipped[way].push(index),
                        _ => {}
                    }
                    index = index.wrapping_add_signed(-offsets[way]);
                }
            }
        }
        for way in 0..4 {
            let offset = offsets[way] + offsets[(way + 1) % 4];
            let behind = flipped[way].iter().chain(&flipped[(way + 1) % 4]).map(|it| it.wrapping_add_signed(-offset));
            for mut index in against(&behind.chain(touched.iter().copied()).collect::<Vec<_>>(), offset) {
                while cells.free[index] {
                    let run = self.diagonal(cells, index, way);
                    if std::mem::replace(&mut self.0[index].diagonal[way], run) == run {
                        break;
                    }
                    index = index.wrapping_add_signed(-offset);
                }
            }
        }
    }

    #[inline(always)]
    fn straight(&self, cells: &Cells, index: usize, way: usize) -> Run {
        let (ahead, side) = (cells.offsets()[way], cells.offsets()[(way + 1) % 4]);
        let free = |offset| cells.free[index.wrapping_add_signed(offset)];
        if !free(ahead) {
            Run::WALL
        } else if free(ahead + side) & !free(side) | free(ahead - side) & !free(-side) {
            Run::STOP
        } else {
            self.0[index.wrapping_add_signed(ahead)].straight[way].longer()
        }
    }

    #[inline(always)]
    fn diagonal(&self, cells: &Cells, index: usize, way: usize) -> Run {
        let (first, second) = (cells.offsets()[way], cells.offsets()[(way + 1) % 4]);
        let free = |offset| cells.free[index.wrapping_add_signed(offset)];
        let next = &self.0[index.wrapping_add_signed(first + second)];
        if !(free(first) & free(second) & free(first + second)) {
            Run::WALL
        } else if next.straight[way].stops() | next.straight[(way + 1) % 4].stops() {
            Run::STOP
        } else {
            next.diagonal[way].longer()
        }
    }
}
