//! What the views read of the simulation, gathered once a frame.

use crate::daylight::{DAWN, sunward};
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_core::{Avatar, Clock, Mode, Place, STEPS_PER_SECOND};
use farhaul_draw::Stage;
use farhaul_math::smoothstep;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

/// How far left of the way ahead the moon is at first, and how far below level, for each unit ahead.
const MOON_LEFT: f32 = 0.42;
const MOON_DIP: f32 = 0.2;
/// Metres before a bridge.
const MOON_SEEN_FROM: f32 = 10.0;

/// The planet at the moment being drawn. It outlasts [`Landed`] until the take-off zoom ends.
#[derive(Resource)]
pub(super) struct Sight {
    pub place: Arc<Place>,
    pub surface: Arc<Surface>,
    /// The same without the sites that effects have added, so it stays the same when one is.
    pub ground: Arc<Surface>,
    /// The same without the player's works either, so it stays the same until take-off.
    pub natural: Arc<Surface>,
    pub spec: Arc<farhaul_content::Rover>,
    pub rover: Rover,
    /// The ground under the ship.
    pub pad: Vec3,
    /// The distance from the centre of any ice or water that the wheels ride on.
    pub floor: f32,
    /// The rover's position, forward and up, between its last two steps.
    pub pose: [Vec3; 3],
    /// Seconds since landing.
    pub seconds: f64,
    /// Toward the sun.
    pub sun: Vec3,
    /// Toward the moon, if the sky has one.
    pub moon: Vec3,
}

impl Sight {
    /// How light it is where `up` is the zenith, 0 to 1. On so small a world the sun is seen well below level.
    pub fn daylight(&self, up: Vec3) -> f32 {
        smoothstep(DAWN.0, DAWN.1, up.dot(self.sun))
    }
}

pub(super) fn observe(
    mut commands: Commands,
    landed: Option<Res<Landed>>,
    rover: Option<Single<&Rover, With<Avatar>>>,
    clock: Res<Clock>,
    stage: Res<Stage>,
) {
    let (Some(landed), Some(rover)) = (landed, rover) else {
        if stage.mode() != Mode::Planet && stage.globe() == 0.0 || stage.mode() == Mode::Station {
            commands.remove_resource::<Sight>();
        }
        return;
    };
    let seconds = (landed.steps as f64 - 1.0 + f64::from(clock.blend())).max(0.0) / f64::from(STEPS_PER_SECOND);
    commands.insert_resource(Sight {
        place: landed.place.clone(),
        surface: landed.surface.clone(),
        ground: landed.ground.clone(),
        natural: landed.natural.clone(),
        spec: landed.spec.clone(),
        rover: rover.clone(),
        pad: landed.pad(),
        floor: match landed.ride {
            Some(_) => rover.previous[0].lerp(rover.position, clock.blend()).length(),
            None => landed.conditions(landed.going(rover.position), &landed.spec).floor,
        },
        pose: [0, 1, 2].map(|part| rover.previous[part].lerp(rover.pose()[part], clock.blend())),
        seconds,
        sun: sunward(&landed.surface, seconds),
        moon: first_moon(&landed.natural),
    });
}

/// Low and to the left on the way over the first bridge. With none, it is there as the rover leaves the pad, which it
/// usually does toward the first site placed by hand.
fn first_moon(surface: &Surface) -> Vec3 {
    let bridge = surface.crossings().iter().find(|crossing| crossing.kind.is_safe());
    let up = bridge.map_or(surface.pad, |bridge| bridge.along(-MOON_SEEN_FROM)).normalize();
    let goal = bridge.map(|bridge| bridge.middle).or(surface.planet.sites.first().map(|site| site.at.direction()));
    let ahead = goal.map_or(Spherical::from_cartesian(up).along(0.0), |goal| tangent_toward(up, goal));
    (ahead - ahead.cross(up) * MOON_LEFT - up * MOON_DIP).normalize()
}
