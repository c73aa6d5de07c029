//! The order of one simulation step, declared once.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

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
    /// Afterwards every body has moved and collided, and ships have asked to dock.
    Flight,
    /// Afterwards shots have landed, damage is done and loose cargo is scooped.
    Combat,
    /// Afterwards ships have docked and launched, and [`Whereabouts`](crate::Whereabouts) is final.
    Modes,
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

pub(crate) fn plugin(app: &mut App) {
    use SimSet::*;
    let order = (Input, Begin, Dialogue, Pilots, Flight, Combat, Modes, Walking, Driving, Streaming, Career, End);
    for label in [FixedUpdate.intern(), crate::GameStart.intern()] {
        // Each is one chain of small systems, so threads would only add their own cost.
        app.configure_sets(label, order.chain()).edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}
