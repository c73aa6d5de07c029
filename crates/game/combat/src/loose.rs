//! Cargo adrift, from rocks, derelicts and ships.

use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id};
use farhaul_core::{Body, DigestApp, Section, SimId, SimIds, StateApp, Wear};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Loose>().save_section("loose", SavedLoose::take, SavedLoose::put);
}

/// Steps before loose cargo is lost.
const LIFE: u32 = 90 * 60;
/// Steps before it can be scooped, so that the player sees where it came from.
const SETTLING: u32 = 20;

/// One crate, or a stack of them.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loose {
    pub commodity: Id<Commodity>,
    pub at: Position,
    /// Units a step.
    pub velocity: Vec2,
    /// Steps left.
    pub life: u32,
    /// Steps until it can be scooped.
    pub settling: u32,
    pub crates: u32,
    /// Credits that the player paid for each, if it is they who dropped it.
    pub dropped: Option<u32>,
    /// An effect put it there, so it waits for the player however long they take.
    #[serde(default)]
    pub is_placed: bool,
    #[serde(default)]
    pub wear: Wear,
}

impl Loose {
    pub fn new(commodity: Id<Commodity>, at: Position, velocity: Vec2) -> Self {
        let (dropped, is_placed, wear) = default();
        Self { commodity, at, velocity, life: LIFE, settling: SETTLING, crates: 1, dropped, is_placed, wear }
    }
}

/// Everything adrift, with the time that it has left.
#[derive(Serialize, Deserialize)]
struct SavedLoose(Vec<Loose>);

impl Section for SavedLoose {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.0.retain(|loose| loose.life > 0 && loose.crates > 0 && content.get(&loose.commodity).is_some());
        self.0.iter().try_for_each(|loose| Body { position: loose.at, velocity: loose.velocity, ..default() }.check())
    }
}

impl SavedLoose {
    fn take(world: &mut World) -> Self {
        let mut adrift = world.query::<(&SimId, &Loose)>();
        Self(adrift.iter(world).sort::<&SimId>().map(|(_, loose)| loose.clone()).collect())
    }

    fn put(world: &mut World, saved: Self) {
        for loose in saved.0 {
            let id = world.resource_mut::<SimIds>().next_id();
            world.spawn((id, loose));
        }
    }
}
