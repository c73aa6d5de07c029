//! Price tags, and what is on the shelves.

use crate::{Commodity, Condition, Culture, Cutscene};
use farhaul_loader::{Id, record};

record! {
    /// How outfitters sell something.
    Sale {
        /// Credits.
        price: u32 [0, 100000000],
        /// A line for the shop.
        about: String = String::new(),
        /// The only culture that sells it; all do if left out.
        culture: Option<Id<Culture>> = None,
        /// The standing with the seller that it needs.
        standing: f32 [-100, 100] = -100.0,
        /// When it is sold.
        when: Condition = Condition::Always,
        /// What plays when it is bought.
        cutscene: Option<Id<Cutscene>> = None,
    }
}

record! {
    /// Something that one station's market sells.
    StockLine {
        /// What it is.
        commodity: Id<Commodity>,
        /// Crates in stock when nobody has traded, if not the usual number.
        crates: Option<u32> [0, 10000] = None,
        /// Credits for one crate when nobody has traded, if not the usual price.
        price: Option<u32> [1, 1000000] = None,
        /// When it is sold here. This takes the place of the commodity's own `when`.
        when: Condition = Condition::Always,
    }
}
