//! Generated names.

use farhaul_loader::record;
use farhaul_math::Rand;

record! {
    /// Names made of one beginning and one ending, joined with nothing between.
    Names {
        /// Beginnings.
        first: Vec<String> [1, 10000],
        /// Endings.
        last: Vec<String> = Vec::new(),
    }
}

impl Names {
    /// One name.
    pub fn roll(&self, rand: &mut Rand) -> String {
        [&self.first, &self.last].map(|parts| rand.choice(parts).map_or("", String::as_str)).concat()
    }
}
