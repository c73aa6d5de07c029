//! Finds who is near whom, in time that grows only with the number of people.

use bevy::prelude::*;
use farhaul_math::nose;

/// Units within which people make room for each other.
const PERSONAL_SPACE: f32 = 32.0;
/// In a crush, looking at more people than this in each square changes nothing but the cost.
const MOST_PER_SQUARE: usize = 6;
const NOBODY: u32 = u32::MAX;

/// People hashed by square, each square a chain through `next`.
#[derive(Default)]
pub(crate) struct Crowd {
    positions: Vec<Vec2>,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Crowd {
    pub fn gather(&mut self, positions: impl Iterator<Item = Vec2>) {
        self.positions.clear();
        self.positions.extend(positions);
        self.first.clear();
        self.first.resize((self.positions.len() * 2).next_power_of_two().max(256), NOBODY);
        self.next.resize(self.positions.len(), NOBODY);
        // Going backward puts the player, who is first, at the head of the chain.
        for person in (0..self.positions.len()).rev() {
            let slot = self.slot(Self::square(self.positions[person]));
            self.next[person] = std::mem::replace(&mut self.first[slot], person as u32);
        }
    }

    /// Away from the neighbours; each adds up to 1, the more the nearer they are.
    pub fn push_on(&self, person: usize) -> Vec2 {
        let (at, mut push) = (self.positions[person], Vec2::ZERO);
        // Squares are twice as wide as the reach, so four cover it.
        let corner = Self::square(at - PERSONAL_SPACE);
        for square in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let chain = std::iter::successors(Some(self.first[self.slot(corner + square)]), |&other| {
                self.next.get(other as usize).copied()
            });
            for other in chain.take(MOST_PER_SQUARE).filter(|&other| other != NOBODY && other as usize != person) {
                let away = at - self.positions[other as usize];
                if away.length_squared() < PERSONAL_SPACE * PERSONAL_SPACE {
                    let direction = away.try_normalize().unwrap_or_else(|| nose(person as f32 * 0.382));
                    push += direction * (1.0 - away.length() / PERSONAL_SPACE).sqrt();
                }
            }
        }
        push
    }

    fn square(point: Vec2) -> IVec2 {
        (point / (2.0 * PERSONAL_SPACE)).floor().as_ivec2()
    }

    fn slot(&self, square: IVec2) -> usize {
        (square.x + square.y * 61) as usize & (self.first.len() - 1)
    }
}
