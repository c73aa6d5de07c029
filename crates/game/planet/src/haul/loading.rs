//! At the ship: choosing the load, and bringing it back aboard.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Commodity, Id, Occasion, PlaceId};
use farhaul_core::{Avatar, CargoHold, Catalog, Consignments, Cue, Goal, Harm, Notice, Order, Player, Tone};
use std::collections::BTreeMap;

/// Steps after landing within which the usual load is still put on: a delivery may begin because the ship has landed.
const SETTLING_IN: u64 = 2;

impl Landed {
    /// The crates that jobs here are waiting for, and then plans and settlements.
    pub(crate) fn owed<'a>(&'a self, consignments: &'a Consignments) -> impl Iterator<Item = (&'a Id<Commodity>, u32)> {
        let jobs = consignments.at(&self.place).map(|it| (&it.cargo, it.crates));
        let later = self.wanted_later.iter().map(|(cargo, crates)| (cargo, *crates));
        jobs.chain(later).chain(self.wants.iter().map(|(_, cargo, crates)| (cargo, *crates)))
    }

    /// The delivery that follows a call on this planet, so that the player need not drive back to the ship for it.
    pub(crate) fn next_delivery(&self, goal: &Goal) -> Option<(Id<Commodity>, u32)> {
        let mut here =
            goal.mission.stages[goal.index..].iter().take_while(|it| it.place.as_ref() == Some(&self.place.id));
        let delivery = here.find_map(|stage| stage.deliver.as_ref()).filter(|_| goal.stage().deliver.is_none())?;
        Some((delivery.cargo.clone(), delivery.crates?))
    }

    /// How many crates of each sort to add to the rover, for it to have what the jobs here wait for, as far as it fits.
    pub(crate) fn usual_load(&self, hold: &CargoHold, consignments: &Consignments) -> Vec<(Id<Commodity>, u32)> {
        let (mut room, mut claimed) = (self.room_on_rover(hold), BTreeMap::<_, u32>::new());
        let mut load: Vec<(Id<Commodity>, u32)> = Vec::new();
        for (cargo, crates) in self.owed(consignments) {
            let before = claimed.entry(cargo).or_default();
            let covered = (*before).max(hold.loaded(cargo));
            *before = before.saturating_add(crates).min(hold.count(cargo));
            let more = before.saturating_sub(covered).min(room);
            room -= more;
            load.extend((more > 0).then(|| (cargo.clone(), more)));
        }
        load
    }

    pub(crate) fn room_on_rover(&self, hold: &CargoHold) -> u32 {
        let spare = CargoHold::MOST_OUTSIDE.saturating_sub(hold.outside().len()) as u32;
        self.spec.tray.most().saturating_sub(hold.on_rover().count() as u32).min(spare)
    }

    pub(crate) fn load_as_usual(&self, hold: &mut CargoHold, consignments: &Consignments) {
        self.usual_load(hold, consignments).iter().for_each(|(id, crates)| hold.load(id, *crates));
    }
}

pub(crate) fn obey(
    mut orders: MessageReader<Order>,
    rover: Single<&Rover, With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    landed: Res<Landed>,
    consignments: Res<Consignments>,
    mut cues: MessageWriter<Cue>,
) {
    if landed.steps <= SETTLING_IN && landed.is_at_ship(&rover) {
        landed.load_as_usual(&mut hold, &consignments);
    }
    for order in orders.read().filter(|_| landed.can_load(&rover)) {
        match order {
            Order::LoadAsUsual => landed.load_as_usual(&mut hold, &consignments),
            Order::Load(id, wanted) => {
                let (loaded, room) = (hold.loaded(id), landed.room_on_rover(&hold));
                let ours = hold.on_rover().rev().filter(|it| it.commodity == *id).map(|it| it.id);
                let spare: Vec<_> = ours.take(loaded.saturating_sub(*wanted) as usize).collect();
                spare.into_iter().for_each(|id| hold.stow(id));
                hold.load(id, wanted.saturating_sub(loaded).min(room));
            }
            _ => continue,
        }
        cues.write(Cue::new(Occasion::Hoist));
    }
}

/// As the ship leaves, the rover's load comes aboard. Dropped goods stay where they lie, but what is sealed is sent
/// after it, so that no job is ever left without its cargo.
pub(crate) fn pack_up(hold: &mut CargoHold, planet: &PlaceId, catalog: &Catalog) -> Option<Notice> {
    let is_sealed = |id| catalog.get::<Commodity>(id).is_some_and(|commodity| commodity.sealed);
    let sent_on: Vec<_> = hold.dropped_on(planet).filter(|it| is_sealed(&it.commodity)).map(|it| it.id).collect();
    let loaded: Vec<_> = hold.on_rover().map(|it| it.id).collect();
    for &id in &sent_on {
        let condition = hold.outside().iter().find(|it| it.id == id).map_or(0.0, |it| it.wear.condition());
        hold.harm(id, Harm::LeftBehind, condition * catalog.tuning.haul.left_behind_loss);
    }
    loaded.iter().chain(&sent_on).for_each(|&id| hold.stow(id));
    (!sent_on.is_empty()).then(|| Notice(Tone::Danger, catalog.say("notice.sent_on", &[("n", &sent_on.len())])))
}
