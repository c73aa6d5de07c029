//! What others think of the player.

use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, Culture, Id};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Standing>("standing");
}

/// What each culture thinks of the player.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing(BTreeMap<Id<Culture>, f32>);

impl Section for Standing {}

impl Standing {
    /// The best standing. The worst is as far below 0.
    pub const MOST: f32 = 100.0;

    /// From -100 to 100.
    pub fn with(&self, culture: &Id<Culture>) -> f32 {
        self.0.get(culture).map_or(0.0, |standing| standing.clamp(-Self::MOST, Self::MOST))
    }

    /// Raises or lowers it.
    pub fn change(&mut self, culture: &Id<Culture>, by: f32) {
        self.0.insert(culture.clone(), (self.with(culture) + by).clamp(-Self::MOST, Self::MOST));
    }

    /// Whether this culture refuses the player its shops, and sets its patrols on them.
    pub fn is_outlawed(&self, culture: &Id<Culture>, content: &Content) -> bool {
        self.with(culture) <= content.tuning.career.outlaw_standing
    }
}
