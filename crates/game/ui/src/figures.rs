//! The overlay of frame time, step time and counts.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Catalog};
use farhaul_draw::{Inspector, ViewSet};
use std::time::{Duration, Instant};

/// The figures are averaged over this long, so that they can be read.
const WINDOW: Duration = Duration::from_millis(500);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Timings>()
        .add_systems(FixedFirst, |mut timings: ResMut<Timings>| timings.step_began = Some(Instant::now()))
        .add_systems(FixedLast, time_step)
        .add_systems(Update, show.in_set(ViewSet::World));
}

#[derive(Default)]
struct Tally {
    count: u32,
    total: Duration,
    longest: Duration,
}

impl Tally {
    fn add(&mut self, time: Duration) {
        *self = Self { count: self.count + 1, total: self.total + time, longest: self.longest.max(time) };
    }

    fn line(&self, key: &str, catalog: &Catalog) -> String {
        let [mean, longest] = [self.total / self.count.max(1), self.longest].map(|time| time.as_secs_f32() * 1000.0);
        catalog.say(key, &[("mean", &format_args!("{mean:.2}")), ("most", &format_args!("{longest:.2}"))])
    }
}

#[derive(Resource, Default)]
struct Timings {
    is_on: bool,
    step_began: Option<Instant>,
    frames: Tally,
    steps: Tally,
    lines: Vec<String>,
}

fn time_step(mut timings: ResMut<Timings>) {
    if let Some(began) = timings.step_began.take() {
        timings.steps.add(began.elapsed());
    }
}

fn show(
    actions: Res<ButtonInput<Action>>,
    time: Res<Time<Real>>,
    catalog: Res<Catalog>,
    entities: Query<()>,
    bodies: Query<(), With<Body>>,
    meshes: Res<Assets<Mesh>>,
    mut timings: ResMut<Timings>,
    mut inspector: ResMut<Inspector>,
) {
    timings.is_on ^= actions.just_pressed(Action::Figures);
    timings.frames.add(time.delta());
    if timings.frames.total >= WINDOW {
        let (frames, steps) = (std::mem::take(&mut timings.frames), std::mem::take(&mut timings.steps));
        let (entities, bodies, meshes) = (entities.count(), bodies.count(), meshes.len());
        let counts = catalog.say("hud.counts", &[("entities", &entities), ("bodies", &bodies), ("meshes", &meshes)]);
        timings.lines = vec![frames.line("hud.frame_time", &catalog), steps.line("hud.step_time", &catalog), counts];
    }
    timings.lines.iter().filter(|_| timings.is_on).for_each(|line| inspector.note(line));
}
