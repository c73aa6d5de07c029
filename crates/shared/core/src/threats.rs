//! What a fight shows before it happens, and what else pilots and guns both need to know.

use crate::body::Body;
use crate::digest::DigestApp;
use crate::fight::Armed;
use crate::schedule::SimSet;
use crate::ship::Player;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Fighter, Phase, ShipPart};
use farhaul_math::{Position, closest_on_segment};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Threats>()
        .register_required_components::<Armed, Quarry>()
        .register_required_components::<Player, Heat>()
        .digest_component::<Quarry>()
        .digest_component::<Heat>()
        .digest_component::<Decoy>()
        .digest_component::<Parts>()
        .add_systems(FixedUpdate, (|mut threats: ResMut<Threats>| threats.clear()).in_set(SimSet::Begin));
}

/// Where a heavy attack is about to land: a band that may widen or, with no span, a disc.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Threat {
    /// Where it starts.
    pub from: Position,
    /// From there to its far end.
    pub span: Vec2,
    /// Units to either side of that, at the start and at the far end.
    pub widths: (f32, f32),
    /// The share of the warning that has gone.
    pub progress: f32,
}

impl Threat {
    /// A strip, with its half-widths at each end.
    pub fn strip(from: Position, span: Vec2, widths: (f32, f32), progress: f32) -> Self {
        Self { from, span, widths, progress }
    }

    /// A disc.
    pub fn disc(at: Position, radius: f32, progress: f32) -> Self {
        Self { from: at, span: Vec2::ZERO, widths: (radius, radius), progress }
    }

    /// From its middle line to a point, if something of this radius would be hit there.
    pub fn catches(&self, at: Position, radius: f32) -> Option<Vec2> {
        let along = closest_on_segment(at - self.from, Vec2::ZERO, self.span);
        let width = self.widths.0.lerp(self.widths.1, along.length() / self.span.length().max(1.0));
        Some(at - self.from - along).filter(|aside| aside.length() < width + radius)
    }
}

/// This step's threats.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Threats(Vec<Threat>);

/// What a fighter's pilot is shooting at, for the guns that aim themselves.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Quarry(pub Option<Body>);

/// How hot a ship's gun is. Only a ship that has this overheats.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Heat {
    /// 0 to 1.
    pub level: f32,
    /// Whether it has overheated, and not yet cooled.
    pub is_locked: bool,
}

/// A flare that the player's foes go after instead.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Decoy {
    /// Where it is, and how it drifts.
    pub body: Body,
    /// Steps left.
    pub life: u32,
}

impl Decoy {
    /// One that lasts for so many steps.
    pub fn new(body: Body, life: u32) -> Self {
        Self { body, life }
    }
}

/// What is left of a fighter that has parts or phases.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parts {
    /// The damage that each part has taken.
    pub damage: Vec<f32>,
    /// How many of its phases have begun.
    pub phase: usize,
}

impl Parts {
    /// A fighter's parts, before any is hit.
    pub fn whole(fighter: &Fighter) -> Self {
        Self { damage: vec![0.0; fighter.parts.len()], phase: 0 }
    }

    /// The latest phase to begin.
    pub fn phase_of<'a>(&self, fighter: &'a Fighter) -> Option<&'a Phase> {
        fighter.phases.get(self.phase.checked_sub(1)?)
    }

    /// Whether a part has been shot off.
    pub fn is_lost(&self, index: usize, part: &ShipPart) -> bool {
        part.hull > 0.0 && self.damage.get(index).is_some_and(|damage| *damage >= part.hull)
    }

    /// The parts that have opened and still stand, each with its index.
    pub fn working<'a>(&'a self, fighter: &'a Fighter) -> impl Iterator<Item = (usize, &'a ShipPart)> {
        let parts = fighter.parts.iter().enumerate();
        parts.filter(|(index, part)| part.phase as usize <= self.phase && !self.is_lost(*index, part))
    }
}

/// The fighter that is exactly here. Saves name fighters so, as they have no id that lasts.
pub fn fighter_at(world: &mut World, position: Position) -> Option<Entity> {
    let mut fighters = world.query_filtered::<(Entity, &Body), With<Armed>>();
    fighters.iter(world).find(|(_, body)| body.position == position).map(|(fighter, _)| fighter)
}
