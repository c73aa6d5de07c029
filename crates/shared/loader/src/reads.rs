//! Notes what a check reads as it runs, so that no format has to declare it.

use farhaul_math::mix_text;
use std::cell::RefCell;

/// Things are sorted into this many lots, by their ids. Things that share one are only checked again more often.
pub(crate) const LOTS: usize = 1024;
const WORD: usize = u64::BITS as usize;

/// What some work has read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// A bit for each kind that it read as a whole.
    kinds: u64,
    /// A bit for the lot of each thing that it asked for by id.
    lots: [u64; LOTS / WORD],
}

thread_local! {
    /// There is nothing while no work is being watched.
    static READ: RefCell<Option<Reads>> = const { RefCell::new(None) };
}

/// `kind` is a place in the list of kinds, here and below.
pub(crate) fn lot_of(kind: usize, id: &str) -> usize {
    (mix_text(kind as u64, id) % LOTS as u64) as usize
}

impl Reads {
    pub fn has_kind(&self, kind: usize) -> bool {
        self.kinds & 1 << (kind % WORD) != 0
    }

    pub fn lots(&self) -> impl Iterator<Item = usize> {
        let words = self.lots.iter().enumerate().filter(|(_, word)| **word != 0);
        words.flat_map(|(index, word)| {
            (0..WORD).filter(move |bit| word & 1 << bit != 0).map(move |bit| index * WORD + bit)
        })
    }
}

fn change(how: impl FnOnce(&mut Reads)) {
    READ.with_borrow_mut(|read| read.as_mut().map(how));
}

pub(crate) fn note_kind(kind: usize) {
    change(|read| read.kinds |= 1 << (kind % WORD));
}

pub(crate) fn note_thing(kind: usize, id: &str) {
    change(|read| {
        let lot = lot_of(kind, id);
        read.lots[lot / WORD] |= 1 << (lot % WORD);
    });
}

pub(crate) fn note(more: &Reads) {
    change(|read| {
        read.kinds |= more.kinds;
        read.lots.iter_mut().zip(more.lots).for_each(|(word, more)| *word |= more);
    });
}

/// Runs some work, and returns what it read too.
pub(crate) fn watch<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let outer = READ.replace(Some(Reads::default()));
    (work(), READ.replace(outer).unwrap_or_default())
}
