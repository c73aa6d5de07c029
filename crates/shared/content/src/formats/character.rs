//! The people of the story.

use crate::{Look, Picture, Rgb};
use farhaul_loader::{Id, Kind, record};

record! {
    /// Someone whom missions can put on any station, or on the radio, from characters/.
    Character {
        /// Shown to players.
        name: String,
        /// Their job, shown beside the name.
        title: String = String::new(),
        /// The colour of their coat, and of their name on the radio.
        coat: Rgb,
        /// What they look like, wherever someone has their name; from the wardrobe `common` if left out.
        look: Option<Look> = None,
        /// Shown instead of their face, on the radio and in conversations.
        portrait: Option<Id<Picture>> = None,
    }
}

impl Kind for Character {
    const FOLDER: &'static str = "characters";
    const NOUN: &'static str = "character";
}
