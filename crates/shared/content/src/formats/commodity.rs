//! Cargo, and who makes and needs it.

use crate::{Condition, Model, Picture, Rgb};
use farhaul_loader::{Id, Kind, record};

record! {
    /// Something for the hold, from commodities/.
    Commodity {
        /// Shown to players.
        name: String,
        /// Its colour as loose cargo, and as a glint in a rock.
        color: Rgb,
        /// Its picture in shops, and what a stall shows of it, with its `color` as `"main"`; a crate if left out.
        model: Option<Id<Model>> = None,
        /// Shown in shops and lists instead of its model.
        icon: Option<Id<Picture>> = None,
        /// Credits for one crate, where it is neither made nor needed.
        price: u32 [0, 1000000] = 0,
        /// Whether it is carried for someone else, so is never sold or lost.
        sealed: bool = false,
        /// Whether each crate is a person, who stays for good at the settlement that they are brought to.
        settles: bool = false,
        /// When markets sell it. They buy it at any time.
        when: Condition = Condition::Always,
        /// How much a knock lowers a crate's condition.
        fragile: f32 [0, 1] = 0.0,
        /// How fast it spoils in daylight on the rover, near lava and near a sun.
        melts: f32 [0, 1] = 0.0,
        /// How much it shifts about, suffers in the air, and wanders when dropped.
        live: f32 [0, 1] = 0.0,
        /// How readily a hard knock or heat sets a crate off.
        volatile: f32 [0, 1] = 0.0,
        /// How fast water spoils it.
        soaks: f32 [0, 1] = 0.0,
        /// Multiplies a crate's mass. From 1.5 it is called heavy.
        weight: f32 [0.2, 4] = 1.0,
    }
}

/// Something that a courier must mind about a cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trait {
    /// Knocks break it.
    Fragile,
    /// Warmth spoils it.
    Melting,
    /// It shifts, and hates jumps.
    Live,
    /// It can go off.
    Volatile,
    /// It slows the rover, and strains the straps.
    Heavy,
    /// Water spoils it.
    KeepDry,
}

impl Commodity {
    const HEAVY: f32 = 1.5;

    /// What there is to mind about it.
    pub fn traits(&self) -> impl Iterator<Item = Trait> + use<> {
        let has = [
            (Trait::Fragile, self.fragile > 0.0),
            (Trait::Melting, self.melts > 0.0),
            (Trait::Live, self.live > 0.0),
            (Trait::Volatile, self.volatile > 0.0),
            (Trait::Heavy, self.weight >= Self::HEAVY),
            (Trait::KeepDry, self.soaks > 0.0),
        ];
        has.into_iter().filter_map(|(it, has)| has.then_some(it))
    }
}

impl Kind for Commodity {
    const FOLDER: &'static str = "commodities";
    const NOUN: &'static str = "commodity";
}

record! {
    /// What a place's market is long and short of.
    Trade with defaults {
        /// Plentiful and cheap.
        makes: Vec<Id<Commodity>> = Vec::new(),
        /// Scarce and dear.
        needs: Vec<Id<Commodity>> = Vec::new(),
    }
}
