//! What the player can be in the middle of at a site.

use crate::ghost::Run;
use serde::{Deserialize, Serialize};

/// A site being dug, surveyed or lit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Work {
    pub site: usize,
    /// 0 to 1.
    pub done: f32,
}

/// A race under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Race {
    pub site: usize,
    /// Gates passed.
    pub gate: usize,
    /// Steps to beat.
    pub par: u32,
    pub run: Run,
    /// Steps until the start.
    #[serde(default)]
    pub countdown: u32,
    /// The steps that the driver took, from which the medals are set.
    #[serde(default)]
    pub trial: Option<u32>,
}
