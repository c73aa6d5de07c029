//! Pirates and patrols.

use crate::{Character, Commodity, Condition, Dialogue, Effect, Livery, Model, Ship, Span, Weapon};
use farhaul_loader::{At, Check, Id, Kind, record};
use glam::Vec2;
use serde::{Deserialize, Serialize};

record! {
    /// An armed pilot, from fighters/.
    Fighter {
        /// Shown over the ship.
        name: String,
        /// Whose side it is on.
        side: Side = Side::Pirate,
        /// Its hull.
        ship: Id<Ship>,
        /// Its gun, if not the hull's own.
        weapon: Option<Id<Weapon>> = None,
        /// Its colours, if not the hull's own. A patrol wears its culture's.
        livery: Option<Livery> = None,
        /// How it fights.
        tactic: Tactic,
        /// Multiplies its hull and shield.
        toughness: f32 [0.05, 20] = 1.0,
        /// Multiplies the damage that it does.
        damage: f32 [0, 20] = 0.5,
        /// It runs when its hull is below this share. A mission's foes never do.
        nerve: f32 [0, 1] = 0.0,
        /// The danger at which it roams: 0 at the edge of home, and 1 more for each `danger_step` beyond.
        danger: Span [0, 1000] = Span(0.0, 1000.0),
        /// How many copies go in the bag that encounters are drawn from; 0 for missions only.
        copies: u32 [0, 20] = 1,
        /// How many roam together.
        pack: Span [1, 6] = Span(1.0, 1.0),
        /// Credits for destroying it.
        bounty: u32 [0, 1000000] = 0,
        /// The crates that it spills, one for each entry.
        loot: Vec<Id<Commodity>> [0, 16] = Vec::new(),
        /// What it says on sighting the player. It picks one.
        hails: Vec<String> = Vec::new(),
        /// How to deal with it, in a few words, shown under its name.
        hint: String = String::new(),
        /// Credits for which it leaves with its pack, if it is roaming; 0 if it cannot be bought.
        bribe: u32 [0, 1000000] = 0,
        /// The share of a shot that a plate over its front half stops.
        front_armour: f32 [0, 1] = 0.0,
        /// What can be shot off it. A ship with any has a bar across the top of the screen.
        parts: Vec<ShipPart> [0, 12] = Vec::new(),
        /// How it changes as its hull is lost, in order.
        phases: Vec<Phase> [0, 8] = Vec::new(),
    } then check_phases
}

record! {
    /// A part of a large ship. A shot counts against it where it meets the ship's outline.
    ShipPart {
        /// Shown to players.
        name: String,
        /// Its middle, in units, with the ship's nose toward +y.
        at: Vec2 [-600, 600],
        /// Units.
        radius: f32 [10, 300] = 60.0,
        /// Damage that it can take. With none it cannot be shot off.
        hull: f32 [0, 100000] = 100.0,
        /// The share of the ship's hull that goes with it. While a part with any is open, the hull itself is armoured.
        share: f32 [0, 1] = 0.0,
        /// How many of the `phases` must have begun for it to open. Until then it neither fires nor is hurt.
        phase: u32 [0, 8] = 0,
        /// What it looks like, at 10 units to the metre.
        model: Option<Id<Model>> = None,
        /// Its gun.
        weapon: Option<Id<Weapon>> = None,
        /// Where that points, in turns clockwise from the nose.
        facing: f32 [-1, 1] = 0.0,
        /// Turns that it can swing to either side.
        arc: f32 [0, 0.5] = 0.2,
        /// With any it is a hatch: a player who keeps beside it for a few seconds is answered with this.
        dialogue: Option<Id<Dialogue>> = None,
        /// Who answers, if the ship itself does not.
        speaker: Option<Id<Character>> = None,
        /// When such a hatch is answered.
        when: Condition = Condition::Always,
    }
}

record! {
    /// A later part of a fight.
    Phase {
        /// It begins when less than this share of the hull is left.
        below: f32 [0, 1],
        /// How the ship fights from then on.
        tactic: Tactic,
        /// It takes the place of the fighter's `hint`.
        hint: String = String::new(),
        /// What happens as it begins.
        effects: Vec<Effect> = Vec::new(),
    }
}

impl Fighter {
    fn check_phases(&self, at: &At) {
        if !self.phases.is_sorted_by(|earlier, later| earlier.below > later.below) {
            at.field("phases").advise("these phases are out of order", "give each a lower `below` than the one before");
        }
        for (index, part) in self.parts.iter().enumerate() {
            at.field("parts").item(index).field("phase").bound(&part.phase, 0.0, self.phases.len() as f64);
        }
    }
}

impl Kind for Fighter {
    const FOLDER: &'static str = "fighters";
    const NOUN: &'static str = "fighter";
}

/// Whose side a fighter is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Side {
    /// Attacks the player, until given cargo.
    Pirate,
    /// Attacks pirates, and a player whom its culture has outlawed.
    Patrol,
}

impl Check for Side {}

/// How a fighter fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Tactic {
    /// Closes in, and stays close.
    Chase,
    /// Makes a fast pass, breaks away, and comes round again.
    Joust,
    /// Keeps to the end of its gun's range, and backs off when approached.
    Snipe,
    /// Shows its line, and then charges along it.
    Ram,
    /// Goes for what the player tows, cuts the line and runs with it. With nothing to steal, it jousts.
    Steal,
    /// Keeps ahead of the player, and fires astern. It is for mines.
    Lay,
    /// Circles, with its side to the player.
    Circle,
}

impl Check for Tactic {}
