//! Choices that are made by pointing or in a menu.

use crate::firm::Route;
use crate::goal::JobId;
use crate::shop::Service;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Growth, Hauler, Id, Mission, PlaceId, Rover, Ship, Shop, Structure, Way};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Order>();
}

/// A choice that is made by pointing or in a menu. One that makes no sense when its step comes is ignored.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// On foot, go to this point of the interior, or talk to whoever is there.
    WalkTo(Vec2),
    /// Make this place on the map the target.
    SetCourse(PlaceId),
    /// The same for any place in the world, and engage the autopilot.
    FlyTo(PlaceId),
    /// Give this reply, counted from 0.
    Reply(usize),
    /// Leave the conversation or the shop.
    Leave,
    /// At a market, buy up to this many crates.
    Buy(Id<Commodity>, u32),
    /// At a market, sell up to this many.
    Sell(Id<Commodity>, u32),
    /// At a contract board, sign this posting, counted from 0.
    Sign(usize),
    /// At an outfitter, have this done.
    Purchase(Service),
    /// Follow this job.
    Track(JobId),
    /// Drop this contract, or skip this mission if it allows that.
    Abandon(JobId),
    /// Begin a failed mission again, unless it has an `after_failure` of its own.
    Retry(Id<Mission>),
    /// Apply an effect, as content would. It is for scripts and tools; no menu sends it.
    Apply(Effect),
    /// At a contract board, sign this posting and promise its time.
    Promise(usize),
    /// On a planet, before the rover has left the ship, land at this pad instead, counted from 0.
    Land(usize),
    /// At the ship, have this many crates on the rover, as far as there are any and they fit.
    Load(Id<Commodity>, u32),
    /// At the ship, load what the jobs here are waiting for.
    LoadAsUsual,
    /// On a planet, drive with care to the site with this id or the nearest of this kind, and use it. In a race, race.
    DriveTo(String),
    /// The same by the short way.
    DriveShort(String),
    /// Turn the assist on or off.
    Assist(bool),
    /// Have the autopilot go by this way.
    SetWay(Way),
    /// From the rover, do this about a structure.
    Build(BuildOrder),
    /// Do this at the settlement that is being visited.
    Village(VillageOrder),
    /// Do this about one of the company's pilots.
    Firm(Id<Hauler>, FirmOrder),
}

/// A choice about a structure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BuildOrder {
    /// Show where this would go ahead of the rover, for `Interact` to place; or show nothing.
    Preview(Option<Id<Structure>>),
    /// Place its plan near the rover: the direction of its middle from the planet's centre, and the way that it faces.
    Place(Id<Structure>, Vec3, Vec3),
    /// Take down the structure or the plan whose site has this id, if it is near the rover.
    TakeDown(String),
}

/// A choice at a settlement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum VillageOrder {
    /// Have it work toward this stage, and hand over what that wants.
    Supply(Id<Growth>),
    /// Put up the price of its next stage, once that has all else.
    Fund,
    /// Go to one of its shops.
    Enter(Shop),
    /// Move up to so many crates into its store or, if that is negative, out.
    Store(Id<Commodity>, i32),
    /// At its garage, change to a spare of this hull.
    TakeShip(Id<Ship>),
    /// The same for a rover.
    TakeRover(Id<Rover>),
    /// Give it this name, if the player founded it.
    Rename(String),
}

/// A choice about one of the company's pilots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FirmOrder {
    /// Sign them.
    Hire,
    /// Give them a spare of this hull, in exchange for what they fly.
    Fly(Id<Ship>),
    /// Have them run this route from their next load on, or else rest.
    Run(Option<Route>),
    /// Pay for a tug to go out to them.
    SendTug,
    /// Let them go, once they are resting. Their ship stays.
    Dismiss,
}
