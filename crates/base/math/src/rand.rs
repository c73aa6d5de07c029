//! One random API over two engines.

use crate::{lerp, nose};
use glam::Vec2;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

/// A request that has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RandError {
    /// The range ends before it starts.
    #[error("the range ends before it starts")]
    InvertedRange,
    /// There are no items.
    #[error("there is nothing to choose from")]
    Empty,
    /// The weights have no positive, finite total.
    #[error("the weights must add up to more than zero")]
    NoWeight,
}

/// Chains SplitMix64 over the parts of a key, so that neighbouring and mirrored keys are unrelated.
pub fn mix(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(0, |state: u64, part| {
        let z = (state ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    })
}

/// A seed of its own for whatever is called `name`.
pub fn mix_text(seed: u64, name: &str) -> u64 {
    mix([seed].into_iter().chain(name.bytes().map(u64::from)))
}

/// A stream of random numbers, which serde can save mid-way.
///
/// The world and the simulation use [`Rand::chacha`]. Cosmetic effects use [`Rand::xorshift`], so that
/// drawing never uses up the simulation's numbers.
/// ```
/// # use farhaul_math::Rand;
/// let mut rand = Rand::chacha(42);
/// assert!((1..=6).contains(&rand.randint(1, 6)?));
/// assert_eq!(rand.weighted(&[0.0, 3.0])?, 1);
/// assert!(rand.choice::<u8>(&[]).is_err());
/// # Ok::<(), farhaul_math::RandError>(())
/// ```
#[derive(Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Rand(Engine);

enum Engine {
    ChaCha { seed: u64, rng: Box<ChaCha8Rng> },
    Xorshift(u32),
}

#[derive(Debug, Serialize, Deserialize)]
enum Saved {
    ChaCha8 { seed: u64, drawn: u64 },
    Xorshift32 { state: u32 },
}

impl Rand {
    /// A ChaCha8 stream.
    pub fn chacha(seed: u64) -> Self {
        Self(Engine::ChaCha { seed, rng: Box::new(ChaCha8Rng::seed_from_u64(seed)) })
    }

    /// An xorshift32 stream. Seed 0, which would give only zeroes, becomes `0x1234`.
    /// ```
    /// assert_eq!(farhaul_math::Rand::xorshift(1).next_u32(), 270369);
    /// ```
    pub fn xorshift(seed: u32) -> Self {
        Self(Engine::Xorshift(if seed == 0 { 0x1234 } else { seed }))
    }

    /// A ChaCha8 stream seeded from the clock.
    pub fn chacha_from_clock() -> Self {
        Self::chacha(clock_seed())
    }

    /// An xorshift32 stream seeded from the clock.
    pub fn xorshift_from_clock() -> Self {
        Self::xorshift(clock_seed() as u32)
    }

    /// Starts again from `seed` on the same engine. Xorshift takes its low 32 bits.
    pub fn reseed(&mut self, seed: u64) {
        *self = match self.0 {
            Engine::ChaCha { .. } => Self::chacha(seed),
            Engine::Xorshift(_) => Self::xorshift(seed as u32),
        };
    }

    /// The engine's next output.
    pub fn next_u32(&mut self) -> u32 {
        match &mut self.0 {
            Engine::ChaCha { rng, .. } => rng.next_u32(),
            Engine::Xorshift(state) => {
                *state ^= *state << 13;
                *state ^= *state >> 17;
                *state ^= *state << 5;
                *state
            }
        }
    }

    /// Two outputs, as a seed for something else.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// 0 to `n - 1`; 0, without drawing, if `n` is not positive.
    pub fn below(&mut self, n: i64) -> i64 {
        if n <= 0 { 0 } else { self.up_to(n as u64 - 1) as i64 }
    }

    /// `a` to `b`, both included.
    pub fn randint(&mut self, a: i64, b: i64) -> Result<i64, RandError> {
        if b < a { Err(RandError::InvertedRange) } else { Ok(a.wrapping_add_unsigned(self.up_to(b.abs_diff(a)))) }
    }

    /// In `[0, 1)`.
    pub fn random(&mut self) -> f32 {
        // An f32 holds 24 bits exactly; more could round up to 1.
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Somewhere from `lo` to `hi`.
    pub fn between(&mut self, lo: f32, hi: f32) -> f32 {
        lerp(lo, hi, self.random())
    }

    /// A point spread evenly over a disc round the origin.
    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        nose(self.random()) * self.random().sqrt() * radius
    }

    /// True with probability `p`.
    pub fn chance(&mut self, p: f32) -> bool {
        self.random() < p
    }

    /// One of the items.
    pub fn choice<'a, T>(&mut self, items: &'a [T]) -> Result<&'a T, RandError> {
        items.get(self.below(items.len() as i64) as usize).ok_or(RandError::Empty)
    }

    /// Fisher-Yates in place, from the last index down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u64) as usize);
        }
    }

    /// An index in proportion to its weight. A negative weight is never chosen.
    pub fn weighted(&mut self, weights: &[f32]) -> Result<usize, RandError> {
        let total: f64 = weights.iter().map(|&weight| f64::from(weight)).sum();
        if !(total > 0.0 && total.is_finite()) {
            return Err(RandError::NoWeight);
        }
        let positive = || weights.iter().map(|&weight| f64::from(weight)).enumerate().filter(|(_, w)| *w > 0.0);
        let mut left = f64::from(self.random()) * positive().map(|(_, weight)| weight).sum::<f64>();
        let chosen = positive().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        chosen.or(positive().next_back()).map(|(index, _)| index).ok_or(RandError::NoWeight)
    }

    /// Drawing again when too high avoids the bias of a remainder.
    fn up_to(&mut self, highest: u64) -> u64 {
        let mask = u64::MAX.checked_shr(highest.leading_zeros()).unwrap_or(0);
        loop {
            let drawn = mask & if highest >> 32 == 0 { self.next_u32().into() } else { self.next_u64() };
            if drawn <= highest {
                return drawn;
            }
        }
    }

    fn saved(&self) -> Saved {
        match &self.0 {
            Engine::ChaCha { seed, rng } => Saved::ChaCha8 { seed: *seed, drawn: rng.get_word_pos() as u64 },
            Engine::Xorshift(state) => Saved::Xorshift32 { state: *state },
        }
    }
}

fn clock_seed() -> u64 {
    mix([SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64])
}

impl From<Rand> for Saved {
    fn from(rand: Rand) -> Self {
        rand.saved()
    }
}

impl From<Saved> for Rand {
    fn from(saved: Saved) -> Self {
        match saved {
            Saved::Xorshift32 { state } => Self::xorshift(state),
            Saved::ChaCha8 { seed, drawn } => {
                let mut rng = Box::new(ChaCha8Rng::seed_from_u64(seed));
                rng.set_word_pos(drawn.into());
                Self(Engine::ChaCha { seed, rng })
            }
        }
    }
}

impl Clone for Rand {
    fn clone(&self) -> Self {
        self.saved().into()
    }
}

/// Shows the stream's whole state.
impl fmt::Debug for Rand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.saved().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn engines() -> [Rand; 2] {
        [Rand::chacha(9), Rand::xorshift(9)]
    }

    fn first_three(mut rand: Rand) -> [u32; 3] {
        [0; 3].map(|_| rand.next_u32())
    }

    #[test]
    fn xorshift_gives_its_known_outputs() {
        assert_eq!(first_three(Rand::xorshift(1)), [270369, 67634689, 2647435461]);
        assert_eq!(first_three(Rand::xorshift(0)), [1251275255, 1105530850, 3812540974]);
    }

    #[test]
    fn requests_with_no_answer_do_not_draw() {
        for mut rand in engines() {
            let before = first_three(rand.clone());
            assert_eq!((rand.below(0), rand.below(-4)), (0, 0));
            assert_eq!(rand.randint(2, 1), Err(RandError::InvertedRange));
            assert_eq!(rand.choice::<u8>(&[]), Err(RandError::Empty));
            for weights in [&[][..], &[0.0], &[-2.0, 1.0], &[f32::NAN], &[f32::INFINITY]] {
                assert_eq!(rand.weighted(weights), Err(RandError::NoWeight));
            }
            assert_eq!(first_three(rand), before);
        }
    }

    #[test]
    fn draws_cover_their_range_in_proportion() {
        for mut rand in engines() {
            let (mut dice, mut picks, mut hits) = ([0i32; 6], [0i32; 3], 0i32);
            for _ in 0..60_000 {
                dice[(rand.randint(-2, 3).unwrap() + 2) as usize] += 1;
                picks[rand.weighted(&[1.0, 0.0, 3.0]).unwrap()] += 1;
                hits += i32::from(rand.chance(0.1));
                assert!((0.0..1.0).contains(&rand.random()) && rand.chance(1.0) && !rand.chance(0.0));
            }
            assert!(dice.iter().all(|count| (count - 10_000).abs() < 500), "{dice:?}");
            assert!(picks[1] == 0 && (picks[0] - 15_000).abs() < 500 && (hits - 6_000).abs() < 400);
            assert_ne!(rand.randint(i64::MIN, i64::MAX), rand.randint(i64::MIN, i64::MAX));
            assert_eq!(rand.randint(5, 5), Ok(5));
        }
    }

    #[test]
    fn the_largest_output_is_still_below_one() {
        // This seed's next output is u32::MAX.
        assert_eq!(Rand::xorshift(1584200935).next_u32(), u32::MAX);
        assert!(Rand::xorshift(1584200935).random() < 1.0);
    }

    #[test]
    fn shuffle_runs_from_the_last_index_down() {
        for mut rand in engines() {
            let (mut twin, mut items, mut expected) = (rand.clone(), [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]);
            rand.shuffle(&mut items);
            for last in [5, 4, 3, 2, 1] {
                expected.swap(last, twin.below(last as i64 + 1) as usize);
            }
            assert_eq!(items, expected);
        }
    }

    #[test]
    fn streams_seeded_from_the_clock_differ() {
        for seeded in [Rand::chacha_from_clock, Rand::xorshift_from_clock] {
            let first = first_three(seeded());
            // Longer than a tick of the coarsest system clock.
            std::thread::sleep(std::time::Duration::from_millis(20));
            assert_ne!(first_three(seeded()), first);
        }
    }

    #[test]
    fn a_stream_can_be_saved_and_reseeded() {
        for mut rand in engines() {
            let start = first_three(rand.clone());
            rand.next_u64();
            let loaded: Rand = ron::from_str(&ron::to_string(&rand).unwrap()).unwrap();
            assert_eq!(first_three(loaded), [0; 3].map(|_| rand.next_u32()));
            rand.reseed(9);
            assert_eq!(first_three(rand), start);
        }
    }
}
