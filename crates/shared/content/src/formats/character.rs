//! The people of the story.

use crate::Rgb;
use farhaul_loader::{Kind, record};

record! {
    /// Someone whom missions can put on any station, or on the radio, from characters/.
    Character {
        /// Shown to players.
        name: String,
        /// Their job, shown beside the name.
        title: String = String::new(),
        /// The colour of their coat, and of their name on the radio.
        coat: Rgb,
    }
}

impl Kind for Character {
    const FOLDER: &'static str = "characters";
    const NOUN: &'static str = "character";
}
