//! mod.ron.

use crate::check::At;
use crate::record::record;

/// The newest version of the content format that this build reads.
pub const FORMAT_VERSION: u32 = 1;

record! {
    /// What a mod says about itself.
    Manifest {
        /// Shown to players.
        name: String,
        /// The mod's own version.
        version: String = "0.0.0".into(),
        /// What the mod adds.
        description: String = String::new(),
        /// The version of the format that its files are written in.
        format: u32 = 1,
    } then check_format
}

impl Manifest {
    fn check_format(&self, at: &At) {
        if !(1..=FORMAT_VERSION).contains(&self.format) {
            let message = format!("this mod is in format {}, and this game reads up to {FORMAT_VERSION}", self.format);
            at.field("format").advise(message, "update the game");
        }
    }
}
