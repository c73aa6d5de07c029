//! Pilots for hire.

use crate::{Character, Condition};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A pilot who will join the player's company, from haulers/.
    Hauler {
        /// Who they are.
        character: Id<Character>,
        /// What is odd about them, in a line. The figures below should bear it out.
        quirk: String,
        /// When they can be hired.
        when: Condition = Condition::Always,
        /// Credits to sign them.
        fee: u32 [0, 100000000] = 0,
        /// The share of each profit that they keep.
        share: f32 [0, 0.9] = 0.2,
        /// Multiplies their speed, in space and in port.
        pace: f32 [0.25, 4] = 1.0,
        /// Multiplies what their ship holds.
        load: f32 [0.25, 4] = 1.0,
        /// Multiplies what they sell for.
        haggling: f32 [0.5, 1.5] = 1.0,
        /// Multiplies how often they break down in the dark.
        mishaps: f32 [0, 10] = 1.0,
        /// What they say when they do.
        mayday: String,
        /// What they say when they are rescued.
        thanks: String,
    }
}

impl Kind for Hauler {
    const FOLDER: &'static str = "haulers";
    const NOUN: &'static str = "hauler";
}
