//! How hard the game is.

use farhaul_loader::{Kind, record};

record! {
    /// A choice for a new game, from difficulties/.
    Difficulty {
        /// Shown to players.
        name: String,
        /// What it changes, in words.
        about: String = String::new(),
        /// Multiplies the damage that shots do to the player. The menu lists the gentlest first.
        damage: f32 [0, 10] = 1.0,
        /// Multiplies how often pirates appear.
        pirates: f32 [0, 10] = 1.0,
        /// Multiplies the fee for a tow.
        fee: f32 [0, 10] = 1.0,
    }
}

impl Kind for Difficulty {
    const FOLDER: &'static str = "difficulties";
    const NOUN: &'static str = "difficulty";
}
