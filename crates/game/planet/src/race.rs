//! Checkpoint races, against the clock and the ghost of the best run.

use crate::activities::Race;
use crate::ghost::Run;
use crate::landed::Landed;
use crate::memory::{Rewards, key};
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_core::{Avatar, Catalog, Notice, STEPS_PER_SECOND, Tone};
use farhaul_terrain::arc_between;

/// Metres from a gate's middle that count as through it.
pub(crate) const GATE_RADIUS: f32 = 5.5;
const MOST_GHOSTS: usize = 3;
/// The share of top speed that wins the prize.
const PAR_PACE: f32 = 0.45;
/// A run this many times slower than par has been given up.
const ABANDONED: u32 = 4;

impl Race {
    /// Beating one's own best wins too, so that a prize is never out of reach.
    pub fn new(site: usize, landed: &Landed, best: Option<&Run>) -> Self {
        let (surface, top_speed) = (&landed.surface, landed.vehicle.top_speed_on(&landed.globe));
        let gates = &surface.sites[site].gates;
        // By the way that can be driven, so that a course round a mountain or a lake of lava is as fair as any.
        let leg = |(&from, &to): (&Vec3, &Vec3)| {
            surface.way(from, to).array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>()
        };
        let metres: f32 = gates.iter().zip(gates.iter().cycle().skip(1)).map(leg).sum();
        let seconds = metres / (PAR_PACE * top_speed * surface.kind.grip.min(1.0).sqrt());
        let par = (seconds.ceil().max(1.0) * STEPS_PER_SECOND) as u32;
        Self { site, gate: 0, par: par.max(best.map_or(0, |best| best.steps)), run: Run::default() }
    }
}

/// Steps as seconds, to a tenth.
pub(crate) fn seconds(steps: u32) -> String {
    format!("{:.1}", steps as f32 / STEPS_PER_SECOND)
}

pub(crate) fn run(
    rover: Single<&Rover, With<Avatar>>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
    mut rewards: Rewards,
) {
    let Some(mut race) = landed.race.take() else { return };
    let site = &landed.surface.sites[race.site];
    race.run.record(rover.pose());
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
