//! Price tags.

use crate::Culture;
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
    }
}
