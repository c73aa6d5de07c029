//! A crate's condition.

use serde::{Deserialize, Serialize};

/// What has lowered a crate's condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Harm {
    /// A knock, a collision or a hit.
    Knock,
    /// Warmth.
    Melting,
    /// Water.
    Soaking,
    /// Being thrown about, if it is alive.
    Fright,
    /// Lava.
    Burning,
    /// It went off.
    Blast,
    /// It was left on a planet, and sent on.
    LeftBehind,
}

/// A crate's condition, and what has done most to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wear {
    lost: f32,
    /// With about how much it has done.
    harm: Option<(Harm, f32)>,
}

impl Wear {
    /// 1 for whole, and 0 for ruined.
    pub fn condition(self) -> f32 {
        1.0 - self.lost.clamp(0.0, 1.0)
    }

    /// What has done most to it, if anything has.
    pub fn harm(self) -> Option<Harm> {
        self.harm.map(|(harm, _)| harm)
    }

    /// Takes some of its condition.
    pub fn suffer(&mut self, harm: Harm, loss: f32) {
        let loss = loss.min(self.condition());
        if loss <= 0.0 {
            return;
        }
        self.lost += loss;
        // Each harm wears down the lead of any other, which leaves the greatest without a tally of them all.
        self.harm = Some(match self.harm {
            Some((leader, lead)) if leader == harm => (harm, lead + loss),
            Some((leader, lead)) if lead >= loss => (leader, lead - loss),
            other => (harm, loss - other.map_or(0.0, |(_, lead)| lead)),
        });
    }

    /// The mean of some crates, each so many with one wear. It has the harm of the worst.
    pub fn mean(batches: impl IntoIterator<Item = (Self, u32)>) -> Self {
        let (mut crates, mut lost, mut worst) = (0.0, 0.0, Self::default());
        for (wear, count) in batches.into_iter().filter(|(_, count)| *count > 0) {
            (crates, lost) = (crates + f64::from(count), lost + f64::from(wear.lost) * f64::from(count));
            worst = if wear.lost > worst.lost { wear } else { worst };
        }
        Self { lost: (lost / f64::max(crates, 1.0)) as f32, ..worst }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greatest_harm_is_the_one_that_is_named() {
        let mut wear = Wear::default();
        (0..100).for_each(|_| wear.suffer(Harm::Melting, 0.001));
        wear.suffer(Harm::Knock, 0.3);
        (0..100).for_each(|_| wear.suffer(Harm::Melting, 0.001));
        assert!(wear.harm() == Some(Harm::Knock) && (wear.condition() - 0.5).abs() < 1e-4);
        wear.suffer(Harm::Blast, 9.0);
        assert_eq!((wear.harm(), wear.condition()), (Some(Harm::Blast), 0.0));
    }
}
