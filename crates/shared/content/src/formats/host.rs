//! Those who take a delivery at the door.

use crate::Rgb;
use farhaul_loader::{Kind, record};

record! {
    /// Someone who takes deliveries, or a sort of person who does, from hosts/. In what they say, `{cargo}` is the load.
    Host {
        /// What they are called. Each door has one of these.
        names: Vec<String> [1, 200],
        /// Whether they may be found at any door that names no host.
        common: bool = false,
        /// Whether nobody is drawn at the door.
        unseen: bool = false,
        /// The colour of their coat.
        coat: Rgb = Rgb::hex(0xc4584f),
        /// The colour of their hat.
        hat: Rgb = Rgb::hex(0xe8d9a0),
        /// What they say when it has all come, and is whole.
        whole: Vec<String> [1, 40],
        /// When it has all come, and some is the worse for it.
        damaged: Vec<String> [1, 40],
        /// When most of its worth is gone.
        ruined: Vec<String> [1, 40],
        /// When there is more to come.
        waiting: Vec<String> [1, 40],
        /// When the player has settled for less than all of it.
        short: Vec<String> [1, 40],
        /// What they say first, if the last delivery was clean.
        fond: Vec<String> [1, 40],
        /// And if it was not.
        wary: Vec<String> [1, 40],
    }
}

impl Kind for Host {
    const FOLDER: &'static str = "hosts";
    const NOUN: &'static str = "host";

    fn placeholders(field: &str) -> &'static [&'static str] {
        if field == "names" { &[] } else { &["{cargo}"] }
    }
}
