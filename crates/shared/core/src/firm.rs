//! The player's company: its pilots, their routes, and the spare ships and rovers.

use crate::body::check_position;
use crate::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Hauler, Id, PlaceId, Rover, Ship};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Prospects>().sim_message::<AskProspects>();
}

/// Steps; later than any game lasts, and far from overflowing.
const LATEST: u64 = 1 << 50;

/// The player's company.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Firm {
    /// Its pilots, in the order that they were hired.
    pub hands: Vec<Hand>,
    /// Those that the player has run, oldest first.
    pub routes: Vec<Route>,
    /// The ships that nobody is flying.
    pub ships: Vec<Spare<Ship>>,
    /// The rovers that the player is not using.
    pub rovers: Vec<Spare<Rover>>,
    /// Loads that its pilots have delivered.
    pub hauls: u32,
    /// Credits that they have made for the player, in all.
    pub earned: i64,
    /// Of those, the credits that the player has been told of.
    pub reported: i64,
    /// Where the player last bought each commodity.
    bought_at: BTreeMap<Id<Commodity>, PlaceId>,
}

/// A ship or a rover that the player owns and is not using.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "Id<T>: Serialize + for<'a> Deserialize<'a>")]
#[non_exhaustive]
pub struct Spare<T> {
    /// What it is.
    pub kind: Id<T>,
    /// Its list price, to pay back if a mod takes it away.
    pub price: u32,
}

impl<T> Clone for Spare<T> {
    fn clone(&self) -> Self {
        Self::new(self.kind.clone(), self.price)
    }
}

impl<T> Spare<T> {
    /// One of this kind and list price.
    pub fn new(kind: Id<T>, price: u32) -> Self {
        Self { kind, price }
    }
}

/// Goods that are bought in one place, and sold or delivered in another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// What is carried.
    pub cargo: Id<Commodity>,
    /// Where it is bought.
    pub from: PlaceId,
    /// Where it goes.
    pub to: PlaceId,
}

/// A pilot who has been hired.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hand {
    /// Who they are.
    pub who: Id<Hauler>,
    /// Shown to players.
    pub name: String,
    /// Credits that they were signed for.
    pub fee: u32,
    /// What they fly.
    pub ship: Option<Spare<Ship>>,
    /// What they run, from their next load on.
    pub route: Option<Route>,
    /// The flight that they are on.
    pub leg: Option<Flying>,
    /// Credits that their last load made the player.
    pub latest: i64,
}

/// One flight of a route, from loading in one port to being ready in the next. Times are steps of the game's age.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flying {
    /// What it is part of.
    pub route: Route,
    /// Whether it is the way out, and not the way back.
    pub is_outward: bool,
    /// Its corners, from port to port.
    pub way: Vec<Position>,
    /// When it leaves, and when it arrives.
    pub times: (u64, u64),
    /// When it breaks down, if it does, and when a tug gets there if one is sent.
    pub mishap: Option<(u64, Option<u64>)>,
    /// Crates aboard.
    pub crates: u32,
    /// Credits that they cost.
    pub cost: u32,
    /// Of those, what the player has paid already, for crates that a settlement of their own is waiting for.
    pub advance: u32,
}

/// The ship of one of the company's pilots, while it is near the player.
#[derive(Component, Clone, Debug, Deref)]
pub struct Hauling(pub Id<Hauler>);

/// Asks what each route would make with this pilot. It is in [`Prospects`] by the next frame, even while the game is paused.
#[derive(Message, Clone, Debug)]
pub struct AskProspects(pub Id<Hauler>);

/// The latest answer, best first.
#[derive(Resource, Debug, Default, Deref)]
pub struct Prospects(pub Vec<Prospect>);

/// What one route would make, at today's prices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// Which.
    pub route: Route,
    /// Crates in the next load.
    pub crates: u32,
    /// Of those, how many a settlement is waiting for.
    pub supplies: u32,
    /// Credits that the player would make on it.
    pub profit: i64,
    /// For the way there and back.
    pub seconds: f32,
    /// The share of the way that is dark.
    pub dark: f32,
}

impl Prospect {
    /// One with no load.
    pub fn new(route: Route, seconds: f32, dark: f32) -> Self {
        Self { route, crates: 0, supplies: 0, profit: 0, seconds, dark }
    }

    /// Credits a minute.
    pub fn pace(&self) -> i64 {
        (self.profit as f32 * 60.0 / self.seconds) as i64
    }
}

impl Firm {
    /// The most routes that are remembered, besides those that somebody is running.
    const MOST_ROUTES: usize = 40;
    /// The most spare ships, and the most spare rovers.
    pub const MOST_SPARES: usize = 100;

    /// Notes that the player has come by some goods at a place.
    pub fn note_purchase(&mut self, cargo: &Id<Commodity>, place: &PlaceId) {
        self.bought_at.insert(cargo.clone(), place.clone());
    }

    /// Notes that they have sold or delivered some, which makes a route if those came from elsewhere.
    pub fn note_sale(&mut self, cargo: &Id<Commodity>, place: &PlaceId) {
        let Some(from) = self.bought_at.get(cargo).filter(|from| *from != place) else { return };
        let route = Route { cargo: cargo.clone(), from: from.clone(), to: place.clone() };
        self.routes.retain(|it| *it != route);
        self.routes.push(route);
        let is_idle = |route: &Route| {
            self.hands
                .iter()
                .all(|it| it.route.as_ref() != Some(route) && it.leg.as_ref().is_none_or(|leg| leg.route != *route))
        };
        if self.routes.iter().filter(|route| is_idle(route)).count() > Self::MOST_ROUTES {
            let oldest = self.routes.iter().position(is_idle);
            self.routes.remove(oldest.unwrap_or(0));
        }
    }

    /// The pilot with this id, if they have been hired.
    pub fn hand(&self, who: &Id<Hauler>) -> Option<&Hand> {
        self.hands.iter().find(|hand| hand.who == *who)
    }
}

impl Hand {
    /// One with no ship or route yet.
    pub fn new(who: Id<Hauler>, name: String, fee: u32) -> Self {
        Self { who, name, fee, ship: None, route: None, leg: None, latest: 0 }
    }

    /// Whether they have broken down by a step, and no tug is on its way.
    pub fn is_stranded(&self, now: u64) -> bool {
        self.leg.as_ref().is_some_and(|leg| matches!(leg.mishap, Some((when, None)) if when <= now))
    }

    /// The id of the buoy that they put out then.
    pub fn buoy(&self) -> PlaceId {
        PlaceId::new(format!("mayday#{}", self.who))
    }
}

impl Flying {
    /// An empty one that does not break down.
    pub fn new(route: Route, is_outward: bool, way: Vec<Position>, times: (u64, u64)) -> Self {
        Self { route, is_outward, way, times, mishap: None, crates: 0, cost: 0, advance: 0 }
    }

    /// Where it ends.
    pub fn port(&self) -> &PlaceId {
        if self.is_outward { &self.route.to } else { &self.route.from }
    }

    /// Whether it is broken down at a step.
    pub fn is_adrift(&self, now: u64) -> bool {
        self.mishap.is_some_and(|(when, _)| when <= now)
    }

    /// Where it is at a step.
    pub fn position(&self, now: u64) -> Position {
        let ((leaves, arrives), now) = (self.times, self.mishap.map_or(now, |(when, _)| now.min(when)));
        let share = (now.saturating_sub(leaves) as f32 / arrives.saturating_sub(leaves).max(1) as f32).min(1.0);
        let legs = self.way.array_windows().map(|&[from, to]| (from, to - from));
        let mut left = share * legs.clone().map(|(_, span)| span.length()).sum::<f32>();
        for (from, span) in legs {
            if left < span.length() {
                return from + span.normalize() * left;
            }
            left -= span.length();
        }
        self.way.last().copied().unwrap_or_default()
    }
}

impl Section for Firm {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        let legs = self.hands.iter().filter_map(|hand| hand.leg.as_ref());
        let times = |leg: &Flying| [leg.times.0, leg.times.1, leg.mishap.map_or(0, |it| it.0.max(it.1.unwrap_or(0)))];
        let sums = self.hands.iter().map(|hand| hand.latest).chain([self.earned, self.reported]);
        if legs.clone().flat_map(times).chain(sums.map(i64::unsigned_abs)).any(|number| number > LATEST) {
            return Err("no company is that old".into());
        }
        if legs.clone().any(|leg| leg.crates > crate::CargoHold::MOST_CRATES / 100) {
            return Err("no hauler carries that many crates".into());
        }
        legs.flat_map(|leg| &leg.way).try_for_each(|at| check_position(*at))
    }
}
