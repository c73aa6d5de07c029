//! Remembers what was parsed and which checks passed, so that a load after an edit repeats only what that affects.
//!
//! One check may take longer than parsing every file. It depends on its own file,
//! on config/ and text/, and on the kinds and things that it reads.

use crate::reads::{LOTS, Reads, lot_of};
use crate::value::Value;
use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Past this many passes the memo starts again, so that days of editing cannot fill memory.
const MOST_REMEMBERED: usize = 1 << 18;

/// A hash for use within one run of the program.
pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Hashes of the text that one load's content was made from.
pub(super) struct Inputs {
    /// Of config/ and text/.
    pub shared: u64,
    /// Of each kind, in order.
    kinds: Vec<u64>,
    /// Of the things in each lot.
    lots: Vec<u64>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { shared: 0, kinds: Vec::new(), lots: vec![0; LOTS] }
    }
}

impl Inputs {
    /// Adds the next kind, from the id and hash of each of its files, and a hash of all else that is known of it.
    pub fn add_kind<'a>(&mut self, files: impl Iterator<Item = (&'a String, u64)>, mut whole: u64) {
        for file in files {
            let lot = &mut self.lots[lot_of(self.kinds.len(), file.0)];
            (*lot, whole) = (hash((*lot, self.kinds.len(), file)), hash((whole, file)));
        }
        self.kinds.push(whole);
    }

    fn stamp(&self, thing: u64, read: &Reads) -> u64 {
        let kinds = self.kinds.iter().enumerate().filter(|(index, _)| read.has_kind(*index));
        let lots = read.lots().map(|lot| (lot, self.lots[lot]));
        hash((thing, self.shared, Vec::from_iter(kinds), Vec::from_iter(lots)))
    }
}

/// The values of the files that the last two loads parsed, by their type and the hash of their folder and text.
#[derive(Debug, Default)]
pub(super) struct Parsed {
    latest: HashMap<(TypeId, u64), Arc<dyn Value>>,
    earlier: HashMap<(TypeId, u64), Arc<dyn Value>>,
}

impl Parsed {
    pub fn begin_load(&mut self) {
        self.earlier = std::mem::take(&mut self.latest);
    }

    pub fn recall(&self, type_id: TypeId, file: u64) -> Option<Arc<dyn Value>> {
        self.latest.get(&(type_id, file)).or_else(|| self.earlier.get(&(type_id, file))).cloned()
    }

    pub fn remember(&mut self, type_id: TypeId, file: u64, value: Arc<dyn Value>) {
        self.latest.insert((type_id, file), value);
    }
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    pub parsed: Parsed,
    /// What each thing's check read when it last passed, by the hash of the thing's text.
    reads: HashMap<u64, Reads>,
    passed: HashSet<u64>,
}

impl Memo {
    pub fn has_passed(&self, thing: u64, inputs: &Inputs) -> bool {
        self.reads.get(&thing).is_some_and(|read| self.passed.contains(&inputs.stamp(thing, read)))
    }

    pub fn note_pass(&mut self, thing: u64, read: Reads, inputs: &Inputs) {
        if self.passed.len() >= MOST_REMEMBERED {
            *self = Self::default();
        }
        self.passed.insert(inputs.stamp(thing, &read));
        self.reads.insert(thing, read);
    }
}
