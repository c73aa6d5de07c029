//! Particles in space. They draw on their own random numbers, never the simulation's.

use crate::{Layer, Painter, SpaceCamera, Stage, ViewSet};
use bevy::prelude::*;
use farhaul_core::{Mode, Options};
use farhaul_math::{Position, Rand, nose};

const MOST_SPARKS: usize = 1500;
/// The least and most of a spark's radius in units, and of its life in seconds.
const SPARK_RADIUS: (f32, f32) = (9.0, 18.0);
const SPARK_SECONDS: (f32, f32) = (0.3, 0.9);
const FLASH_SECONDS: f32 = 0.3;
const RING_SECONDS: f32 = 0.45;
/// Units of radius: the least that leaves fragments, and for each of them.
const SMALLEST_WRECK: f32 = 30.0;
const RADIUS_PER_SHARD: f32 = 9.0;
/// Their units a second, for the square root of that radius.
const SHARD_SPEED: f32 = 48.0;
/// The decay rate of a spark's speed, a second.
const DRAG: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Sparks { live: Vec::new(), rand: Rand::xorshift(1), share: 1.0 })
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Flash,
    Glow,
    /// A piece of something, and the turns that it spins through.
    Shard(f32),
    /// The edge of a blast.
    Ring,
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
    kind: Kind,
    color: LinearRgba,
}

impl Spark {
    /// One that stays where it is.
    fn new(kind: Kind, at: Position, radius: f32, seconds: f32, color: LinearRgba) -> Self {
        Self { at, velocity: Vec2::ZERO, radius, life: 1.0, seconds, kind, color }
    }
}

/// Every live particle.
#[derive(Resource)]
pub struct Sparks {
    live: Vec<Spark>,
    rand: Rand,
    /// The share of them that the player wants.
    share: f32,
}

impl Sparks {
    pub(crate) const EMBER: LinearRgba = LinearRgba::rgb(1.0, 0.32, 0.06);

    fn allowed(&self, count: usize) -> usize {
        ((count as f32 * self.share) as usize).min(MOST_SPARKS.saturating_sub(self.live.len()))
    }

    /// Adds the fragments of something of this radius, and the ring of its blast.
    pub fn shatter(&mut self, at: Position, radius: f32, color: LinearRgba) {
        if radius < SMALLEST_WRECK {
            return;
        }
        self.live.push(Spark::new(Kind::Ring, at, 2.0 * radius, RING_SECONDS, color));
        for _ in 0..self.allowed((radius / RADIUS_PER_SHARD) as usize) {
            let (rand, size) = (&mut self.rand, radius.sqrt());
            let (velocity, color) =
                (rand.in_disc(SHARD_SPEED * size), color.mix(&LinearRgba::gray(0.12), rand.random().sqrt()));
            let (radius, seconds, kind) =
                (size * rand.between(0.5, 1.5), rand.between(1.0, 2.2), Kind::Shard(rand.between(-3.0, 3.0)));
            self.live.push(Spark { velocity, ..Spark::new(kind, at, radius, seconds, color) });
        }
    }

    /// With this chance, adds an ember within some units of a point.
    pub(crate) fn smoulder(&mut self, at: Position, spread: f32, chance: f32) {
        if self.rand.chance(chance) && self.live.len() < MOST_SPARKS {
            let (at, velocity, radius) = (
                at + self.rand.in_disc(spread),
                self.rand.in_disc(90.0),
                self.rand.between(SPARK_RADIUS.0, 2.0 * SPARK_RADIUS.1),
            );
            self.live.push(Spark { velocity, ..Spark::new(Kind::Glow, at, radius, SPARK_SECONDS.1, Self::EMBER) });
        }
    }

    /// Adds a spray.
    pub fn emit(&mut self, Burst { at, count, speed, flash, color }: Burst) {
        self.live.push(Spark::new(Kind::Flash, at, flash, FLASH_SECONDS, color));
        for _ in 0..self.allowed(count) {
            let radius = self.rand.between(SPARK_RADIUS.0, SPARK_RADIUS.1);
            let seconds = self.rand.between(SPARK_SECONDS.0, SPARK_SECONDS.1);
            let velocity = self.rand.in_disc(speed);
            self.live.push(Spark { velocity, ..Spark::new(Kind::Glow, at, radius, seconds, color) });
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
    sparks.share = options.debris;
    sparks.live.retain_mut(|spark| {
        spark.at += spark.velocity * elapsed;
        spark.velocity *= (-DRAG * elapsed).exp();
        let is_shown = stage.mode() == Mode::Space && !(spark.kind == Kind::Flash && options.reduced_flashes);
        if let Some(at) = camera.sees(spark.at, spark.radius).filter(|_| is_shown) {
            let (canvas, radius, color) =
                (painter.on(Layer::Effects), spark.radius * camera.lens.scale, spark.color.with_alpha(spark.life));
            match spark.kind {
                Kind::Flash | Kind::Glow => canvas.glow(at, radius, color),
                Kind::Ring => canvas.ring(at, radius * (1.0 - spark.life * spark.life), 5.0 * spark.life, color),
                Kind::Shard(spin) => canvas.convex(
                    &[0.0, 0.3, 0.58].map(|corner| at + nose(corner + spin * spark.life) * radius),
                    color.with_alpha((3.0 * spark.life).min(1.0)),
                ),
            }
        }
        spark.life -= elapsed / spark.seconds;
        spark.life > 0.0
    });
}
