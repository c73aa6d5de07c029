//! What is said on the radio.

use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::Rgb;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Logbook>("logbook").sim_message::<Radio>();
}

/// Something said to the player that needs no answer.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Radio {
    /// The speaker's name.
    pub name: String,
    /// The colour of that name.
    pub color: Rgb,
    /// The words.
    pub text: String,
}

/// The latest that characters have said on the radio, oldest first.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Logbook(VecDeque<Radio>);

impl Section for Logbook {}
