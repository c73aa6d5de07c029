//! Checkpoint races, against the clock and the ghost of the best run.

use crate::rover::top_speed;
use crate::sites::{Rewards, key};
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_core::{Catalog, Notice, STEPS_PER_SECOND, Tone};
use farhaul_terrain::arc_between;
use serde::{Deserialize, Serialize};

/// Metres from a gate's middle that count as through it.
pub(crate) const GATE_RADIUS: f32 = 5.5;
/// Steps between the poses that a ghost keeps.
const SAMPLE_STEPS: u32 = 6;
const MOST_GHOSTS: usize = 3;
/// The share of top speed that wins the prize.
const PAR_PACE: f32 = 0.45;
/// A run this many times slower than par has been given up.
const ABANDONED: u32 = 4;

/// A run, finished or under way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    pub steps: u32,
    poses: Vec<[Vec3; 3]>,
}

impl Run {
    /// The position, forward and up after this many steps, until the run's end.
    pub fn pose_at(&self, steps: f32) -> Option<[Vec3; 3]> {
        let sample = steps / SAMPLE_STEPS as f32;
        let (before, after) = (self.poses.get(sample as usize)?, self.poses.get(sample as usize + 1)?);
        Some([0, 1, 2].map(|part| before[part].lerp(after[part], sample.fract())))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Race {
    pub site: usize,
    /// Gates passed.
    pub gate: usize,
    /// Steps to beat.
    pub par: u32,
    pub run: Run,
}

impl Race {
    /// Beating one's own best wins too, so that a prize is never out of reach.
    pub fn new(site: usize, surface: &Surface, spec: &farhaul_content::Rover, best: Option<&Run>) -> Self {
        let gates = &surface.sites[site].gates;
        // By the way that can be driven, so that a course round a mountain or a lake of lava is as fair as any.
        let leg = |(&from, &to): (&Vec3, &Vec3)| {
            surface.way(from, to).array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>()
        };
        let metres: f32 = gates.iter().zip(gates.iter().cycle().skip(1)).map(leg).sum();
        let seconds = metres / (PAR_PACE * top_speed(surface, spec) * surface.kind.grip.min(1.0).sqrt());
        let par = (seconds.ceil().max(1.0) * STEPS_PER_SECOND) as u32;
        Self { site, gate: 0, par: par.max(best.map_or(0, |best| best.steps)), run: Run::default() }
    }
}

/// Steps as seconds, to a tenth.
pub(crate) fn seconds(steps: u32) -> String {
    format!("{:.1}", steps as f32 / STEPS_PER_SECOND)
}

pub(crate) fn run(rover: Single<&Rover>, catalog: Res<Catalog>, mut landed: ResMut<Landed>, mut rewards: Rewards) {
    let Some(mut race) = landed.race.take() else { return };
    let site = &landed.surface.sites[race.site];
    if race.run.steps.is_multiple_of(SAMPLE_STEPS) {
        // A ghost needs no more than centimetres, which keeps saves small.
        race.run.poses.push(rover.pose().map(|part| (part * 100.0).round() / 100.0));
    }
    race.run.steps = race.run.steps.saturating_add(1);
    // Height does not count, so a jump through a gate is fair.
    let through = |gate: &Vec3| arc_between(*gate, rover.position) * gate.length() < GATE_RADIUS;
    race.gate += usize::from(site.gates.get(race.gate).is_some_and(through));
    if race.gate < site.gates.len() {
        if race.run.steps < race.par.saturating_mul(ABANDONED) {
            landed.race = Some(race);
        } else {
            rewards.notices.write(Notice(Tone::Info, catalog.say("notice.race_abandoned", &[])));
        }
        return;
    }
    let (time, key) = (seconds(race.run.steps), key(&landed.place, site));
    let is_best = rewards.memory.best_runs.get(&key).is_none_or(|best| race.run.steps < best.steps);
    let news = if is_best { "notice.race_best" } else { "notice.race_done" };
    rewards.notices.write(Notice(Tone::Info, catalog.say(news, &[("time", &time), ("par", &seconds(race.par))])));
    if race.run.steps <= race.par {
        rewards.give(&landed.place, site);
    }
    if is_best {
        // Times are kept for ever. Ghosts would fill a save.
        let ghosts = rewards.memory.best_runs.values_mut().filter(|run| !run.poses.is_empty());
        ghosts.skip(MOST_GHOSTS - 1).for_each(|run| run.poses = Vec::new());
        rewards.memory.best_runs.insert(key, race.run);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ghost_glides_between_its_samples_and_ends_with_its_run() {
        let run = Run { steps: 13, poses: [0.0, 6.0, 18.0].map(|x| [Vec3::X * x, Vec3::Y, Vec3::Z]).into() };
        assert_eq!(
            [3.0, 9.0, 12.5].map(|steps| run.pose_at(steps).map(|pose| pose[0].x)),
            [Some(3.0), Some(12.0), None]
        );
    }
}
