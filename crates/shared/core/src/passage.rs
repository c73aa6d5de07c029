//! How a ship is faring on the frontier, and what can be seen there.

use crate::body::Body;
use crate::catalog::Catalog;
use crate::digest::DigestApp;
use crate::frontier::Frontier;
use crate::lanes::Lanes;
use crate::ship::{Hull, Player};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::Flight;
use farhaul_math::{Position, nose, smoothstep};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Hull, Passage>()
        .register_required_components::<Player, Lamp>()
        .digest_component::<Passage>()
        .digest_component::<Lamp>();
}

/// The darkness beyond which a ship is in the dark.
const DARK: f32 = 0.5;
/// Units a step at which a ping spreads, and the steps for which it shows what it found.
const PING_SPEED: f32 = 130.0;
const PING_STEPS: u32 = 330;
/// Units round the ship that can be made out with the lamp on, and with it off.
const HALO: (f32, f32) = (620.0, 380.0);
/// The cosines of the angles off the nose at which the lamp's beam begins, and is whole.
const BEAM: (f32, f32) = (0.8, 0.93);

/// What the space round a ship is doing to it. Outside a frontier it stays as it begins.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// Multiplies its `cruise_factor`.
    pub pace: f32,
    /// 0 to 1.
    pub darkness: f32,
    /// Whether it is on a lane.
    pub is_on_lane: bool,
    /// How well it is riding a current, 0 to 1.
    pub current: f32,
    /// What is left of its swing through a well, 0 to 1.
    pub sling: f32,
    /// How deep in a storm it is, 0 to 1.
    pub storm: f32,
}

impl Default for Passage {
    fn default() -> Self {
        Self { pace: 1.0, darkness: 0.0, is_on_lane: false, current: 0.0, sling: 0.0, storm: 0.0 }
    }
}

impl Passage {
    /// The share of a current, a swing or a storm from which it counts.
    const NOTICEABLE: f32 = 0.25;

    /// A hull's figures at this pace.
    pub fn figures(&self, hull: &Flight) -> Flight {
        let mut figures = hull.clone();
        figures.cruise_factor = (hull.cruise_factor * self.pace).max(1.0);
        figures
    }

    /// Whether it is in the dark.
    pub fn is_dark(&self) -> bool {
        self.darkness > DARK
    }

    /// Whether it is riding a current.
    pub fn is_in_current(&self) -> bool {
        self.current > Self::NOTICEABLE
    }

    /// Whether a swing is still carrying it.
    pub fn is_slung(&self) -> bool {
        self.sling > Self::NOTICEABLE
    }

    /// Whether it is in a storm.
    pub fn is_in_storm(&self) -> bool {
        self.storm > Self::NOTICEABLE
    }
}

/// How the player's ship sees in the dark, and is seen.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lamp {
    /// Whether it is lit.
    pub is_on: bool,
    /// Steps since the last ping.
    pub since_ping: u32,
    /// Steps for which a shot still gives the ship away.
    pub glare: u32,
    /// Units from which a fighter sees the ship, if that is not the usual `sight`.
    pub seen_from: Option<f32>,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { is_on: true, since_ping: u32::MAX, glare: 0, seen_from: None }
    }
}

impl Lamp {
    /// Whether the last ping still shows anything.
    pub(crate) fn is_pinging(&self) -> bool {
        self.since_ping < PING_STEPS
    }

    /// Units that it has spread, and how much of its strength it has left.
    pub fn ping(&self) -> (f32, f32) {
        let steps = self.since_ping as f32;
        (steps * PING_SPEED, smoothstep(PING_STEPS as f32, PING_STEPS as f32 * 0.7, steps))
    }
}

/// What the player can make out.
#[derive(SystemParam)]
pub struct Sight<'w, 's> {
    frontier: Res<'w, Frontier>,
    lanes: Res<'w, Lanes>,
    catalog: Res<'w, Catalog>,
    player: Query<'w, 's, (&'static Body, &'static Hull, &'static Lamp), With<Player>>,
}

impl Sight<'_, '_> {
    /// How dark it is at a point, 0 to 1.
    pub fn darkness(&self, at: Position) -> f32 {
        self.frontier.darkness(at, &self.lanes)
    }

    /// How well something at a point is lit, by anything: 0 to 1.
    pub fn clarity(&self, at: Position) -> f32 {
        let (light, tuning) = (1.0 - self.darkness(at), &self.catalog.tuning.frontier);
        let Some((body, hull, lamp)) = self.player.single().ok().filter(|_| light < 1.0) else { return light };
        let (toward, distance) = (at - body.position).normalize_and_length();
        let within = |reach: f32| smoothstep(reach, reach / 2.0, distance);
        let beam = within(tuning.lamp_range * hull.lamp) * smoothstep(BEAM.0, BEAM.1, toward.dot(nose(body.heading)));
        let near = if lamp.is_on { beam.max(within(HALO.0 * hull.lamp)) } else { within(HALO.1) / 2.0 };
        let (spread, strength) = lamp.ping();
        light.max(near).max(strength * f32::from(distance < spread.min(tuning.ping_range)))
    }

    /// Whether it is lit well enough for a name and a place on the radar.
    pub fn shows(&self, at: Position) -> bool {
        self.clarity(at) > 1.0 - DARK * 1.5
    }
}
