//! Sounds and music.

use crate::check::Check;
use crate::record::record;
use serde::{Deserialize, Serialize};

/// Something that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Occasion {
    /// A ship bumps into something, or a rover comes down hard.
    Impact,
    /// A gun fires.
    Shot,
    /// A shot strikes a shield.
    ShieldHit,
    /// A shot strikes a hull or a rock.
    HullHit,
    /// A ship or a rock breaks up.
    Explosion,
    /// Loose cargo comes aboard.
    Scoop,
    /// The player docks or lands.
    Dock,
    /// The player launches.
    Launch,
    /// The player takes a step.
    Footstep,
    /// The rover jumps.
    Jump,
    /// News that is neither good nor bad.
    Info,
    /// Good news.
    Gain,
    /// Bad news.
    Danger,
    /// The focus moves in a menu.
    Focus,
    /// Something is chosen in a menu.
    Choose,
    /// A menu closes, or refuses a choice.
    Refuse,
}

impl Check for Occasion {}

record! {
    /// A sound, from sounds/.
    Sound {
        /// When it is played.
        on: Option<Occasion> = None,
    }
}

record! {
    /// Generated music, from tunes/.
    Tune {
        /// Beats a minute.
        tempo: f32 [10, 300],
    }
}
