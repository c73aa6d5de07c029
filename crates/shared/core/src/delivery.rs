//! Deliveries by hand: what is owed at each door, and the receipt for what came.

use crate::goal::{JobId, Mark};
use crate::place::Place;
use crate::state::StateApp;
use crate::wear::Harm;
use bevy::prelude::*;
use farhaul_content::{Commodity, Id, PlaceId};

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Consignments>().sim_message::<Settle>().sim_message::<Receipt>();
}

/// The deliveries of the stages that are open, beginning with the job that is being followed.
#[derive(Resource, Debug, Default, PartialEq, Deref)]
pub struct Consignments(pub Vec<Consignment>);

/// Crates that are owed at one door.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consignment {
    /// Whose they are.
    pub job: JobId,
    /// Where the door is.
    pub place: PlaceId,
    /// Which it is.
    pub mark: Mark,
    /// What is owed.
    pub cargo: Id<Commodity>,
    /// How many are still to come.
    pub crates: u32,
    /// The credits that the job would pay if the player settled now, if they may.
    pub settlement: Option<u32>,
    /// The credits that it would pay if all that the player still has arrived as it is.
    pub prospect: u32,
}

impl Consignment {
    /// So many crates, with no pay.
    pub fn new(job: JobId, place: PlaceId, mark: Mark, cargo: Id<Commodity>, crates: u32) -> Self {
        Self { job, place, mark, cargo, crates, settlement: None, prospect: 0 }
    }
}

impl Consignments {
    /// Those for a place.
    pub fn at<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Consignment> + Clone {
        self.iter().filter(|it| it.place == place.id)
    }
}

/// The player gives up the rest of a job's delivery at this door.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Settle {
    /// The job.
    pub job: JobId,
    /// What a stage might know the door as.
    pub marks: Vec<Mark>,
}

impl Settle {
    /// At the door that has these marks.
    pub fn new(job: JobId, marks: Vec<Mark>) -> Self {
        Self { job, marks }
    }
}

/// Crates have been handed over, or a delivery has been settled. Amounts are credits.
#[derive(Message, Clone, Debug, Default)]
#[non_exhaustive]
pub struct Receipt {
    /// Who took them.
    pub host: String,
    /// What they said.
    pub remark: String,
    /// The cargo's name.
    pub cargo: String,
    /// How many crates have come so far.
    pub handed: u32,
    /// How many were owed in all.
    pub owed: u32,
    /// Whether that is the end of it.
    pub is_final: bool,
    /// Whether the job goes on, so that its pay has yet to reach the purse.
    pub is_held: bool,
    /// What the job pays for a whole load.
    pub pay: u32,
    /// For each harm, or `None` for those that are missing: how many crates, and what that cost.
    pub losses: Vec<(Option<Harm>, u32, u32)>,
    /// What side goals and a promised time add, or what a broken promise takes.
    pub bonus: i64,
}
