//! Things that happen by themselves.

use crate::{Condition, Effect, PlaceChoice, Way};
use farhaul_loader::{Kind, record};

record! {
    /// Something that happens by itself, in any mode, from events/.
    StoryEvent {
        /// When it can happen.
        when: Condition = Condition::Always,
        /// Seconds of play from one try to the next, and to the first.
        every: f32 [0, 10000000] = 1.0,
        /// The chance that a try makes it happen.
        chance: f32 [0, 1] = 1.0,
        /// Whether it happens only once in a game.
        once: bool = false,
        /// Places to choose first. It does not happen unless each is found.
        choose: Vec<PlaceChoice> [0, 8] = Vec::new(),
        /// With any it is an encounter. It is never tried by the clock, but drawn from this way's bag as the player travels.
        bag: Option<Way> = None,
        /// How many copies of such an encounter go in the bag.
        copies: u32 [0, 20] = 1,
        /// Whether the autopilot hands back the controls for it.
        hands_over: bool = false,
        /// Whether it does so only the first time, and afterwards flies on unless the player steers.
        routine: bool = false,
        /// What happens.
        effects: Vec<Effect> = Vec::new(),
    } then check_pace
}

impl Kind for StoryEvent {
    const FOLDER: &'static str = "events";
    const NOUN: &'static str = "event";
}
