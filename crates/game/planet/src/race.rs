//! Checkpoint races: against the clock, the ghost of the best run and, on a planet with a landscape, rivals.

use crate::activities::Race;
use crate::ghost::Run;
use crate::landed::Landed;
use crate::memory::{Rewards, key};
use crate::rivals::{Rival, Trial};
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Avatar, CargoHold, Catalog, Cue, Notice, Player, STEPS_PER_SECOND, Tone};
use farhaul_terrain::{arc_between, tangent_toward};

/// Metres from a gate's middle that count as through it.
pub(crate) const GATE_RADIUS: f32 = 5.5;
const MOST_GHOSTS: usize = 3;
/// With no landscape, the share of top speed that wins the prize.
const PAR_PACE: f32 = 0.45;
/// A run this many times slower than par has been given up.
const ABANDONED: u32 = 4;
/// Steps before the start, and the steps of the trial that are run in each.
const COUNTDOWN: u32 = 180;
const TRIAL_PACE: u32 = 20;
/// Each medal's key in text/, and its time against the trial's. The last wins the prize.
pub(crate) const MEDALS: [(&str, f32); 3] = [("race.gold", 1.0), ("race.silver", 1.15), ("race.bronze", 1.4)];

impl Race {
    /// Beating one's own best wins too, so that a prize is never out of reach.
    pub fn new(site: usize, landed: &Landed, best: Option<&Run>) -> Self {
        let (surface, best) = (&landed.surface, best.map_or(0, |best| best.steps));
        let race = Self { site, gate: 0, par: best, run: Run::default(), countdown: COUNTDOWN, trial: None };
        if surface.is_shaped() {
            return race;
        }
        let (gates, top_speed) = (&surface.sites[site].gates, landed.vehicle.top_speed_on(&landed.globe));
        // By the way that can be driven, so that a course round a mountain or a lake of lava is as fair as any.
        let leg = |(&from, &to): (&Vec3, &Vec3)| {
            surface.way(from, to).array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>()
        };
        let metres: f32 = gates.iter().zip(gates.iter().cycle().skip(1)).map(leg).sum();
        let seconds = metres / (PAR_PACE * top_speed * surface.kind.grip.min(1.0).sqrt());
        Self { par: best.max((seconds.ceil().max(1.0) * STEPS_PER_SECOND) as u32), countdown: 0, ..race }
    }

    /// Each medal's key in text/ and its steps, from the best, once they are set.
    pub fn medals(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let medals = |trial: u32| MEDALS.map(|(key, share)| (key, (trial as f32 * share) as u32));
        self.trial.into_iter().flat_map(medals)
    }
}

/// Steps as seconds, to a tenth.
pub(crate) fn seconds(steps: u32) -> String {
    format!("{:.1}", steps as f32 / STEPS_PER_SECOND)
}

/// Height does not count, so a jump through a gate is fair.
pub(crate) fn is_through(gate: Vec3, point: Vec3) -> bool {
    arc_between(gate, point) * gate.length() < GATE_RADIUS
}

pub(crate) fn count_down(
    mut rover: Single<&mut Rover, With<Avatar>>,
    hold: Single<&CargoHold, With<Player>>,
    mut landed: ResMut<Landed>,
    catalog: Res<Catalog>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(mut race) = landed.race.take_if(|race| race.countdown > 0) else {
        landed.trial = None;
        return;
    };
    // A load would not survive being swung round.
    if race.countdown == COUNTDOWN && hold.on_rover().next().is_none() {
        let gate = landed.surface.sites[race.site].gates[0];
        **rover = landed.rover_at(rover.position, tangent_toward(rover.position, gate));
    }
    let first_rover = catalog.get(&catalog.tuning.defaults.rover).unwrap_or(&landed.spec).clone();
    let mut trial = landed.trial.take().unwrap_or_else(|| Trial::new(&landed, race.site, first_rover, &catalog));
    race.countdown -= 1;
    let steps = trial.run(if race.countdown == 0 { u32::MAX } else { TRIAL_PACE });
    if race.countdown == 0 {
        race.trial = Some(steps);
        race.par = race.medals().map(|(_, steps)| steps).fold(race.par, u32::max);
        cues.write(Cue::new(Occasion::Gain));
    } else if (race.countdown + 1).is_multiple_of(STEPS_PER_SECOND as u32) {
        cues.write(Cue::new(Occasion::Info));
    }
    (landed.race, landed.trial) = (Some(race), Some(trial));
}

pub(crate) fn run(
    rover: Single<&Rover, With<Avatar>>,
    rivals: Query<&Rival>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
    mut rewards: Rewards,
) {
    let Some(mut race) = landed.race.take_if(|race| race.countdown == 0) else { return };
    let site = &landed.surface.sites[race.site];
    race.run.record(rover.pose());
    race.gate += usize::from(site.gates.get(race.gate).is_some_and(|&gate| is_through(gate, rover.position)));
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
    if race.trial.is_some() {
        let place = 1 + rivals.iter().filter(|rival| rival.gate == site.gates.len()).count();
        let medal = race.medals().find(|(_, steps)| race.run.steps <= *steps).map_or("race.no_medal", |(key, _)| key);
        let of = rivals.iter().count() + 1;
        let words = catalog.say("notice.race_placed", &[("n", &place), ("of", &of), ("medal", &catalog.text(medal))]);
        rewards.notices.write(Notice(if race.run.steps <= race.par { Tone::Gain } else { Tone::Info }, words));
    }
    if race.run.steps <= race.par {
        rewards.give(&landed.place, site);
    }
    if is_best {
        rewards.record.note_race(&landed.place.id, race.run.steps);
        // Times are kept for ever. Ghosts would fill a save.
        let ghosts = rewards.memory.best_runs.values_mut().filter(|run| !run.poses.is_empty());
        ghosts.skip(MOST_GHOSTS - 1).for_each(|run| run.poses = Vec::new());
        rewards.memory.best_runs.insert(key, race.run);
    }
}
