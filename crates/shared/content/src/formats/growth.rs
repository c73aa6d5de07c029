//! The stages that a settlement grows through.

use super::structure::check_crates;
use crate::{Commodity, Condition, Effect, Livery, Model, Names, Structure};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// One stage of a village, a home or a great work, from growths/. A settlement keeps what each earlier stage gave it.
    Growth {
        /// What a settlement at this stage is, such as "Hamlet".
        name: String,
        /// The stages that it can follow. Where several follow one, the player chooses. With none it is a first stage.
        after: Vec<Id<crate::Growth>> [0, 100] = Vec::new(),
        /// For a first stage: what its settlements are called, until the player renames one. With none they have its `name`.
        names: Option<Names> = None,
        /// Why they want it, in their own words.
        why: String = String::new(),
        /// What it would change, in a line.
        about: String = String::new(),
        /// What is announced when it is reached.
        thanks: String = String::new(),
        /// The crates that it takes.
        wants: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// What is paid for each of those, as a share of its `price`.
        pays: f32 [0, 10] = 0.0,
        /// What must stand on the planet first.
        needs: BTreeMap<Id<Structure>, u32> = BTreeMap::new(),
        /// Credits that the player puts up, once it has all that.
        price: u32 [0, 100000000] = 0,
        /// What stands in the middle from now on, with a radius of up to 5 m. A first stage needs one.
        centre: Option<Id<Model>> = None,
        /// Its colours. The accent is its marker's too.
        livery: Livery = Livery::default(),
        /// What is built round that, each with a radius of up to 2.8 m. Where there is no room, they replace the oldest.
        buildings: Vec<Id<Model>> [0, 16] = Vec::new(),
        /// Whether the earlier stages' buildings go.
        clears: bool = false,
        /// The metres round the middle that are paved.
        square: f32 [0, 9] = 0.0,
        /// A street lamp, of which four stand round that.
        lamp: Option<Id<Model>> = None,
        /// Further fields.
        fields: u32 [0, 6] = 0,
        /// Further animals.
        animals: u32 [0, 12] = 0,
        /// Further people, each with a name.
        people: u32 [0, 12] = 0,
        /// What the planet's market then sells, at `village_price`, whatever the commodity's `when`.
        makes: Vec<Id<Commodity>> = Vec::new(),
        /// What it then pays well for.
        buys: Vec<Id<Commodity>> = Vec::new(),
        /// Multiplies how many crates that market can take or give before its prices move.
        depth: f32 [1, 20] = 1.0,
        /// What it offers.
        amenities: Vec<Amenity> = Vec::new(),
        /// What it has on show.
        keepsakes: Vec<Keepsake> [0, 12] = Vec::new(),
        /// What happens when it is reached. The player is there.
        effects: Vec<Effect> = Vec::new(),
    }
    then check_order
}

impl Kind for Growth {
    const FOLDER: &'static str = "growths";
    const NOUN: &'static str = "stage of growth";
}

/// Something that a settlement offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Amenity {
    /// The planet's market.
    Market,
    /// A contract board.
    Contracts,
    /// An outfitter. It has what every culture sells, and what is sold `when: InVillage(…)`.
    Outfitter,
    /// Somewhere to leave goods.
    Store,
    /// Somewhere to change to a spare ship or rover.
    Garage,
}

impl Check for Amenity {}

record! {
    /// Something on show at a settlement.
    Keepsake {
        /// Shown to players.
        name: String,
        /// Its story, in a line.
        about: String = String::new(),
        /// What it looks like.
        model: Id<Model>,
        /// When the player has it.
        when: Condition = Condition::Always,
    }
}

impl Growth {
    /// The most stages that one settlement can have been through.
    pub const MOST_STAGES: usize = 64;

    pub(crate) fn expect_first(id: &Id<Self>, at: &At) {
        id.check(at);
        if at.catalog().get(id).is_some_and(|growth| !growth.after.is_empty()) {
            at.advise(format!("`{id}` is not a first stage"), "name one that has no `after`");
        }
    }

    fn check_order(&self, at: &At) {
        check_crates(&self.wants, &at.field("wants"));
        self.needs.iter().for_each(|(id, count)| at.field("needs").key(id).bound(count, 1.0, 100.0));
        if self.after.is_empty() && self.centre.is_none() {
            at.advise("a first stage has nothing in its middle", "give it a `centre`, or say what it comes `after`");
        }
        if at.own_id::<Self>().is_some_and(|own| self.after.contains(&own)) {
            at.field("after").advise("a stage cannot follow itself", "name the stage before it");
        }
    }
}
