//! Things to do on planets.

use crate::{Condition, Effect, Livery, Model, Span};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};

record! {
    /// A kind of thing to do on a planet, from sites/.
    Site {
        /// Shown on its marker.
        name: String,
        /// What the prompt offers, such as "Dig".
        verb: String,
        /// What stands there.
        model: Id<Model>,
        /// Its colours. The accent is its marker's too.
        livery: Livery = Livery::default(),
        /// How it is used.
        activity: Activity,
        /// When it can be used.
        needs: Condition = Condition::Always,
        /// What the prompt says when it cannot.
        refusal: String = String::new(),
        /// What happens when it is used, or when its race is first won.
        effects: Vec<Effect> = Vec::new(),
        /// What is announced then.
        message: String = String::new(),
        /// How many people live round it, with fields and animals, on a planet that has a `landscape`.
        villagers: u32 [0, 12] = 0,
        /// How many a generated planet has.
        count: Span [0, 10] = Span(0.0, 0.0),
    }
}

impl Kind for Site {
    const FOLDER: &'static str = "sites";
    const NOUN: &'static str = "site";
}

/// How a site is used.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Activity {
    /// At once, and as often as you like.
    Visit,
    /// Once, by staying this many steps. It is gone afterwards.
    Collect(u32),
    /// Once, by staying this many steps. It stands and shines afterwards.
    Light(u32),
    /// By driving through this many gates round the planet, or those that its planet lists, and back.
    Race(u32),
}

impl Check for Activity {
    fn check(&self, at: &At) {
        match self {
            Self::Visit => {}
            Self::Collect(steps) | Self::Light(steps) => at.bound(steps, 1.0, 3600.0),
            Self::Race(gates) => at.bound(gates, 2.0, 24.0),
        }
    }
}
