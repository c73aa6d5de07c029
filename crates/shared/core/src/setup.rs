//! The scene, seed and difficulty that a game began with.

use crate::digest::DigestApp;
use bevy::prelude::*;
use farhaul_content::{Content, Difficulty, Id, Placement, Scene, Start};
use farhaul_math::Position;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_resource::<Setup>();
}

/// How this game began.
#[derive(Resource, Clone)]
#[non_exhaustive]
pub struct Setup {
    /// The starting situation.
    pub scene: Arc<Scene>,
    /// Its id.
    pub scene_id: Id<Scene>,
    /// Decides everything that is generated.
    pub seed: u64,
    /// How hard it is.
    pub difficulty: Id<Difficulty>,
}

impl Setup {
    pub(crate) fn new(content: &Content, scene: &str) -> Result<Self, String> {
        let (scene_id, difficulty) = (content.find::<Scene>(scene)?, content.tuning.defaults.difficulty.clone());
        Ok(Self { scene: content.get(&scene_id).ok_or(scene)?.clone(), scene_id, seed: 0, difficulty })
    }

    /// Where the scene starts.
    pub fn home(&self) -> Position {
        let at = |id: &str| self.scene.places.iter().find(|placed| placed.port_id() == Some(id)).map(Placement::at);
        let home = match &self.scene.start {
            Start::Space { at, .. } => Some(*at),
            Start::Station { id } => at(id.as_str()),
            Start::Planet { id, .. } => at(id.as_str()),
            _ => None,
        };
        Position::from_units(home.unwrap_or_default())
    }

    /// Whether space beyond home is dark, and has all that goes with that.
    pub fn is_frontier(&self) -> bool {
        self.scene.frontier && self.scene.procedural
    }

    /// How dangerous a point is, from 0 at the edge of home. Home has no danger at all, and nor does a
    /// scene that is not procedural.
    pub fn danger_at(&self, position: Position, content: &Content) -> Option<f32> {
        let tuning = &content.tuning.danger;
        let beyond = (position - self.home()).length() - tuning.home_radius;
        (self.scene.procedural && beyond > 0.0).then(|| (beyond / tuning.danger_step).min(tuning.most_danger))
    }
}

impl std::fmt::Debug for Setup {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (&self.scene_id, self.seed, &self.difficulty).fmt(formatter)
    }
}
