//! What the player is meant to do, and how the world reports what they did.

use crate::place::Place;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Character, Condition, Deed, Id, Mission, Pilot, PlaceId, Purpose, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Objective>().sim_message::<Used>().sim_message::<DeedDone>();
}

/// Names one mission or contract that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct JobId(pub u32);

/// Something at a place that a stage can point to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mark {
    /// The place itself, as when a wreck is salvaged.
    Whole,
    /// A person's or site's id, or a kind of site.
    Named(String),
    /// The keeper of a service.
    Keeper(Purpose),
    /// A character who is visiting.
    Guest(Id<Character>),
    /// A pilot who has been hailed.
    Pilot(Id<Pilot>),
}

/// An open stage of a mission or contract.
#[derive(Clone)]
pub struct Goal {
    /// Whose stage it is.
    pub job: JobId,
    /// The whole mission.
    pub mission: Arc<Mission>,
    /// How many of its stages are behind the player.
    pub index: usize,
    /// Whether it came from a contract board.
    pub is_contract: bool,
    /// How much of what the stage counts is done, and how much there is to do.
    pub count: Option<(u32, u32)>,
    /// Which of the stage's foes are still to be destroyed.
    pub foes_left: Vec<usize>,
}

impl Goal {
    /// The stage.
    pub fn stage(&self) -> &Stage {
        &self.mission.stages[self.index]
    }

    /// Whether the stage happens at this place.
    pub fn is_at(&self, place: &Place) -> bool {
        self.stage().place.as_ref() == Some(&place.id)
    }

    /// What the stage points to there.
    pub fn mark(&self) -> Mark {
        Mark::of(self.stage())
    }
}

impl Mark {
    /// What a stage points to at its place.
    pub fn of(stage: &Stage) -> Self {
        let guest = stage.meet.as_ref().map(|meeting| Self::Guest(meeting.who.clone()));
        guest
            .or(stage.keeper.map(Self::Keeper))
            .or(stage.addressee.clone().or(stage.spot.clone()).map(Self::Named))
            .unwrap_or(Self::Whole)
    }
}

/// A job's mission never changes, so its id stands for it.
impl std::fmt::Debug for Goal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (self.job, self.index, self.count, &self.foes_left).fmt(formatter)
    }
}

impl PartialEq for Goal {
    fn eq(&self, other: &Self) -> bool {
        (self.job, self.index, self.count, &self.foes_left) == (other.job, other.index, other.count, &other.foes_left)
    }
}

/// A goal for each job under way. The first is the one that the player is following.
///
/// A job with several stages open has a goal for each, one after another, with its side goals last.
#[derive(Resource, Debug, Default, PartialEq, Deref)]
pub struct Objective(pub Vec<Goal>);

impl Objective {
    /// Whether some goal points to the thing at this place that has these marks.
    pub fn wants(&self, place: &Place, marks: &[Mark]) -> bool {
        self.iter().any(|goal| goal.is_at(place) && marks.contains(&goal.mark()))
    }

    /// The first thing that `pick` finds in what the followed job is waiting for. An encounter does not count as one.
    pub fn awaited<T>(&self, mut pick: impl FnMut(&Condition) -> Option<T>) -> Option<T> {
        let followed = self.by_job().find(|goals| !goals[0].mission.is_encounter)?;
        followed.iter().find_map(|goal| goal.stage().until.find_part(&mut pick))
    }

    /// Whether some goal marks this pilot.
    pub fn marks_pilot(&self, pilot: &Id<Pilot>) -> bool {
        self.iter().any(|goal| goal.stage().pilot.as_ref() == Some(pilot))
    }

    /// The goals of each job in turn.
    pub fn by_job(&self) -> impl Iterator<Item = &[Goal]> {
        self.chunk_by(|a, b| a.job == b.job)
    }

    /// Whether some goal has foes left to destroy at this place.
    pub fn has_foes_at(&self, place: &Place) -> bool {
        self.iter().any(|goal| goal.is_at(place) && !goal.foes_left.is_empty())
    }

    /// Whether there is something to do, and none of it is at this place, so that the ship should be marked.
    pub fn leads_away_from(&self, place: &Place) -> bool {
        let leads = |goal: &Goal| goal.stage().place.is_some() || goal.stage().until == Condition::InSpace;
        self.iter().any(leads) && !self.iter().any(|goal| goal.is_at(place))
    }
}

/// The player has used a site or a wreck, greeted a keeper, or finished speaking to someone.
#[derive(Message, Clone, Debug)]
pub struct Used {
    /// Where.
    pub place: PlaceId,
    /// What a stage might know it as.
    pub marks: Vec<Mark>,
}

/// The player has done something that a stage may count, this many times.
#[derive(Message, Clone, Debug)]
pub struct DeedDone(pub Deed, pub u32);
