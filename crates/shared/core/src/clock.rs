//! Fits fixed steps to frames.

use crate::options::Options;
use crate::schedule::SimSet;
use bevy::prelude::*;
use farhaul_content::Pacing;
use std::time::Duration;

pub use farhaul_math::STEPS_PER_SECOND;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .init_resource::<Clock>()
        .init_resource::<DisplayRate>()
        .add_systems(RunFixedMainLoop, pace.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(FixedUpdate, count_step.in_set(SimSet::End));
}

/// A longer frame is cut to this, so that catching up can never spiral.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Hz by which a display may differ from the steps and still set their pace.
const RATE_TOLERANCE: f32 = 2.0;
/// More than any frame runs. It keeps the time to a far limit from overflowing.
const MOST_STEPS_AHEAD: u64 = 1000;

/// The simulation's time.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Clock {
    /// The simulation stops for good when this many steps are done.
    pub limit: Option<u64>,
    /// No steps run while this is set.
    pub paused: bool,
    /// Runs one step although paused, so that an order from a menu is answered.
    pub nudge: bool,
    steps: u64,
    blend: f32,
    steady: Steady,
    elapsed: Time,
}

impl Clock {
    /// Steps done since the program started.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Where to draw between the last two steps: 0 is the one before last, and 1 the last.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// The moment being drawn, in seconds of play.
    pub fn seconds(&self) -> f64 {
        (self.steps as f64 - 1.0 + f64::from(self.blend)).max(0.0) / f64::from(STEPS_PER_SECOND)
    }

    /// Whether the limit has been reached.
    pub fn finished(&self) -> bool {
        self.limit.is_some_and(|limit| self.steps >= limit)
    }
}

/// The refresh rate in Hz of the window's display, or 0 if it does not say. `Steady` pacing applies only near 60.
#[derive(Resource, Debug, PartialEq)]
pub struct DisplayRate(pub f32);

impl Default for DisplayRate {
    fn default() -> Self {
        Self(STEPS_PER_SECOND)
    }
}

#[derive(Debug, Default)]
struct Steady {
    /// In steps.
    surplus: f32,
    slow_frames: u32,
}

impl Steady {
    /// A frame is slow if it is worth more steps than this, and fast if fewer than that.
    const SLOW_FRAME: f32 = 2.5;
    const FAST_FRAME: f32 = 0.5;
    const MOST_SURPLUS: f32 = 0.25;
    /// This many slow frames in a row are a slowdown rather than a hiccup.
    const SUSTAINED: u32 = 3;

    /// How many steps to run in a frame that is `worth` that many.
    fn steps(&mut self, worth: f32) -> u32 {
        self.slow_frames = if worth > Self::SLOW_FRAME { self.slow_frames + 1 } else { 0 };
        self.surplus += worth;
        if worth < Self::FAST_FRAME && self.surplus < 1.0 {
            return 0;
        }
        let steps = if self.slow_frames >= Self::SUSTAINED { self.surplus as u32 } else { 1 };
        self.surplus = (self.surplus - steps as f32).clamp(0.0, Self::MOST_SURPLUS);
        steps
    }
}

/// Bevy runs as many steps as virtual time has advanced, so pacing decides that advance.
fn pace(
    mut clock: ResMut<Clock>,
    mut time: ResMut<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
    options: Res<Options>,
    display: Res<DisplayRate>,
) {
    let (step, banked) = (fixed.timestep(), fixed.overstep());
    // One step a frame is the game's own speed only if frames come at the display's rate.
    let keeps_to_display = options.vsync && options.frame_limit.is_none_or(|limit| limit as f32 >= STEPS_PER_SECOND);
    let steady =
        options.pacing == Pacing::Steady && keeps_to_display && (display.0 - STEPS_PER_SECOND).abs() <= RATE_TOLERANCE;
    let mut advance =
        if steady { step * clock.steady.steps(time.delta().div_duration_f32(step)) } else { time.delta() };
    let left = clock.limit.map(|limit| step * limit.saturating_sub(clock.steps).min(MOST_STEPS_AHEAD) as u32);
    let stops = left.is_some_and(|left| banked + advance >= left);
    let nudged = std::mem::take(&mut clock.nudge) && !clock.finished();
    if clock.paused {
        advance = step * u32::from(nudged);
    } else if let Some(left) = left.filter(|_| stops) {
        advance = left.saturating_sub(banked);
    }
    let fraction = ((banked + advance).as_nanos() % step.as_nanos()) as f32 / step.as_nanos() as f32;
    clock.blend = if steady || stops { 1.0 } else { fraction };

    let mut paced = Time::new_with(*time.context());
    paced.advance_to(clock.elapsed.elapsed());
    paced.advance_by(advance);
    clock.elapsed.advance_by(advance);
    *time = paced;
}

fn count_step(mut clock: ResMut<Clock>) {
    clock.steps += 1;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(frames: &[f32]) -> Vec<u32> {
        let mut steady = Steady::default();
        frames.iter().map(|&worth| steady.steps(worth)).collect()
    }

    #[test]
    fn steady_runs_one_step_a_frame_and_saves_no_surplus() {
        assert_eq!(run(&[0.5, 1.4, 2.5, 2.5, 2.5, 2.5, 0.9, 1.1]), [1; 8]);
        assert_eq!(run(&[2.5, 0.3, 0.3, 0.3]), [1, 0, 0, 1]);
    }

    #[test]
    fn only_a_sustained_slowdown_runs_several() {
        assert_eq!(run(&[1.0, 12.0, 1.0, 4.0, 4.0, 4.0, 4.0, 1.0]), [1, 1, 1, 1, 1, 4, 4, 1]);
    }
}
