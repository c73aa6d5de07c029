//! Choices that are made by pointing or in a menu.

use crate::goal::JobId;
use crate::shop::Service;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id, Mission, PlaceId, Way};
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
}
