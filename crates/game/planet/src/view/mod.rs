//! What a planet looks like.
//!
//! A 3D camera draws into an image, which the 2D camera shows under the HUD. That lets the globe fade in
//! over its disc, and lets the low preset draw it at a reduced scale.

mod camera;
mod effects;
mod fixtures;
mod globe;
mod inspect;
mod materials;
mod overlay;
mod rover;
mod sculpt;
mod sky;
mod target;

pub use camera::GlobeCamera;

use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_core::{Clock, Mode, Place, STEPS_PER_SECOND};
use farhaul_draw::{Orbit, Stage, ViewSet};
use farhaul_math::{TAU, smoothstep};
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    // The sky is painted first, because the haze is drawn in order.
    let painters = (sky::paint, fixtures::paint, rover::paint, effects::paint, materials::light).chain();
    app.add_plugins((materials::plugin, target::plugin, globe::plugin, overlay::plugin, inspect::plugin))
        .init_resource::<GlobeCamera>()
        .init_resource::<effects::Effects>()
        .add_systems(FixedLast, effects::emit.run_if(resource_exists::<Landed>))
        .add_systems(Update, (observe, camera::follow.run_if(resource_exists::<Sight>)).chain().in_set(ViewSet::Camera))
        .add_systems(Update, painters.run_if(resource_exists::<Sight>).in_set(ViewSet::World));
}

/// The planet at the moment being drawn. It outlasts [`Landed`] until the take-off zoom ends.
#[derive(Resource)]
struct Sight {
    place: Arc<Place>,
    surface: Arc<Surface>,
    spec: Arc<farhaul_content::Rover>,
    rover: Rover,
    /// The rover's position, forward and up, between its last two steps.
    pose: [Vec3; 3],
    /// Seconds since landing.
    seconds: f64,
    /// Toward the sun.
    sun: Vec3,
    /// Toward the moon, if the sky has one.
    moon: Vec3,
}

impl Sight {
    /// How light it is where `up` is the zenith, 0 to 1. On so small a world the sun is seen well below level.
    fn daylight(&self, up: Vec3) -> f32 {
        smoothstep(-0.62, -0.02, up.dot(self.sun))
    }
}

fn observe(
    mut commands: Commands,
    landed: Option<Res<Landed>>,
    rover: Option<Single<&Rover>>,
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
    // A landing is always by day, lit as the disc was; then the sun moves west.
    let pad = Spherical::from_cartesian(landed.surface.pad);
    let first_sun = Mat3::from_cols(pad.east(), -pad.south(), landed.surface.pad.normalize()) * Orbit::sunward();
    let days = (seconds / f64::from(landed.surface.kind.sky.day)).fract() as f32;
    let spin = Quat::from_rotation_z(-days * TAU);
    commands.insert_resource(Sight {
        place: landed.place.clone(),
        surface: landed.surface.clone(),
        spec: landed.spec.clone(),
        rover: rover.clone(),
        pose: [0, 1, 2].map(|part| rover.previous[part].lerp(rover.pose()[part], clock.blend())),
        seconds,
        sun: spin * first_sun,
        moon: spin * first_moon(&landed.surface),
    });
}

/// Low and to the left as the rover leaves the pad, which it usually does toward the first site placed by hand.
fn first_moon(surface: &Surface) -> Vec3 {
    let up = surface.pad.normalize();
    let north = Spherical::from_cartesian(up).along(0.0);
    let ahead = surface.planet.sites.first().map_or(north, |site| tangent_toward(up, site.at.direction()));
    (ahead - ahead.cross(up) * 0.42 - up * 0.2).normalize()
}
