//! Cargo, and who makes and needs it.

use crate::{Condition, Rgb};
use farhaul_loader::{Id, Kind, record};

record! {
    /// Something for the hold, from commodities/.
    Commodity {
        /// Shown to players.
        name: String,
        /// Its colour as loose cargo, and as a glint in a rock.
        color: Rgb,
        /// Credits for one crate, where it is neither made nor needed.
        price: u32 [0, 1000000] = 0,
        /// Whether it is carried for someone else, so is never sold or lost.
        sealed: bool = false,
        /// When markets sell it. They buy it at any time.
        when: Condition = Condition::Always,
    }
}

impl Kind for Commodity {
    const FOLDER: &'static str = "commodities";
    const NOUN: &'static str = "commodity";
}

record! {
    /// What a place's market is long and short of.
    Trade with defaults {
        /// Plentiful and cheap.
        makes: Vec<Id<Commodity>> = Vec::new(),
        /// Scarce and dear.
        needs: Vec<Id<Commodity>> = Vec::new(),
    }
}
