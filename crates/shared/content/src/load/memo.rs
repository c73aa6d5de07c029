//! Remembers what was parsed and which checks passed, so that a load after an edit repeats only what that affects.
//!
//! Checking a planet builds its terrain, which takes longer than parsing the whole base game. A check
//! depends on its own file, on config/ and on the kinds that it reads. Those reads are noted as they happen,
//! so no format has to declare them.

use crate::catalog::FOLDERS;
use std::any::Any;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// A bit for each kind.
type Kinds = u64;
const _: () = assert!(FOLDERS.len() <= Kinds::BITS as usize);

/// Past this many passes the memo starts again, so that days of editing cannot fill memory.
const MOST_REMEMBERED: usize = 1 << 20;

thread_local! {
    static READ: Cell<Kinds> = const { Cell::new(0) };
}

pub(crate) fn note_read(kind: usize) {
    READ.set(READ.get() | 1 << kind);
}

/// For a cached value, whose reads were made on behalf of some earlier check.
pub(crate) fn note_read_of_everything() {
    READ.set(Kinds::MAX);
}

/// Runs a check, and returns the kinds that it read too.
pub(super) fn watch<T>(check: impl FnOnce() -> T) -> (T, Kinds) {
    READ.set(0);
    (check(), READ.get())
}

/// A hash for use within one run of the program.
pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Hashes of the text that one load's content was made from.
#[derive(Default)]
pub(super) struct Inputs {
    /// Of config/ and text/.
    pub shared: u64,
    /// Of each kind, in order.
    pub kinds: Vec<u64>,
}

impl Inputs {
    fn stamp(&self, thing: u64, read: Kinds) -> u64 {
        let kinds = self.kinds.iter().enumerate().filter(|(index, _)| read >> index & 1 == 1);
        kinds.fold(hash((thing, self.shared)), |stamp, kind| hash((stamp, kind)))
    }
}

/// The values of the files that the last two loads parsed, by the hash of their folder and text.
#[derive(Debug, Default)]
pub(super) struct Parsed {
    latest: HashMap<u64, Arc<dyn Any + Send + Sync>>,
    earlier: HashMap<u64, Arc<dyn Any + Send + Sync>>,
}

impl Parsed {
    pub fn begin_load(&mut self) {
        self.earlier = std::mem::take(&mut self.latest);
    }

    pub fn recall<T: Send + Sync + 'static>(&self, file: u64) -> Option<Arc<T>> {
        self.latest.get(&file).or_else(|| self.earlier.get(&file))?.clone().downcast().ok()
    }

    pub fn remember<T: Send + Sync + 'static>(&mut self, file: u64, value: Arc<T>) {
        self.latest.insert(file, value);
    }
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    pub parsed: Parsed,
    /// The kinds that each thing's check read when it last passed, by the hash of the thing's text.
    reads: HashMap<u64, Kinds>,
    passed: HashSet<u64>,
}

impl Memo {
    pub fn has_passed(&self, thing: u64, inputs: &Inputs) -> bool {
        self.reads.get(&thing).is_some_and(|&read| self.passed.contains(&inputs.stamp(thing, read)))
    }

    pub fn note_pass(&mut self, thing: u64, read: Kinds, inputs: &Inputs) {
        if self.passed.len() >= MOST_REMEMBERED {
            *self = Self::default();
        }
        self.reads.insert(thing, read);
        self.passed.insert(inputs.stamp(thing, read));
    }
}
