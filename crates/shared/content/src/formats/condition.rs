//! Questions that missions, dialogue and sites ask about the game.

use crate::{Action, Commodity, Culture, Hauler, Load, Mission, Pilot, PlaceId, Region, Rover, Ship, Upgrade};
use farhaul_loader::Id;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Something that is true or false of the game now.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Condition {
    /// Always true.
    Always,
    /// The opposite.
    Not(Box<Condition>),
    /// Every one is true.
    All(Vec<Condition>),
    /// At least one is true.
    Any(Vec<Condition>),
    /// An effect has set this flag.
    Flag(String),
    /// The player has at least this many credits.
    Credits(u32),
    /// The hold and the rover have at least this many crates together.
    Carrying(Id<Commodity>, u32),
    /// The hold has room for this many crates.
    Room(u32),
    /// The hold has something to sell.
    HasGoods,
    /// The hold has goods that are in less than half their condition.
    HasSpoiled,
    /// `Remember` has been applied with this name at the place that the player is in.
    Remembers(String),
    /// The player has delivered by hand to the place that they are in, and the latest at each door was clean.
    Served,
    /// The latest delivery to some door there was not.
    LetDown,
    /// The hull is damaged.
    Damaged,
    /// The player's standing with a culture is at least this, from -100 to 100.
    Standing(Id<Culture>, i32),
    /// The hull and its upgrades are worth at least this many credits.
    ShipWorth(u32),
    /// The player is flying.
    InSpace,
    /// The player is docked or landed here.
    At(PlaceId),
    /// The mission is at the stage with this id.
    Stage(Id<Mission>, String),
    /// The mission is finished.
    Done(Id<Mission>),
    /// `Start` would begin the mission, and the scene has every place that it goes to.
    Available(Id<Mission>),
    /// In a stage: the player is docked or landed at its place, or near it if it has no dock.
    Arrived,
    /// In a stage: the player has just used its site or wreck, or spoken to its person.
    Used,
    /// In a stage: all of its foes are destroyed.
    Cleared,
    /// In a stage: the player has done this so many times since it began.
    Did(Deed, u32),
    /// In a stage: so many seconds have passed since it began.
    Elapsed(f32),
    /// In a side goal's `until`: the rest of the mission has just been finished.
    Finished,
    /// Never true.
    Never,
    /// True with this chance. It is rolled once for each stage begun, conversation opened or event tried, and
    /// anywhere else once for each game.
    Chance(f32),
    /// The counter is at least this.
    AtLeast(String, i64),
    /// The mission has begun and not ended.
    UnderWay(Id<Mission>),
    /// The mission has failed, and has not begun again.
    Failed(Id<Mission>),
    /// The player's ship is within this many units of a place's edge, or in it.
    Near(PlaceId, f32),
    /// The player's ship is within this many units of a point.
    NearPoint(DVec2, f32),
    /// The player is in a region of this kind.
    InRegion(Id<Region>),
    /// The player is in a station.
    InStation,
    /// The player is in a station that this culture owns.
    AtCulture(Id<Culture>),
    /// The player is on a planet.
    OnPlanet,
    /// The player is on a planet, where the sun is up.
    Day,
    /// The player is on a planet, where it is dark.
    Night,
    /// The ship or the rover is going at least this many m/s, as the HUD shows.
    Speed(f32),
    /// At least this share of the hull is left.
    Hull(f32),
    /// This upgrade is fitted.
    Fitted(Id<Upgrade>),
    /// The player has this hull.
    HasShip(Id<Ship>),
    /// The player has this rover.
    HasRover(Id<Rover>),
    /// The pilot is docked or landed at a place, or near it if it has no dock.
    PilotAt(Id<Pilot>, PlaceId),
    /// The pilot is flying within this many units of the player.
    PilotNear(Id<Pilot>, f32),
    /// Less than this share of the pilot's hull is left.
    PilotHurt(Id<Pilot>, f32),
    /// The pilot's ship is destroyed, and has not been summoned again.
    PilotDestroyed(Id<Pilot>),
    /// The player has hailed the pilot, and heard them out, since they were last given a duty.
    PilotHailed(Id<Pilot>),
    /// In a stage: its `deliver` is all handed over, or the player has settled for less.
    Delivered,
    /// The player has this many crates on the rover, of any sort.
    Loaded(u32),
    /// This many crates lie dropped on the planet that the player is on.
    Dropped(u32),
    /// The player has some of this, in at least this condition on average: 1 for whole, and 0 for ruined.
    Intact(Id<Commodity>, f32),
    /// The player's rank as a courier is at least this, counted from 0.
    Rank(u32),
    /// The player is flying in the dark.
    InDark,
    /// The player is flying along a lane.
    OnLane,
    /// The player is flying in a storm.
    InStorm,
    /// The player is riding a current.
    InCurrent,
    /// The player has been slung out of a well, and it has not worn off.
    Slung,
    /// The ship's lamp is on.
    LampOn,
    /// The player has pinged in the last few seconds.
    Pinged,
    /// Some ship is attacking the player.
    Hunted,
    /// The player has a load of this kind in tow, whether flying or docked.
    Towing(Id<Load>),
    /// The player has anything in tow.
    HasTow,
    /// The player has this pilot's ship in tow, whether flying or docked.
    PilotTowed(Id<Pilot>),
    /// The player is more than this many units from where the latest encounter began.
    Strayed(f32),
    /// So many of this structure stand, on all planets together.
    Built(Id<crate::Structure>, u32),
    /// So many stand on this planet.
    BuiltOn(PlaceId, Id<crate::Structure>, u32),
    /// One stands on this planet, or its plan does.
    Planned(PlaceId, Id<crate::Structure>),
    /// This planet's camp has grown by so many stages.
    Grown(PlaceId, u32),
    /// So many settlements have reached this stage, or passed it.
    Reached(Id<crate::Growth>, u32),
    /// The player is on a planet where one has.
    InVillage(Id<crate::Growth>),
    /// The player's plans and the settlements that they have visited want more of this than the player has.
    Wanted(Id<Commodity>),
    /// A beacon is lit within `lane_range` of this place, which is in the world.
    Lit(PlaceId),
    /// The player has run so many routes, each by buying in one place and selling or delivering in another.
    Routes(u32),
    /// So many of the company's pilots have a ship and a route.
    Hired(u32),
    /// This pilot works for the player.
    Employs(Id<Hauler>),
    /// They have delivered so many loads.
    Hauled(u32),
    /// One of them has broken down, and no tug is on its way.
    Mayday,
    /// The same for this one.
    Stranded(Id<crate::Hauler>),
    /// The company has so many ships, spare or with a pilot.
    Ships(u32),
}

/// Something that a stage can count.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Deed {
    /// Held an action for a step.
    Hold(Action),
    /// Scooped up a crate of this in space, other than one that the player dropped.
    Scoop(Id<Commodity>),
    /// Bought a crate.
    Buy,
    /// Sold a crate.
    Sell,
    /// Bought an upgrade, a hull or a rover.
    Refit,
    /// Finished a contract.
    Contract,
    /// Destroyed a pirate.
    Victory,
    /// Towed a load of this kind to a station that bought it.
    Tow(Id<Load>),
    /// Docked or landed neatly by hand: quickly, and without a bump.
    NeatDocking,
}

impl Condition {
    /// Itself, and every condition inside it.
    pub fn parts(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.inner().iter().flat_map(Self::parts)).collect()
    }

    /// The first answer that `pick` gives for one of its [parts](Self::parts). It allocates nothing.
    pub fn find_part<T>(&self, pick: &mut impl FnMut(&Self) -> Option<T>) -> Option<T> {
        pick(self).or_else(|| self.inner().iter().find_map(|inner| inner.find_part(pick)))
    }

    fn inner(&self) -> &[Self] {
        match self {
            Self::Not(inner) => std::slice::from_ref(&**inner),
            Self::All(inner) | Self::Any(inner) => inner,
            _ => &[],
        }
    }
}
