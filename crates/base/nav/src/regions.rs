//! Which cells are joined to which.
//!
//! With no corner cutting, cells that join diagonally also join by two straight steps.

use crate::grid::{Cell, Cells, between};

const BLOCKED: u32 = 0;

/// The connected region of each cell.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    labels: Vec<u32>,
    /// The highest label so far.
    last: u32,
}

impl Regions {
    pub fn new(cells: &Cells) -> Self {
        let (mut labels, mut last, mut pending) = (vec![BLOCKED; cells.free.len()], BLOCKED, Vec::new());
        for seed in 0..labels.len() {
            if labels[seed] != BLOCKED || !cells.free[seed] {
                continue;
            }
            last += 1;
            labels[seed] = last;
            pending.push(seed);
            while let Some(index) = pending.pop() {
                for next in cells.offsets().map(|offset| index.wrapping_add_signed(offset)) {
                    if cells.free[next] && std::mem::replace(&mut labels[next], last) == BLOCKED {
                        pending.push(next);
                    }
                }
            }
        }
        Self { labels, last }
    }

    pub fn of(&self, index: usize) -> u32 {
        self.labels[index]
    }

    pub fn memory(&self) -> usize {
        size_of_val(self.labels.as_slice())
    }

    /// Looks only at a patch round the changes, unless they have joined or parted the cells on its rim.
    pub fn mend(&mut self, cells: &Cells, changed: &[Cell]) {
        let Some(&first) = changed.first() else { return };
        let (min, max) = changed.iter().fold((first, first), |(min, max), &cell| (min.min(cell), max.max(cell)));
        let (min, max) = (min - 1, max + 1);
        let patch =
            |is_free: &dyn Fn(usize) -> bool| Cells::new(max - min + 1, |cell| is_free(cells.index(min + cell)));
        let (before, after) = (patch(&|index| self.labels[index] != BLOCKED), patch(&|index| cells.free[index]));
        let (old, new) = (Self::new(&before), Self::new(&after));

        // Each part of the patch that reaches the rim must be one old part, and the other way round.
        let (mut old_of_new, mut new_of_old) = (vec![None; new.last as usize + 1], vec![None; old.last as usize + 1]);
        let mut labels = vec![None; new.last as usize + 1];
        labels[BLOCKED as usize] = Some(BLOCKED);
        for cell in between(min, max).filter(|cell| cell.cmpeq(min).any() || cell.cmpeq(max).any()) {
            let (was, is) = (old.of(before.index(cell - min)), new.of(after.index(cell - min)));
            if *old_of_new[is as usize].get_or_insert(was) != was || *new_of_old[was as usize].get_or_insert(is) != is {
                return *self = Self::new(cells);
            }
            labels[is as usize] = Some(self.of(cells.index(cell)));
        }
        if self.last.checked_add(new.last).is_none() {
            return *self = Self::new(cells);
        }
        for cell in between(min, max) {
            let part = new.of(after.index(cell - min));
            self.labels[cells.index(cell)] = labels[part as usize].unwrap_or(self.last + part);
        }
        self.last += new.last;
    }
}
