//! What the player could interact with.

use crate::schedule::SimSet;
use crate::state::StateApp;
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Prompt>().add_systems(FixedUpdate, clear.in_set(SimSet::Begin));
}

/// What interacting would do now. Each step starts with none.
#[derive(Resource, Debug, Default)]
pub struct Prompt(pub Option<Offer>);

/// Something to interact with.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What it would do or, if it is not ready, what is needed first.
    pub text: String,
    /// Whether interacting works now.
    pub ready: bool,
}

fn clear(mut prompt: ResMut<Prompt>) {
    prompt.0 = None;
}
