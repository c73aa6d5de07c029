//! The rolls behind `Chance`.

use farhaul_math::{mix, mix_text};
use serde::{Deserialize, Serialize};

/// One occasion's rolls. The same luck always rolls the same, so a condition can be read every step and still be
/// rolled only once, and nothing that a mod adds disturbs another's rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck(pub(crate) u64);

impl Luck {
    /// The luck of one numbered part of this occasion.
    pub fn of_part(self, number: u64) -> Self {
        Self(mix([self.0, number]))
    }

    /// The same for a part with a name.
    pub fn of(self, name: &str) -> Self {
        Self(mix_text(self.0, name))
    }

    /// Whether a chance from 0 to 1 comes up.
    pub fn comes_up(self, chance: f32) -> bool {
        let roll = (mix([self.0]) >> (u64::BITS - f32::MANTISSA_DIGITS)) as f32 / (1 << f32::MANTISSA_DIGITS) as f32;
        roll < chance
    }
}
