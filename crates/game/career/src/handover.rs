//! Deliveries by hand: takes the crates at the door, docks the pay, and writes the receipt.

use crate::job::{Job, OpenStage};
use crate::jobs::Jobs;
use crate::tally::Tally;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Condition, Delivery, Effect, Host, Mission, Stage, fill};
use farhaul_core::{
    ApplyEffects, Banner, CargoHold, Catalog, Consignment, Consignments, JobId, Mark, Mode, PlaceKind, Player,
    Progress, Receipt, Settle, Used, Whereabouts,
};

/// The id of the side goal that a promised time adds to a contract.
pub(crate) const PROMISE: &str = "promise";
/// The share of its worth that a delivery has lost when it is called ruined.
const RUINED: f32 = 0.5;

fn deliveries(job: &Job) -> impl Iterator<Item = (&OpenStage, &Stage, &Delivery)> {
    let open = job.open_stages().filter(|(open, _)| !open.tally.is_closed);
    open.filter_map(|(open, stage)| Some((open, stage, stage.deliver.as_ref()?)))
}

/// The credits that ride on a delivery.
fn worth(delivery: &Delivery, job: &Job, mission: &Mission) -> u32 {
    delivery.worth.unwrap_or(mission.reward).min(mission.reward.saturating_sub(job.docked))
}

/// Somebody must have tried: an empty rover with the whole load still in the ship settles nothing.
fn may_settle(delivery: &Delivery, tally: &Tally, hold: &CargoHold) -> bool {
    delivery.settles && (tally.handed > 0 || hold.dropped(&delivery.cargo) > 0)
}

pub(crate) fn publish(
    jobs: Res<Jobs>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut consignments: ResMut<Consignments>,
) {
    let consignment = |job: &Job, (open, stage, delivery): (&OpenStage, &Stage, &Delivery)| {
        let (mission, owed) = (job.mission()?, open.tally.owed(delivery, &hold));
        let pay =
            |tally: &Tally| mission.reward.saturating_sub(job.docked) - tally.cost(owed, worth(delivery, job, mission));
        let (left, mut hoped) = (owed - open.tally.handed, open.tally.clone());
        hold.leaving(&delivery.cargo).take(left as usize).for_each(|wear| hoped.accept(wear, &catalog.tuning.haul));
        let mut it = Consignment::new(job.id, stage.place.clone()?, Mark::of(stage), delivery.cargo.clone(), left);
        (it.settlement, it.prospect) =
            (may_settle(delivery, &open.tally, &hold).then(|| pay(&open.tally)), pay(&hoped));
        Some(it)
    };
    let all = jobs.list.iter().flat_map(|job| deliveries(job).filter_map(|delivery| consignment(job, delivery)));
    consignments.set_if_neq(Consignments(all.collect()));
}

/// Crates that the player is given on a planet, for a delivery on that planet, are put on the rover.
pub(crate) fn load_gifts(
    mut effects: MessageReader<ApplyEffects>,
    consignments: Res<Consignments>,
    whereabouts: Res<Whereabouts>,
    mut hold: Single<&mut CargoHold, With<Player>>,
) {
    for effect in effects.read().flat_map(|asked| &asked.0) {
        let here = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Planet);
        let (Effect::Give(id, crates), Some(here)) = (effect, here) else { continue };
        let owed = consignments.at(here).filter(|it| it.cargo == *id).fold(0, |sum, it| it.crates.saturating_add(sum));
        let room = CargoHold::MOST_OUTSIDE.saturating_sub(hold.outside().len()) as u32;
        let wanted = owed.saturating_sub(hold.loaded(id)).min(*crates).min(room);
        hold.load(id, wanted);
    }
}

/// The assist is paid plainly for any job that it has been on for while driving.
pub(crate) fn note_assist(progress: Res<Progress>, whereabouts: Res<Whereabouts>, mut jobs: ResMut<Jobs>) {
    let Some(here) = whereabouts.place().filter(|_| progress.is_assisted && whereabouts.mode() == Mode::Planet) else {
        return;
    };
    for job in &mut jobs.list {
        let is_for_here = deliveries(job).any(|(_, stage, _)| stage.place.as_ref() == Some(&here.id));
        job.is_assisted |= is_for_here;
    }
}

impl Turn<'_> {
    /// Each job takes its own crates in turn, so one load cannot pay two.
    pub fn hand_over(&mut self, uses: &[Used]) {
        let settlements = self.read(|inbox| &mut inbox.settlements);
        if uses.is_empty() && settlements.is_empty() {
            return;
        }
        let here = self.world.resource::<Whereabouts>().place().map(|place| place.id.clone());
        let mut due = Vec::new();
        for job in &self.jobs().list {
            for (open, stage, _) in deliveries(job).filter(|(_, stage, _)| stage.place == here) {
                let used =
                    uses.iter().filter(|used| Some(&used.place) == here.as_ref()).map(|used| (&used.marks, false));
                let settled =
                    settlements.iter().filter(|it| it.job == job.id).map(|Settle { marks, .. }| (marks, true));
                let door = used.chain(settled).find(|(marks, _)| marks.contains(&Mark::of(stage)));
                due.extend(door.map(|(marks, settles)| (job.id, open.index, marks[0].clone(), settles)));
            }
        }
        for (job, index, door, settles) in due {
            self.deliver(job, index, &door, settles);
        }
    }

    fn deliver(&mut self, id: JobId, index: usize, door: &Mark, settles: bool) -> Option<()> {
        let (mut job, mut hold, catalog) = (self.jobs().get_mut(id)?.clone(), self.cargo(), self.catalog.clone());
        let mission = job.mission()?.clone();
        let delivery = mission.stages[index].deliver.as_ref()?;
        let (cargo, worth) = (&delivery.cargo, worth(delivery, &job, &mission));
        let tally = &mut job.open.iter_mut().find(|open| open.index == index)?.tally;
        let owed = tally.owed(delivery, &hold);
        let wanted = owed - tally.handed;
        let brought = match self.world.resource::<Whereabouts>().mode() {
            Mode::Planet => hold.loaded(cargo).min(wanted),
            _ if hold.count(cargo) >= wanted => wanted,
            _ => 0,
        };
        let settles = settles && may_settle(delivery, tally, &hold);
        if brought == 0 && wanted > 0 && !settles {
            return None;
        }
        hold.leaving(cargo).take(brought as usize).for_each(|wear| tally.accept(wear, &catalog.tuning.haul));
        hold.remove(cargo, brought);
        tally.is_closed = settles || brought == wanted;
        let (tally, mut returned) = (tally.clone(), brought);
        if settles && catalog.get(cargo)?.sealed {
            // Its owners fetch the rest themselves.
            let found = hold.write_off(cargo, wanted - brought);
            hold.remove(cargo, wanted - brought - found);
            returned = wanted;
        }
        job.lent.entry(cargo.clone()).and_modify(|lent| *lent = lent.saturating_sub(returned));

        let mut receipt = Receipt::default();
        (receipt.cargo, receipt.handed, receipt.owed) = (catalog.get(cargo)?.name.clone(), tally.handed, owed);
        (receipt.is_final, receipt.pay) = (tally.is_closed, mission.reward.saturating_sub(job.docked));
        receipt.losses = tally.losses(owed, worth);
        let is_to_do = |(other, stage): (usize, &Stage)| other > index || other < index && job.is_open(stage);
        receipt.is_held = mission.stages.iter().enumerate().filter(|(_, it)| !it.is_side_goal()).any(is_to_do);
        let (cost, is_late) = (tally.cost(owed, worth), job.has_broken_promise());
        if tally.is_closed {
            let fine = if is_late { (receipt.pay - cost) as f32 * catalog.tuning.haul.broken_promise } else { 0.0 };
            let share = 1.0 - f64::from(cost) / f64::from(worth.max(1));
            job.docked += cost + fine as u32;
            job.promise_share = Some(if job.is_assisted { 0.0 } else { share as f32 });
            receipt.bonus = i64::from(job.bonuses_in_sight(&mission, index)) - fine as i64;
        }
        let is_clean = receipt.losses.is_empty() && !is_late;
        self.speak_at_door(&mut receipt, door, cost as f32 / worth.max(1) as f32, is_clean);
        *self.world.query_filtered::<&mut CargoHold, With<Player>>().single_mut(self.world).ok()? = hold;
        self.change_job(id, |stored| *stored = job);
        if tally.is_closed && is_clean && owed > 0 {
            self.credit_clean_delivery();
        }
        self.world.write_message(receipt);
        Some(())
    }

    /// Fills in who takes the crates and what they say, and has them remember how it ended.
    fn speak_at_door(&mut self, receipt: &mut Receipt, door: &Mark, lost: f32, is_clean: bool) -> Option<()> {
        let (catalog, place) = (self.catalog.clone(), self.world.resource::<Whereabouts>().place()?.clone());
        let planet = if let PlaceKind::Planet(planet) = &place.kind { Some(&**planet) } else { None };
        let key = match door {
            Mark::Named(id) => id.clone(),
            Mark::Guest(who) => who.to_string(),
            Mark::Keeper(service) => format!("{service:?}"),
            _ => String::new(),
        };
        let (name, host) = catalog.host_at(&place.id, planet, &key)?;
        let Host { whole, damaged, ruined, waiting, short, fond, wary, .. } = &**host;
        let now = self.now() as usize;
        let mut progress = self.world.resource_mut::<Progress>();
        let memory = progress.remembered.get(&place.id).and_then(|doors| doors.get(&key)).copied();
        let greeting = memory.filter(|_| receipt.is_final).map(|was_clean| if was_clean { fond } else { wary });
        let remark = match () {
            _ if !receipt.is_final => waiting,
            _ if receipt.handed < receipt.owed => short,
            _ if lost >= RUINED => ruined,
            _ if receipt.losses.is_empty() => whole,
            _ => damaged,
        };
        let lines = greeting.into_iter().chain([remark]).map(|lines| lines[now % lines.len()].as_str());
        receipt.remark = fill(&Vec::from_iter(lines).join(" "), &[("cargo", &receipt.cargo.to_lowercase())]);
        receipt.host = if planet.is_some() { name.to_owned() } else { place.name.clone() };
        if receipt.is_final {
            progress.remembered.entry(place.id.clone()).or_default().insert(key, is_clean);
        }
        Some(())
    }

    fn credit_clean_delivery(&mut self) {
        let (catalog, mut progress) = (self.catalog.clone(), self.world.resource_mut::<Progress>());
        let (tuning, before) = (&catalog.tuning.haul, progress.clean);
        progress.clean = before.saturating_add(1);
        let rank = tuning.rank_for(progress.clean);
        if rank > tuning.rank_for(before) {
            let heading = catalog.say("notice.promoted", &[("rank", &tuning.ranks[rank].name)]);
            self.world.write_message(Banner(heading, catalog.say("notice.promoted_about", &[])));
        }
    }
}

impl Job {
    /// With the assist no promise is paid for, so none is held against the player.
    fn has_broken_promise(&self) -> bool {
        let promised = self.mission().filter(|_| self.story().is_none()).and_then(|it| it.stages.first());
        promised.is_some_and(|stage| stage.id == PROMISE && !self.is_open(stage)) && !self.is_assisted
    }

    /// What a side goal pays. A promise pays for as much of the load as arrived.
    pub fn bonus_for(&self, stage: &Stage) -> u32 {
        let is_promise = self.story().is_none() && stage.id == PROMISE;
        let share = self.promise_share.filter(|_| is_promise).unwrap_or(1.0).clamp(0.0, 1.0);
        (f64::from(stage.bonus.unwrap_or(0)) * f64::from(share)).round() as u32
    }

    /// The side goals that are won, or that finishing the stage with this index wins.
    fn bonuses_in_sight(&self, mission: &Mission, index: usize) -> u32 {
        let is_last = index + 1 == mission.stages.len();
        let is_won = |stage: &&Stage| {
            self.won.contains(&stage.id) || is_last && self.is_open(stage) && stage.until == Condition::Finished
        };
        mission.stages.iter().filter(is_won).map(|stage| self.bonus_for(stage)).fold(0, u32::saturating_add)
    }
}
