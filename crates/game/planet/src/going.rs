//! The going: what a vehicle or a crate is on or in, and what that does to it.

use crate::landed::Landed;
use bevy::prelude::*;
use farhaul_content::{Liquid, Rover as Spec, WeatherKind};
use farhaul_globe::Conditions;
use farhaul_math::{inv_lerp, lerp};
use farhaul_terrain::shaping::Cover;

/// The share of top speed left in water or lava.
const WADING: f32 = 0.45;
/// The metres of water in which that is reached, and the share that is left once the motor is flooded.
const KNEE_DEEP: f32 = 0.5;
const FLOODED: f32 = 0.12;
/// Metres of water that a rover draws, if it floats.
const DRAUGHT: f32 = 0.7;
/// Multiplies grip on ice, in mud and in the rain.
const ICE_GRIP: f32 = 0.3;
const MUD_GRIP: f32 = 0.6;
const RAIN_GRIP: f32 = 0.6;
/// Multiplies top speed off the roads in the rain.
const RAIN_SPEED: f32 = 0.55;
/// Metres over a flat sea within which something is in it, and under ice within which it is on it.
const SKIN: f32 = 0.45;

/// What is at a point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Going {
    /// The sea that it is in or on.
    pub liquid: Option<Liquid>,
    /// Metres under the water's surface.
    pub depth: f32,
    pub cover: Cover,
    /// The distance from the centre of the water's surface or the ice, if there is any above the ground.
    pub surface: Option<f32>,
}

impl Landed {
    pub(crate) fn going(&self, point: Vec3) -> Going {
        let (surface, height) = (&self.surface, point.length());
        let mut going = Going { cover: surface.cover_at(point), ..default() };
        if !surface.has_depths() {
            let is_over_it = surface.is_shaped() && height > surface.planet.radius + SKIN;
            going.liquid = surface.sea_at(point).filter(|_| !is_over_it).map(|sea| sea.liquid);
            return going;
        }
        let level = surface.planet.radius + self.tide();
        going.surface = (surface.terrain.radius_at(point) < level).then_some(level);
        if going.surface.is_some() && height < level + SKIN {
            let is_on_ice = surface.country().freezes && self.is_dark_at(point) && height > level - SKIN;
            going.liquid = Some(if is_on_ice { Liquid::Ice } else { Liquid::Water });
            going.depth = if is_on_ice { 0.0 } else { (level - height).max(0.0) };
        }
        going
    }

    /// What the going does to a rover of this build.
    pub(crate) fn conditions(&self, going: Going, spec: &Spec) -> Conditions {
        let (kind, rain, mut conditions) =
            (&self.surface.kind, self.spell(WeatherKind::Rain).min(1.0), Conditions::default());
        (conditions.grip, conditions.softness) = (kind.grip * lerp(1.0, RAIN_GRIP, rain), kind.softness);
        conditions.steepest = self.surface.is_shaped().then_some(spec.climb);
        match (going.liquid, going.cover) {
            (Some(Liquid::Ice), _) | (None, Cover::Ice) => conditions.grip *= ICE_GRIP,
            (Some(_), _) if going.depth > spec.wading => conditions.speed = FLOODED,
            (Some(_), _) if going.surface.is_some() => {
                conditions.speed = lerp(1.0, WADING, inv_lerp(0.0, KNEE_DEEP, going.depth).min(1.0));
            }
            (Some(_), _) => conditions.speed = WADING,
            (None, Cover::Mud) => (conditions.grip, conditions.speed) = (conditions.grip * MUD_GRIP, spec.mud_speed),
            (None, Cover::Track) => conditions.softness = 0.0,
            (None, _) => conditions.speed = lerp(1.0, RAIN_SPEED, rain),
        }
        conditions.floor = match (going.surface, going.liquid) {
            (Some(level), Some(Liquid::Ice)) => level,
            (Some(level), _) if spec.floats => level - DRAUGHT,
            _ => 0.0,
        };
        conditions
    }
}
