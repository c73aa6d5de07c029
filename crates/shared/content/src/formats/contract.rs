//! Templates from which contract boards make their offers.

use crate::{Commodity, Condition, Fighter, Purpose, Site, Span, Subject};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};

record! {
    /// A kind of contract, from contracts/. In its texts `{n}` and `{cargo}` are the load, `{name}` is a
    /// person, `{from}` is the station that offers it, and `{place}` is where the leg goes, or where the
    /// last leg that goes anywhere new does.
    Contract {
        /// What the board calls this kind of work.
        name: String,
        /// The title of an offer.
        title: String,
        /// The details. Each offer has one of these.
        about: Vec<String> [1, 100],
        /// How many copies go in the bag that offers are drawn from.
        copies: u32 [0, 20] = 1,
        /// The standing with the station's culture that it needs.
        standing: f32 [-100, 100] = -100.0,
        /// When boards offer it.
        when: Condition = Condition::Always,
        /// What is carried. Each offer has one of these.
        cargo: Vec<Id<Commodity>> = Vec::new(),
        /// How many crates.
        crates: Span [1, 1000] = Span(1.0, 1.0),
        /// Units from one place to the next.
        reach: Span [0, 80000] = Span(0.0, 16000.0),
        /// Done in order. Cargo that no leg loads or gathers comes aboard on signing.
        legs: Vec<Leg> [1, 12],
        /// Credits for the job.
        pay: u32 [0, 1000000],
        /// Further credits for each 1,000 units flown.
        pay_per_km: u32 [0, 100000] = 0,
        /// Further credits for each crate, on top of what it would sell for.
        pay_per_crate: u32 [0, 100000] = 0,
        /// Whether its cargo is handed over in person. Its pay then follows the load's traits, the last mile, the
        /// courier's rank and what arrives, and a time can be promised.
        by_hand: bool = false,
        /// Whether its cargo goes in a pod on the tow line, so that it needs no room in the hold. It must be sealed.
        towed: bool = false,
        /// The courier's rank that it needs, counted from 0.
        rank: u32 [0, 20] = 0,
    } then check_legs
}

impl Kind for Contract {
    const FOLDER: &'static str = "contracts";
    const NOUN: &'static str = "contract";

    fn placeholders(field: &str) -> &'static [&'static str] {
        match field {
            "title" | "about" | "text" => &["{n}", "{cargo}", "{name}", "{from}", "{place}"],
            _ => &[],
        }
    }
}

record! {
    /// One part of a contract.
    Leg {
        /// What to do, for the objective card.
        text: String,
        /// The kind of place to go to; back to the station that offered it if left out.
        to: Option<Subject> = None,
        /// At a station, whose keeper to see.
        keeper: Purpose = Purpose::Contracts,
        /// Whether it is `{name}` who must be found there instead, on their rounds.
        addressed: bool = false,
        /// On a planet, the kind of site to use.
        site: Option<Id<Site>> = None,
        /// What becomes of the cargo.
        cargo: Handling = Handling::Keep,
        /// Ships to destroy there. The place is never one near home.
        foes: Vec<Id<Fighter>> [0, 12] = Vec::new(),
    }
}

/// What a leg does with the cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Handling {
    /// Nothing.
    Keep,
    /// It comes aboard.
    Load,
    /// The player mines it, in a belt that has it.
    Gather,
    /// It is handed over.
    Unload,
}

impl Check for Handling {}

impl Contract {
    fn check_legs(&self, at: &At) {
        let legs = at.field("legs");
        if self.towed && self.cargo.iter().any(|id| at.catalog().get(id).is_some_and(|cargo| !cargo.sealed)) {
            at.field("towed").advise("only sealed cargo can be sent in a pod", "give its commodities `sealed: true`");
        }
        for (index, leg) in self.legs.iter().enumerate() {
            if leg.cargo != Handling::Keep && self.cargo.is_empty() {
                legs.item(index).field("cargo").advise("this contract has no cargo", "list some in its `cargo`");
            }
            if leg.cargo == Handling::Gather && leg.to != Some(Subject::Belt) {
                legs.item(index).field("cargo").advise("there is nothing to gather here", "write `to: Belt`");
            }
            if leg.site.is_some() && leg.to != Some(Subject::Planet) {
                legs.item(index).field("site").advise("only planets have sites", "write `to: Planet`");
            }
        }
    }
}
