//! Ranges that generators draw from.

use farhaul_loader::{At, Bounded, Check};
use farhaul_math::Rand;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A `(lowest, highest)` pair.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Span(pub f32, pub f32);

impl Span {
    /// A number in the span.
    pub fn roll(self, rand: &mut Rand) -> f32 {
        rand.between(self.0, self.1)
    }

    /// A whole number in the span, with both ends as likely as the rest.
    pub fn count(self, rand: &mut Rand) -> u32 {
        rand.randint(self.0 as i64, self.1 as i64).unwrap_or_default() as u32
    }

    /// Whether a number is in the span.
    pub fn holds(self, number: f32) -> bool {
        (self.0..=self.1).contains(&number)
    }
}

impl Bounded for Span {
    fn numbers(&self) -> Vec<f64> {
        vec![self.0.into(), self.1.into()]
    }
}

impl Check for Span {
    fn check(&self, at: &At) {
        Vec2::new(self.0, self.1).check(at);
        if self.0 > self.1 {
            at.advise("this range ends before it starts", "write the lower number first");
        }
    }
}
