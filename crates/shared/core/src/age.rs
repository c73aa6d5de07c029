//! How long a game has been played.

use crate::schedule::SimSet;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::Content;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Age>("age").add_systems(FixedUpdate, count_step.in_set(SimSet::End));
}

/// Steps; longer than anyone could play, and far from overflowing.
const OLDEST: u64 = 1 << 48;

/// Steps since this game was new. Unlike the [`Clock`](crate::Clock)'s count, it is saved.
#[derive(Resource, Clone, Copy, Debug, Default, Deref, Serialize, Deserialize)]
pub struct Age(u64);

impl Section for Age {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        if self.0 < OLDEST { Ok(()) } else { Err("no game is that old".into()) }
    }
}

fn count_step(mut age: ResMut<Age>) {
    age.0 += 1;
}
