//! How far the story has come.

use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Id, Mission};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Progress>("story");
}

/// How far the story has come.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The flags that are set.
    pub flags: BTreeSet<String>,
    /// The id of the stage that each mission under way is at.
    pub stages: BTreeMap<Id<Mission>, String>,
    /// The missions that are finished, in that order.
    pub done: Vec<Id<Mission>>,
}

impl Section for Progress {}
