//! What a game is made from: content, a scene, a seed, and the ids and random streams that follow from them.

use crate::{DigestApp, Section, SimSet, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, Difficulty, Id, Placement, Scene, Start};
use farhaul_math::{Position, Rand, mix_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most space, in units, that any window or zoom shows. Streaming covers it whatever the window.
pub const LARGEST_VIEW: Vec2 = Vec2::new(4800.0, 3600.0);
/// The furthest, in units, that the camera leads the ship.
pub const LOOK_AHEAD: f32 = 420.0;

pub(crate) fn plugin(app: &mut App) {
    let reseed = |world: &mut World| world.resource_mut::<Streams>().seed = world.resource::<Setup>().seed;
    app.sim_resource::<SimIds>()
        .saved_resource::<Age>("age")
        .saved_resource::<Streams>("random")
        .on_reset(reseed)
        .digest_resource::<Setup>()
        .add_systems(FixedUpdate, (|mut age: ResMut<Age>| age.0 += 1).in_set(SimSet::End));
}

/// The loaded content. Live reloading replaces it, and begins the game again from a snapshot.
#[derive(Resource, Clone, Deref)]
pub struct Catalog(pub Arc<Content>);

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

/// Steps since this game was new. Unlike the [`Clock`](crate::Clock)'s count, it is saved.
#[derive(Resource, Clone, Copy, Debug, Default, Deref, Serialize, Deserialize)]
pub struct Age(u64);

impl Section for Age {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        if self.0 < 1 << 48 { Ok(()) } else { Err("no game is that old".into()) }
    }
}

/// A simulated thing's name. Unlike an `Entity`, it is the same with and without a window, so sort by it
/// wherever order matters. Whatever has one is despawned when another game begins.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SimId(u64);

impl SimId {
    /// The id as a number.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// Hands out [`SimId`]s.
#[derive(Resource, Debug, Default)]
pub struct SimIds(u64);

impl SimIds {
    /// An id that nothing has had.
    pub fn next_id(&mut self) -> SimId {
        self.0 += 1;
        SimId(self.0)
    }
}

/// One ChaCha stream for each subsystem, so that none disturbs another's numbers.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Streams {
    seed: u64,
    streams: BTreeMap<String, Rand>,
}

impl Section for Streams {}

impl Streams {
    /// The stream of this name, which starts from the seed and is never reseeded.
    pub fn get(&mut self, name: &str) -> &mut Rand {
        self.streams.entry(name.into()).or_insert_with(|| Rand::chacha(mix_text(self.seed, name)))
    }

    /// The streams that have been used.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.streams.keys().map(String::as_str)
    }
}
