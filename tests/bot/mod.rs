//! A player made of code. It reads the game as the screen shows it, and acts only through `Controls` and `Order`s.
//!
//! Every skill may fail, as when the ship is wrecked on the way. Whoever asked looks again and retries.

pub mod building;
mod business;
mod fighting;
mod firsts;
mod flying;
mod goals;
mod managing;
mod novelties;
mod on_foot;
mod riding;
mod roving;
mod sourcing;

pub use firsts::Firsts;
pub use novelties::Novelties;
pub use riding::Care;

use crate::support::Game;
use farhaul_content::{Commodity, Id};
use farhaul_core::{Age, STEPS_PER_SECOND, Whereabouts};
use farhaul_math::Rand;
use std::collections::BTreeMap;

pub struct Bot {
    pub game: Game,
    /// For what it says.
    rand: Rand,
    /// Whether it spends on its ship, and trades along the way, as a player in a career would.
    pub is_ambitious: bool,
    /// The start of a reply that it gives whenever it can.
    pub insists_on: Option<&'static str>,
    /// Minutes of play.
    pub first_upgrade: Option<f32>,
    pub second_hull: Option<f32>,
    pub wrecks: u32,
    /// Credits that it has spent at outfitters, repairs aside.
    pub outlay: i64,
    /// What it has bought for a plan or a village, and will not sell.
    keeping: Vec<Id<Commodity>>,
    /// The minute at which it last carried each of its villages' goods.
    last_run: BTreeMap<Id<Commodity>, f32>,
}

impl std::ops::Deref for Bot {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl std::ops::DerefMut for Bot {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Bot {
    pub fn new(game: Game, seed: u64) -> Self {
        Self {
            game,
            rand: Rand::chacha(seed),
            is_ambitious: false,
            insists_on: None,
            first_upgrade: None,
            second_hull: None,
            wrecks: 0,
            outlay: 0,
            keeping: Vec::new(),
            last_run: BTreeMap::new(),
        }
    }

    pub fn minutes(&self) -> f32 {
        **self.get::<Age>() as f32 / STEPS_PER_SECOND / 60.0
    }

    /// Says what it is about to do, if `FARHAUL_TRACE` is set.
    pub fn trace(&self, doing: std::fmt::Arguments) {
        if std::env::var_os("FARHAUL_TRACE").is_some() {
            let (minutes, credits) = (self.minutes(), self.credits());
            let place = self.get::<Whereabouts>().place().map_or("space", |place| &place.name);
            println!("{minutes:.1} min, {credits} cr, {place}, {:?}: {doing}", self.offer());
        }
    }

    /// Takes as long as a person would to read or to decide.
    pub fn think(&mut self, seconds: f32) {
        self.hold(&[], (seconds * STEPS_PER_SECOND) as u64 + 1);
    }

    /// Waits for something, for at most some seconds.
    fn wait(&mut self, seconds: u32, mut is_done: impl FnMut(&mut Game) -> bool) -> bool {
        (0..seconds * 6).any(|_| {
            self.hold(&[], 10);
            is_done(self)
        })
    }
}
