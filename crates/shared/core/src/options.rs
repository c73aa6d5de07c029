//! The player's settings. Only pacing, input and views read these, so they never change a step.

use bevy::prelude::*;
use farhaul_content::{Graphics, Language, Settings};

/// The player's settings.
#[derive(Resource, Deref, DerefMut)]
#[non_exhaustive]
pub struct Options {
    /// As chosen.
    #[deref]
    pub settings: Settings,
    /// Whether there is no graphics card. It is taken to be so until whoever opens the window says not.
    pub software_renderer: bool,
    /// What the system says its user reads, the best first. There are none until whoever opens the window says so.
    pub system_languages: Vec<Language>,
}

impl Options {
    /// The language that the player has chosen, if they do not follow the system's.
    pub fn chosen_language(&self) -> Option<Language> {
        self.language.as_ref()?.parse().ok()
    }

    /// Whether the high graphics preset is on.
    pub fn is_high(&self) -> bool {
        self.graphics == Graphics::High || self.graphics == Graphics::Auto && !self.software_renderer
    }
}
