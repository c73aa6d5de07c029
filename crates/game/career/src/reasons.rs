//! Why each stage is not done yet, for whoever is writing it.

use crate::turn::{SensesState, Turn};
use bevy::prelude::*;
use farhaul_content::{Condition, Id, Mission};
use farhaul_core::JobId;

/// One part of the `until` of an open stage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// Whose stage it is.
    pub job: JobId,
    /// Its mission, unless it is a contract.
    pub mission: Option<Id<Mission>>,
    /// The stage's index.
    pub stage: usize,
    /// How many `Not`, `All` and `Any` it is inside.
    pub depth: usize,
    /// The part.
    pub condition: Condition,
    /// Whether it is true now.
    pub is_true: bool,
    /// How much there is and how much is needed, if it is an amount.
    pub count: Option<(u32, u32)>,
}

impl Reason {
    /// Every part of every open stage, each followed by those inside it. It changes nothing.
    pub fn all(world: &mut World) -> Vec<Self> {
        let read = |world: &mut World, senses: &mut SensesState| Turn::new(world, senses).reasons();
        world.run_system_cached(read).unwrap_or_default()
    }
}
