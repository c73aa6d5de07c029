//! Particles in space. They draw on their own random numbers, never the simulation's.

use crate::{Layer, Painter, SpaceCamera, Stage, ViewSet};
use bevy::prelude::*;
use farhaul_core::{Mode, Options};
use farhaul_math::{Position, Rand};

const MOST_SPARKS: usize = 1500;
/// The least and most of a spark's radius in units, and of its life in seconds.
const SPARK_RADIUS: (f32, f32) = (9.0, 18.0);
const SPARK_SECONDS: (f32, f32) = (0.3, 0.9);
const FLASH_SECONDS: f32 = 0.3;
/// The decay rate of a spark's speed, a second.
const DRAG: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Sparks { live: Vec::new(), rand: Rand::xorshift(1) })
        .add_systems(Update, fly.in_set(ViewSet::World));
}

/// A spray of sparks.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    /// Where it starts.
    pub at: Position,
    /// How many sparks.
    pub count: usize,
    /// The fastest, in units a second.
    pub speed: f32,
    /// The radius of the flash in units; 0 for none.
    pub flash: f32,
    /// The colour.
    pub color: LinearRgba,
}

struct Spark {
    at: Position,
    /// Units a second.
    velocity: Vec2,
    /// Units.
    radius: f32,
    /// Falls from 1 to 0.
    life: f32,
    seconds: f32,
    is_flash: bool,
    color: LinearRgba,
}

/// Every live particle.
#[derive(Resource)]
pub struct Sparks {
    live: Vec<Spark>,
    rand: Rand,
}

impl Sparks {
    /// Adds a spray.
    pub fn emit(&mut self, Burst { at, count, speed, flash, color }: Burst) {
        self.live.push(Spark {
            at,
            velocity: Vec2::ZERO,
            radius: flash,
            life: 1.0,
            seconds: FLASH_SECONDS,
            color,
            is_flash: true,
        });
        for _ in 0..count.min(MOST_SPARKS.saturating_sub(self.live.len())) {
            let radius = self.rand.between(SPARK_RADIUS.0, SPARK_RADIUS.1);
            let seconds = self.rand.between(SPARK_SECONDS.0, SPARK_SECONDS.1);
            self.live.push(Spark {
                at,
                velocity: self.rand.in_disc(speed),
                radius,
                life: 1.0,
                seconds,
                color,
                is_flash: false,
            });
        }
    }
}

fn fly(
    mut sparks: ResMut<Sparks>,
    time: Res<Time>,
    camera: Res<SpaceCamera>,
    stage: Res<Stage>,
    options: Res<Options>,
    mut painter: ResMut<Painter>,
) {
    let elapsed = time.delta_secs();
    sparks.live.retain_mut(|spark| {
        spark.at += spark.velocity * elapsed;
        spark.velocity *= (-DRAG * elapsed).exp();
        let is_shown = stage.mode() == Mode::Space && !(spark.is_flash && options.reduced_flashes);
        if let Some(at) = camera.sees(spark.at, spark.radius).filter(|_| is_shown) {
            painter.on(Layer::Effects).glow(at, spark.radius * camera.lens.scale, spark.color.with_alpha(spark.life));
        }
        spark.life -= elapsed / spark.seconds;
        spark.life > 0.0
    });
}
