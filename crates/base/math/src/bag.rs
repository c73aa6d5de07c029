//! Random draws without early repeats.

use crate::{Rand, RandError};
use serde::{Deserialize, Serialize};

/// Gives each item once per shuffled cycle.
/// ```
/// # use farhaul_math::{Bag, Rand};
/// let (mut bag, mut rand) = (Bag::new(vec!["ore", "ice"])?, Rand::chacha(1));
/// let first = *bag.draw(&mut rand);
/// assert_ne!(*bag.draw(&mut rand), first);
/// # Ok::<(), farhaul_math::RandError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Saved<T>")]
pub struct Bag<T> {
    items: Vec<T>,
    drawn: usize,
}

/// Loading goes through [`Bag::new`], so a damaged file cannot make an empty bag.
#[derive(Deserialize)]
struct Saved<T> {
    items: Vec<T>,
    drawn: usize,
}

impl<T> TryFrom<Saved<T>> for Bag<T> {
    type Error = RandError;

    fn try_from(Saved { items, drawn }: Saved<T>) -> Result<Self, RandError> {
        Self::new(items).map(|bag| Self { drawn, ..bag })
    }
}

impl<T> Bag<T> {
    /// A full bag; an error if there are no items.
    pub fn new(items: Vec<T>) -> Result<Self, RandError> {
        if items.is_empty() { Err(RandError::Empty) } else { Ok(Self { drawn: items.len(), items }) }
    }

    /// The next item, reshuffling as each cycle starts.
    pub fn draw(&mut self, rand: &mut Rand) -> &T {
        if self.drawn >= self.items.len() {
            rand.shuffle(&mut self.items);
            self.drawn = 0;
        }
        self.drawn += 1;
        &self.items[self.drawn - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_cycle_holds_each_item_once_in_a_new_order() {
        let (mut bag, mut rand) = (Bag::new((0..8).collect()).unwrap(), Rand::chacha(1));
        let cycles: BTreeSet<[i32; 8]> = (0..20).map(|_| [0; 8].map(|_| *bag.draw(&mut rand))).collect();
        assert_eq!(cycles.len(), 20);
        assert!(cycles.iter().all(|cycle| cycle.iter().collect::<BTreeSet<_>>().len() == 8));
    }

    #[test]
    fn an_empty_bag_is_an_error_even_from_a_file() {
        assert!(Bag::<u8>::new(vec![]).is_err());
        assert!(ron::from_str::<Bag<u8>>("(items: [], drawn: 0)").is_err());
    }
}
