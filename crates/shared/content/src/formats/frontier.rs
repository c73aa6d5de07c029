//! Lanes, the dark, and what flying through it takes.

use super::scene::FURTHEST;
use crate::{Condition, PlaceId, Span};
use farhaul_loader::{Check, record};
use glam::DVec2;
use serde::{Deserialize, Serialize};

record! {
    /// A place's beacon, in space. Once it is lit, a lane joins it to the nearest one that was lit before it.
    Beacon {
        /// The station or planet that keeps it.
        place: PlaceId,
        /// Where it floats, in units from the origin.
        at: DVec2 [-FURTHEST, FURTHEST],
        /// It lights when this is first true, and not before. If it is left out, `Light` lights it.
        when: Option<Condition> = None,
    }
}

/// One of the two ways to make a trip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Way {
    /// Along lit lanes.
    #[default]
    Lane,
    /// Straight through the dark.
    Dark,
}

impl Check for Way {}

record! {
    /// Space in a scene that has `frontier`. A pace multiplies a ship's `cruise_factor`, and is 1 in the light.
    FrontierTuning with defaults {
        /// The pace in the dark.
        dark_pace: f32 [0.1, 1] = 0.45,
        /// The pace down the middle of a current, by hand.
        current_pace: f32 [1, 4] = 2.0,
        /// The most that a swing through a well adds to the pace.
        sling_pace: f32 [0, 4] = 1.2,
        /// Seconds that the best swing takes to wear off.
        sling_seconds: f32 [1, 120] = 11.0,
        /// The highest pace with a load in tow.
        tow_pace: f32 [0.1, 4] = 0.7,
        /// Units from a sun's centre at which its light begins to fail, and is gone.
        sunlight: Span [0, 18000] = Span(5000.0, 8500.0),
        /// Units across a lane.
        lane_width: f32 [300, 4000] = 760.0,
        /// The longest lane, in units.
        lane_reach: f32 [0, 200000] = 60000.0,
        /// Credits for each 1,000 units flown along a lane beyond home.
        toll: f32 [0, 1000] = 1.0,
        /// Units across a current.
        current_width: f32 [300, 4000] = 1300.0,
        /// A planet's well reaches this many of its radii from its centre.
        planet_well: f32 [0, 10] = 4.5,
        /// The chance that there is a storm between two suns.
        storm_chance: f32 [0, 1] = 0.6,
        /// The shield or hull that a flare takes in all.
        flare_damage: f32 [0, 10000] = 45.0,
        /// The most of a whole ship's hull and shield that one crash takes.
        worst_crash: f32 [0, 1] = 0.45,
        /// Units that a lamp reaches.
        lamp_range: f32 [100, 4000] = 1500.0,
        /// Units that a ping shows, and from which it is heard.
        ping_range: f32 [1000, 14000] = 7000.0,
        /// Units from which a ship with its lamp off is seen in the dark: coasting, and under thrust.
        unlit_range: Span [0, 20000] = Span(380.0, 1300.0),
        /// Units flown beyond home from one encounter to the next. Those on a lane count half. At least 5,000 pass after one ends.
        encounter_gap: Span [1000, 10000000] = Span(16000.0, 26000.0),
        /// The share that a contract's pay gains if all of its way is dark.
        dark_pay: f32 [0, 5] = 0.35,
    }
}
