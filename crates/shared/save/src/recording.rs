//! The format of a recording.

use crate::disk;
use crate::fault::{LoadError, WriteError};
use crate::played_mod::PlayedMod;
use bevy::math::Vec2;
use farhaul_content::Content;
use farhaul_core::{Gesture, Order, Request, STEPS_PER_SECOND, Snapshot};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Each format only adds to the earlier ones, which are read as they stand.
const FORMAT: u32 = 3;
const MOST_BYTES: u64 = 512 << 20;
/// Steps between hashes.
pub(crate) const CHECKPOINT_STEPS: u64 = STEPS_PER_SECOND as u64;
/// Units; far beyond any floor.
const FURTHEST_WALK: f32 = 1e9;

/// How a game began, and everything that the player did in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    format: u32,
    build: String,
    mods: Vec<PlayedMod>,
    pub(crate) parts: Vec<Part>,
}

/// Each load, and each reload of the content, begins another. Steps are counted from its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    /// The content's digest.
    pub content: String,
    pub start: Snapshot,
    pub steps: u64,
    /// From the step after this many are done, until the next.
    pub gestures: Vec<(u64, Gesture)>,
    /// For the step after this many are done.
    pub orders: Vec<(u64, Order)>,
    /// Likewise.
    #[serde(default)]
    pub requests: Vec<(u64, Request)>,
    /// Once this many are done.
    pub hashes: Vec<(u64, String)>,
}

/// Floating point may differ between versions, platforms and profiles.
fn build() -> String {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    format!("{} {} {} {profile}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH)
}

pub(crate) fn digest(content: &Content) -> String {
    format!("{:016x}", content.digest())
}

impl Part {
    /// A checkpoint each second also bounds the steps by the file's size, so that no file plays for ever.
    fn check(&self) -> Result<(), &'static str> {
        let marks: Vec<u64> =
            [0].into_iter().chain(self.hashes.iter().map(|hash| hash.0)).chain([self.steps]).collect();
        let is_wild = |(_, order): &(u64, Order)| matches!(order, Order::WalkTo(to) if !to.abs().cmple(Vec2::splat(FURTHEST_WALK)).all());
        match () {
            _ if !marks.is_sorted_by(|a, b| a <= b && b - a <= CHECKPOINT_STEPS) => {
                Err("it lacks a hash for each second")
            }
            _ if !self.gestures.is_sorted_by_key(|at| at.0) => Err("its gestures are out of order"),
            _ if !self.orders.is_sorted_by_key(|at| at.0) => Err("its orders are out of order"),
            _ if !self.requests.is_sorted_by_key(|at| at.0) => Err("its requests are out of order"),
            _ if self.orders.iter().any(is_wild) => Err("it walks to a point that is not a number"),
            _ => Ok(()),
        }
    }
}

impl Recording {
    pub(crate) fn new(content: &Content) -> Self {
        Self { format: FORMAT, build: build(), mods: PlayedMod::all(content), parts: Vec::new() }
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let mut recording: Self = disk::read(path, FORMAT, MOST_BYTES)?;
        for (number, part) in (1..).zip(&recording.parts) {
            part.check()
                .map_err(|cause| LoadError::damaged(path, format_args!("part {number} is damaged: {cause}")))?;
        }
        recording.parts.retain(|part| part.steps > 0);
        if recording.parts.is_empty() {
            Err(LoadError::damaged(path, "nothing was played in this recording"))
        } else {
            Ok(recording)
        }
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), WriteError> {
        disk::write(path, &disk::to_lines(self, 4))
    }

    /// How many steps it lasts.
    pub fn steps(&self) -> u64 {
        self.parts.iter().map(|part| part.steps).sum()
    }

    /// Each reason why it may play differently with this build and content.
    pub fn doubts(&self, content: &Content) -> Vec<String> {
        let missing = PlayedMod::missing(&self.mods, content);
        let doubts = [
            (self.build != build())
                .then(|| format!("it was made by the build {:?}, and this is {:?}", self.build, build())),
            self.parts
                .iter()
                .any(|part| part.content != digest(content))
                .then(|| "it was made with other content".into()),
            (!missing.is_empty()).then(|| format!("it was made with mods that are missing: {}", missing.join(", "))),
        ];
        doubts.into_iter().flatten().collect()
    }
}
