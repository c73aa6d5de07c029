//! When things run: the order of one simulation step, declared once, and the start of a game.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    for label in [FixedUpdate.intern(), GameStart.intern()] {
        for [earlier, later] in SimSet::neighbours() {
            app.configure_sets(label, earlier.before(later));
        }
        app.configure_sets(label, FollowSuns.after(SimSet::Towing).before(SimSet::Career));
        // Each is one chain of small systems, so threads would only add their own cost.
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}

/// The stages of `FixedUpdate`, in the order that they run. Each plugin owns one.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimSet {
    /// Scripts and bots write [`Controls`](crate::Controls) and [`Order`](crate::Order)s.
    Input,
    /// Afterwards the player's avatar has this step's intent, last step's poses are kept, and the prompt is empty.
    Begin,
    /// A conversation or a shop takes the player's intent for itself.
    Dialogue,
    /// Afterwards every ship has its intent.
    Pilots,
    /// Afterwards every ship has its pace, and wells and currents have pulled on it.
    Voyage,
    /// Afterwards every body has moved and collided, and ships have asked to dock.
    Flight,
    /// Afterwards shots have landed, damage is done and loose cargo is scooped.
    Combat,
    /// Afterwards ships have docked and launched, places have come and gone, and [`Whereabouts`](crate::Whereabouts) is final.
    Modes,
    /// Afterwards lines are hooked, cast off or snapped, and loads have docked and launched with their ships.
    Towing,
    /// Afterwards the interior matches the player's whereabouts, and its people have moved.
    Walking,
    /// Afterwards the planet matches the player's whereabouts, and the rover has moved.
    Driving,
    /// Afterwards the chunks round the player are loaded, and the origin is near.
    Streaming,
    /// Afterwards effects are applied and missions have advanced.
    Career,
    /// The step is counted. Read finished steps in `FixedLast`.
    End,
}

impl SimSet {
    const ORDER: [Self; 14] = [
        Self::Input,
        Self::Begin,
        Self::Dialogue,
        Self::Pilots,
        Self::Voyage,
        Self::Flight,
        Self::Combat,
        Self::Modes,
        Self::Towing,
        Self::Walking,
        Self::Driving,
        Self::Streaming,
        Self::Career,
        Self::End,
    ];

    /// Each set, with the one that follows it.
    pub(crate) fn neighbours() -> impl Iterator<Item = [Self; 2]> {
        Self::ORDER.windows(2).map(|pair| [pair[0], pair[1]])
    }
}

/// Brings the [`Frontier`](crate::Frontier) up to date. Whoever loads places orders this after that, and before using it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FollowSuns;

/// Runs each time a game begins, in the order of [`SimSet`]. Use it instead of `Startup`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameStart;

/// Triggered before the state is hashed or saved, and as each part of it is put back, for whatever keeps a copy.
#[derive(Event)]
pub(crate) struct SyncCopies;
