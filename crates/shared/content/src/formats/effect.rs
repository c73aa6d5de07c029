//! Changes that missions, dialogue and sites make to the game.

use crate::{
    Character, Commodity, Condition, Coordinates, Culture, Cutscene, Derelict, Dialogue, Duty, Fighter, Load, Location,
    Mission, Pilot, PlaceId, Site, Storm, Upgrade,
};
use farhaul_loader::Id;
use serde::{Deserialize, Serialize};

/// A change to the game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Sets a flag.
    Set(String),
    /// Clears a flag.
    Clear(String),
    /// Has the place that the player is in remember a name. It is like a flag that each place has its own of.
    Remember(String),
    /// Has it forget one.
    Forget(String),
    /// Buys all that `HasSpoiled` finds, for this share of each commodity's `price`.
    BuySpoiled(f32),
    /// Gives the player credits, up to the 4,294,967,295 that a purse holds.
    Pay(u32),
    /// Takes credits, down to none.
    Charge(u32),
    /// Puts crates in the hold: goods as far as they fit, and sealed cargo whether or not it does.
    Give(Id<Commodity>, u32),
    /// Takes crates from the rover and the hold. Sealed ones that were dropped go too.
    Take(Id<Commodity>, u32),
    /// Mends the hull.
    Repair,
    /// Fits an upgrade, and refunds the one that it replaces.
    Fit(Id<Upgrade>),
    /// Raises or lowers the player's standing with a culture.
    Standing(Id<Culture>, i32),
    /// Marks one of the scene's places on the map.
    Chart(PlaceId),
    /// Marks every place within this many units on the map.
    ChartNearby(f32),
    /// Begins a mission, unless it is under way, or is finished and not `repeatable`.
    Start(Id<Mission>),
    /// Opens a shop of the place that the player is at.
    Open(Shop),
    /// A character says this over the radio, while play goes on. The journal keeps it.
    Radio(Id<Character>, String),
    /// A character starts a conversation, wherever the player is.
    Call(Id<Character>, Id<Dialogue>),
    /// Shows a heading and a line under it, across the screen.
    Banner(String, String),
    /// Plays a short scene, once any conversation is over. Without a window it does nothing.
    Play(Id<Cutscene>),
    /// Adds to a counter, or takes from it. A counter starts at 0.
    Count(String, i64),
    /// Puts a counter back to 0.
    Reset(String),
    /// Charges as much of a counter as the player can pay, and takes that off it.
    Repay(String),
    /// Moves a mission under way to a stage, forward or back, whatever that stage's `when` is.
    Goto(Id<Mission>, String),
    /// Ends a mission under way unpaid, takes back what it lent, and runs its `on_fail`.
    Fail(Id<Mission>),
    /// Ends a mission under way as done, and pays for it.
    Finish(Id<Mission>),
    /// Brings a pilot's ship into space with a duty. One that is there already only takes the duty.
    Summon(Id<Pilot>, Location, Duty),
    /// Gives a pilot who is there another duty.
    Assign(Id<Pilot>, Duty),
    /// Sets crates adrift in space. They are marked, and stay until they are scooped up.
    Crates(Id<Commodity>, u32, Location),
    /// Adds crates to a market's stock, or takes them. Its price follows, and both drift back.
    Stock(PlaceId, Id<Commodity>, i32),
    /// Gives a station to a culture, with its colours, patrols, shops and standing. Its walls stay.
    Owner(PlaceId, Id<Culture>),
    /// Lights the beacon of the place that the player is at, on a frontier. Its lane opens when they are next in space.
    Light,
    /// Puts a load in space, to be towed. One that `is_needed` is not put there twice.
    Adrift(Id<Load>, Location),
    /// Takes away every load of this kind, in tow or adrift, with what is in it.
    Unload(Id<Load>),
    /// Moves up to this many crates from the hold into a pod on the tow line.
    Pod(Id<Commodity>, u32),
    /// Brings so many roaming fighters there. They attack once they see the player.
    Ambush(Id<Fighter>, u32, Location),
    /// Every roaming pirate that is in space gives up, and leaves.
    StandDown,
    /// A mission's foes that are in space count as destroyed, and leave.
    Surrender,
    /// Raises a storm, which drifts for three minutes.
    Storm(Id<Storm>, Location),
    /// Raises a structure, finished, on the planet that the player is on, if it fits: its middle's latitude and longitude,
    /// and its heading in turns.
    Build(Id<crate::Structure>, f32, f32, f32),
    /// Takes a planet's camp to a stage for nothing, by the fewest stages between. None of their effects happens.
    Grow(PlaceId, Id<crate::Growth>),
    /// Puts a new load on the player's tow line.
    Hitch(Id<Load>),
    /// Lights a beacon at the place that the player is at, which drives the dark back for this many units.
    Shine(f32),
    /// One of the company's pilots who is at work breaks down.
    Mishap,
    /// Gets those who have broken down near the player going again.
    Rescue,
    /// Puts a wreck in space and on the map, in place of any that an effect has put there with the same tag.
    Wreck {
        /// Its kind.
        id: Id<Derelict>,
        /// What missions call it.
        tag: String,
        /// Where it is, or as near as there is room.
        at: Location,
        /// Its name, if not a generated one.
        #[serde(default)]
        name: Option<String>,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
    /// Puts a site on a planet, in place of any that an effect has put there with the same id.
    Site {
        /// The planet.
        planet: PlaceId,
        /// What missions call it.
        id: String,
        /// What it is. It cannot be a race.
        site: Id<Site>,
        /// It stands on the nearest open ground to this that a rover can reach; anywhere if left out.
        #[serde(default)]
        at: Option<Coordinates>,
        /// Its name, if not its kind's.
        #[serde(default)]
        name: Option<String>,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
}

impl Effect {
    /// The words in it that the player reads.
    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Radio(_, words) => vec![words],
            Self::Banner(heading, line) => vec![heading, line],
            Self::Wreck { name, .. } | Self::Site { name, .. } => name.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

/// A counter to do business at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Shop {
    /// Buys and sells commodities.
    Market,
    /// Offers contracts.
    Contracts,
    /// Repairs, and sells upgrades, hulls and rovers.
    Outfitter,
}
