//! Finds who is near whom, in time that grows only with the number of people.

use bevy::prelude::*;
use farhaul_math::nose;

/// In a crush, looking at more people than this in each square changes nothing but the cost.
const MOST_PER_SQUARE: usize = 6;
/// Slots in the smallest table, and from one row of squares to the next. The latter is prime, so rows seldom collide.
const FEWEST_SLOTS: usize = 256;
const ROW_STRIDE: i32 = 61;
/// Turns between the ways that people on one spot part: the golden angle, which never repeats.
const PARTING: f32 = 0.382;
const NOBODY: u32 = u32::MAX;

/// People hashed by square, each square a chain through `next`.
#[derive(Default)]
pub(crate) struct Crowd {
    /// Units within which people make room for each other.
    space: f32,
    positions: Vec<Vec2>,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Crowd {
    pub fn gather(&mut self, positions: impl Iterator<Item = Vec2>, space: f32) {
        self.space = space;
        self.positions.clear();
        self.positions.extend(positions);
        self.first.clear();
        self.first.resize((self.positions.len() * 2).next_power_of_two().max(FEWEST_SLOTS), NOBODY);
        self.next.resize(self.positions.len(), NOBODY);
        // Going backward puts whoever was spawned first, often the player, at the head of the chain.
        for person in (0..self.positions.len()).rev() {
            let slot = self.slot(self.square(self.positions[person]));
            self.next[person] = std::mem::replace(&mut self.first[slot], person as u32);
        }
    }

    /// Away from the neighbours; each adds up to 1, the more the nearer they are.
    pub fn push_on(&self, person: usize) -> Vec2 {
        let (at, mut push) = (self.positions[person], Vec2::ZERO);
        // Squares are twice as wide as the reach, so four cover it.
        let corner = self.square(at - self.space);
        for square in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let chain = std::iter::successors(Some(self.first[self.slot(corner.wrapping_add(square))]), |&other| {
                self.next.get(other as usize).copied()
            });
            for other in chain.take(MOST_PER_SQUARE).filter(|&other| other != NOBODY && other as usize != person) {
                let away = at - self.positions[other as usize];
                if away.length_squared() < self.space * self.space {
                    let direction = away.try_normalize().unwrap_or_else(|| nose(person as f32 * PARTING));
                    push += direction * (1.0 - away.length() / self.space).sqrt();
                }
            }
        }
        push
    }

    fn square(&self, point: Vec2) -> IVec2 {
        (point / (2.0 * self.space)).floor().as_ivec2()
    }

    fn slot(&self, square: IVec2) -> usize {
        square.x.wrapping_add(square.y.wrapping_mul(ROW_STRIDE)) as usize & (self.first.len() - 1)
    }
}
