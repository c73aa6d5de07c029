//! What conditions can ask about the moment, gathered where they can all read it.

use crate::age::Age;
use crate::body::Body;
use crate::clock::STEPS_PER_SECOND;
use crate::luck::Luck;
use crate::setup::Setup;
use crate::ship::Player;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Id, Load, Pilot, Region};
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Surroundings>().on_reset(|world| {
        world.resource_mut::<Surroundings>().luck = Luck(world.resource::<Setup>().seed);
    });
}

/// The player's situation. Each plugin fills in what it knows.
#[derive(Resource, Debug, Default)]
pub struct Surroundings {
    /// The kind of region that the ship is in.
    pub region: Option<Id<Region>>,
    /// On a planet, the rover's m/s.
    pub rover_speed: f32,
    /// On a planet, whether it is dark where the rover is.
    pub is_dark: bool,
    /// What the player has in tow, in order: the kind of each load, unless it is a rock or a ship.
    pub loads: Vec<Option<Id<Load>>>,
    /// The pilots among those.
    pub towed_pilots: Vec<Id<Pilot>>,
    /// Where the latest encounter began.
    pub encounter_at: Option<Position>,
    /// Where each lit beacon is.
    pub beacons: Vec<Position>,
    pub(crate) position: Position,
    /// m/s.
    pub(crate) ship_speed: f32,
    now: u64,
    luck: Luck,
}

impl Surroundings {
    /// The game's [`Age`] once the present step is done.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The luck of this whole game.
    pub fn luck(&self) -> Luck {
        self.luck
    }
}

/// `STEPS` is 1 during a step, and 0 as a game begins.
pub(crate) fn survey<const STEPS: u64>(
    ship: Single<&Body, With<Player>>,
    age: Res<Age>,
    mut here: ResMut<Surroundings>,
) {
    (here.position, here.ship_speed, here.now) =
        (ship.position, ship.velocity.length() * STEPS_PER_SECOND, **age + STEPS);
}
