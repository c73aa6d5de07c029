//! What the player can build on a planet.

use crate::{Commodity, Condition, Effect, Growth, Livery, Model, Site};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// Something that the player can build from the rover, from structures/.
    Structure {
        /// Shown to players.
        name: String,
        /// A line for the list of plans.
        about: String = String::new(),
        /// What it does.
        function: Function = Function::Ornament,
        /// What stands there: for a lift each tower, and for a pad its mast. For a bridge, a ramp, a road and a settlement it is only a picture.
        model: Option<Id<Model>> = None,
        /// Its colours.
        livery: Livery = Livery::default(),
        /// Credits to place its plan.
        price: u32 [0, 100000000] = 0,
        /// The crates that must then be brought to it.
        materials: BTreeMap<Id<Commodity>, u32> = BTreeMap::new(),
        /// When its plan is offered.
        when: Condition = Condition::Always,
        /// How many there can be in one game.
        most: Option<u32> [1, 100000] = None,
        /// What happens when one is finished.
        effects: Vec<Effect> = Vec::new(),
    }
    then check_parts
}

impl Kind for Structure {
    const FOLDER: &'static str = "structures";
    const NOUN: &'static str = "structure";
}

/// What a structure does.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Function {
    /// It only stands there.
    Ornament,
    /// A deck with rails, from firm ground to firm ground, up to so many metres long.
    Bridge(f32),
    /// A jump, which rises along its heading.
    Ramp,
    /// So many metres of straight, smooth track.
    Road(f32),
    /// Two towers up to so many metres apart, which carry the rover over anything between.
    Lift(f32),
    /// Another place to land, which the ship can be called to.
    Pad,
    /// The rover loads here as at the ship. Plans and settlements within so many metres take crates straight from the hold.
    Depot(f32),
    /// Lights so many metres round it, where the careful driver goes as on a road.
    Lamp(f32),
    /// Stands by a site of this kind, and digs so many crates a minute of this.
    Mine(Id<Site>, f32, Id<Commodity>),
    /// Founds a settlement of the player's own, at this first stage: a home, or a great work.
    Settlement(Id<Growth>),
}

impl Check for Function {
    fn check(&self, at: &At) {
        let first = at.item(0);
        match self {
            Self::Bridge(metres) | Self::Road(metres) | Self::Lift(metres) => at.number("length", metres, 8.0, 60.0),
            Self::Depot(metres) | Self::Lamp(metres) => at.number("reach", metres, 0.0, 60.0),
            Self::Mine(site, rate, ore) => {
                site.check(&first);
                at.item(1).number("rate", rate, 0.01, 100.0);
                ore.check(&at.item(2));
            }
            Self::Settlement(id) => Growth::expect_first(id, &first),
            Self::Ornament | Self::Ramp | Self::Pad => {}
        }
    }
}

impl Structure {
    fn check_parts(&self, at: &At) {
        check_crates(&self.materials, &at.field("materials"));
        let is_its_own_shape = matches!(self.function, Function::Bridge(_) | Function::Ramp | Function::Road(_));
        if self.model.is_none() && !is_its_own_shape && !matches!(self.function, Function::Settlement(_)) {
            at.advise("nothing would stand there", "give it a `model`");
        }
    }
}

pub(super) fn check_crates(crates: &BTreeMap<Id<Commodity>, u32>, at: &At) {
    let (catalog, own) = (at.catalog(), at.own_id::<Growth>());
    for (id, count) in crates {
        at.key(id).bound(count, 1.0, 10_000.0);
        let is_unsold = catalog.get(id).is_some_and(|it| it.when == Condition::Never && !it.settles);
        let mut others = catalog.all::<Growth>().filter(|(other, _)| Some(*other) != own.as_ref());
        if is_unsold && !others.any(|(_, stage)| stage.makes.contains(id)) {
            at.key(id)
                .warn(format!("no market sells `{id}`, and no other stage makes it"), "add it to a stage's `makes`");
        }
    }
}
