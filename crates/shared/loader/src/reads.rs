//! Notes which kinds a check reads as it runs, so that no format has to declare them.

use std::cell::Cell;

/// A bit for each kind.
pub(crate) type Reads = u64;

thread_local! {
    static READ: Cell<Reads> = const { Cell::new(0) };
}

/// The bit for a place in the list of kinds. Kinds that share one are only checked again more often.
pub(crate) fn bit(kind: usize) -> Reads {
    1 << (kind % Reads::BITS as usize)
}

pub(crate) fn note(reads: Reads) {
    READ.set(READ.get() | reads);
}

/// Runs some work, and returns the kinds that it read too.
pub(crate) fn watch<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let outer = READ.replace(0);
    (work(), READ.replace(outer))
}
