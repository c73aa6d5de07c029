//! Things to tow.

use crate::{Commodity, Livery, Model};
use farhaul_loader::{Id, Kind, record};
use glam::Vec2;
use std::collections::BTreeMap;

record! {
    /// A pod, a small wreck or anything else that takes a tow line, from loads/. `Adrift` puts one in space.
    Load {
        /// Shown to players.
        name: String,
        /// Its width and length, in units.
        size: Vec2 [20, 400] = Vec2::new(56.0, 104.0),
        /// Tonnes. The first ship is 20.
        mass: f32 [1, 500] = 14.0,
        /// What it looks like, at 10 units to the metre; a plain box if left out.
        model: Option<Id<Model>> = None,
        /// Its colours.
        livery: Livery = Livery::default(),
        /// The crates in it. While it is in tow they count as the player's, and take no room in the hold.
        cargo: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// Credits that any station pays for it as it is towed in. With none, it stays on the line.
        value: u32 [0, 1000000] = 0,
        /// Whether the story needs it, so that it waits however far off the player goes, and thieves give it up.
        is_needed: bool = false,
        /// Whether it is a beacon's parts, which the player can light in space to open a lane.
        is_beacon: bool = false,
        /// How outfitters sell it, on the line; they do not if it is left out.
        sale: Option<crate::Sale> = None,
    } then check_cargo
}

impl Kind for Load {
    const FOLDER: &'static str = "loads";
    const NOUN: &'static str = "load";
}

impl Load {
    fn check_cargo(&self, at: &farhaul_loader::At) {
        self.cargo.iter().for_each(|(id, crates)| at.field("cargo").key(id).bound(crates, 0.0, 10_000.0));
    }
}
