//! Crates one at a time: their condition, and those that are out of the hold.

use crate::cargo::CargoHold;
use crate::wear::{Harm, Wear};
use farhaul_content::{Commodity, Content, Id, PlaceId};
use serde::{Deserialize, Serialize};

/// Conditions that are told apart for one commodity in the hold. Beyond this, the two best are averaged.
const MOST_BATCHES: usize = 48;
/// The condition below which goods count as spoiled.
const SPOILED: f32 = 0.5;

/// Names a crate for as long as it is out of the hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CrateId(pub u32);

/// A crate that is on the rover, or has fallen off it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crate {
    /// Which it is.
    pub id: CrateId,
    /// What is in it.
    pub commodity: Id<Commodity>,
    /// Its condition.
    pub wear: Wear,
    /// The planet that it lies on, if it was dropped. The hold does not count it then.
    pub dropped_on: Option<PlaceId>,
    /// Credits that were paid for it, while it is dropped.
    cost: u32,
}

impl CargoHold {
    /// The crates on the rover and those that have been dropped, in the order that they were last loaded.
    pub fn outside(&self) -> &[Crate] {
        &self.outside
    }

    /// Those on the rover.
    pub fn on_rover(&self) -> impl DoubleEndedIterator<Item = &Crate> + Clone {
        self.outside.iter().filter(|it| it.dropped_on.is_none())
    }

    /// Those that lie on a planet.
    pub fn dropped_on<'a>(&'a self, planet: &'a PlaceId) -> impl Iterator<Item = &'a Crate> + Clone {
        self.outside.iter().filter(move |it| it.dropped_on.as_ref() == Some(planet))
    }

    /// How many of one commodity are on the rover.
    pub fn loaded(&self, commodity: &Id<Commodity>) -> u32 {
        self.on_rover().filter(|it| it.commodity == *commodity).count() as u32
    }

    /// How many lie dropped, anywhere.
    pub fn dropped(&self, commodity: &Id<Commodity>) -> u32 {
        self.outside.iter().filter(|it| it.commodity == *commodity && it.dropped_on.is_some()).count() as u32
    }

    /// How many are in the hold itself.
    pub fn stowed(&self, commodity: &Id<Commodity>) -> u32 {
        self.count(commodity).saturating_sub(self.loaded(commodity))
    }

    /// The crates of a commodity in the order that [`Self::remove`] takes them, so many at a time with one wear: from
    /// the rover, and then the best in the hold.
    fn batches<'a>(&'a self, commodity: &'a Id<Commodity>) -> impl Iterator<Item = (Wear, u32)> + 'a {
        let loaded = self.on_rover().rev().filter(move |it| it.commodity == *commodity).map(|it| (it.wear, 1));
        loaded.chain(self.stowed_batches(commodity))
    }

    /// The wear of each crate of a commodity, in the order that [`Self::remove`] takes them.
    pub fn leaving<'a>(&'a self, commodity: &'a Id<Commodity>) -> impl Iterator<Item = Wear> + 'a {
        self.batches(commodity).flat_map(|(wear, crates)| std::iter::repeat_n(wear, crates as usize))
    }

    /// The mean condition of a commodity's crates.
    pub fn condition(&self, commodity: &Id<Commodity>) -> f32 {
        Wear::mean(self.batches(commodity)).condition()
    }

    /// The goods in the hold itself that are in less than half their condition, each with how many crates.
    pub fn spoiled<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a Id<Commodity>, u32)> + 'a {
        let goods = self.worn.iter().filter(|(id, _)| content.get(id).is_some_and(|commodity| !commodity.sealed));
        let spoiled =
            |batches: &[(Wear, u32)]| batches.iter().filter(|it| it.0.condition() < SPOILED).map(|it| it.1).sum();
        goods.map(move |(id, batches)| (id, spoiled(batches))).filter(|(_, crates)| *crates > 0)
    }

    /// Removes all of those.
    pub fn remove_spoiled(&mut self, content: &Content) {
        for (id, crates) in Vec::from_iter(self.spoiled(content).map(|(id, crates)| (id.clone(), crates))) {
            let sound = self.stowed_batches(&id).into_iter().filter(|it| it.0.condition() >= SPOILED).collect();
            self.set_stowed(&id, sound);
            self.reduce_lot(&id, crates);
        }
    }

    fn stowed_batches(&self, commodity: &Id<Commodity>) -> Vec<(Wear, u32)> {
        let worn = self.worn.get(commodity).map_or(&[][..], Vec::as_slice);
        let whole = worn.iter().fold(self.stowed(commodity), |whole, (_, crates)| whole.saturating_sub(*crates));
        [(Wear::default(), whole)].into_iter().chain(worn.iter().copied()).filter(|(_, crates)| *crates > 0).collect()
    }

    /// Keeps those of these that are worn, best first.
    fn set_stowed(&mut self, commodity: &Id<Commodity>, mut batches: Vec<(Wear, u32)>) {
        batches.retain(|(wear, crates)| wear.condition() < 1.0 && *crates > 0);
        batches.sort_by(|a, b| b.0.condition().total_cmp(&a.0.condition()));
        while batches.len() > MOST_BATCHES {
            let best = batches.remove(0);
            batches[0] = (Wear::mean([best, batches[0]]), best.1.saturating_add(batches[0].1));
        }
        match batches.is_empty() {
            true => self.worn.remove(commodity),
            false => self.worn.insert(commodity.clone(), batches),
        };
    }

    /// Forgets the wear of the first so many crates to leave. Their lot must not have been changed yet.
    pub(crate) fn forget_first(&mut self, commodity: &Id<Commodity>, crates: u32) {
        let (mut batches, mut left) = (self.stowed_batches(commodity), crates);
        for index in (0..self.outside.len()).rev() {
            if left > 0 && self.outside[index].commodity == *commodity && self.outside[index].dropped_on.is_none() {
                self.outside.remove(index);
                left -= 1;
            }
        }
        for (_, crates) in &mut batches {
            let taken = left.min(*crates);
            (*crates, left) = (*crates - taken, left - taken);
        }
        self.set_stowed(commodity, batches);
    }

    /// As [`Self::add`], for crates that may not be whole.
    pub fn add_worn(&mut self, commodity: &Id<Commodity>, crates: u32, cost: u32, wear: Wear) {
        let batches = self.stowed_batches(commodity).into_iter().chain([(wear, crates)]).collect();
        self.add(commodity, crates, cost);
        self.set_stowed(commodity, batches);
    }

    /// Moves up to so many crates to another hold, with their condition and what they cost.
    pub fn transfer(&mut self, to: &mut Self, commodity: &Id<Commodity>, mut crates: u32) {
        let paid = self.paid(commodity);
        for (wear, count) in Vec::from_iter(self.batches(commodity)) {
            let moved = count.min(crates);
            self.remove(commodity, moved);
            to.add_worn(commodity, moved, paid.saturating_mul(moved), wear);
            crates -= moved;
        }
    }

    /// Harms up to this many crates in the hold itself, best first.
    pub fn harm_stowed(&mut self, commodity: &Id<Commodity>, mut crates: u32, harm: Harm, loss: f32) {
        let mut batches = Vec::new();
        for (wear, count) in self.stowed_batches(commodity) {
            let (mut harmed, hit) = (wear, count.min(crates));
            harmed.suffer(harm, loss);
            crates -= hit;
            batches.extend([(harmed, hit), (wear, count - hit)]);
        }
        self.set_stowed(commodity, batches);
    }

    /// Harms a crate that is out of the hold.
    pub fn harm(&mut self, id: CrateId, harm: Harm, loss: f32) {
        self.outside.iter_mut().filter(|it| it.id == id).for_each(|it| it.wear.suffer(harm, loss));
    }

    /// Moves up to this many of the best crates from the hold to the rover.
    pub fn load(&mut self, commodity: &Id<Commodity>, crates: u32) {
        let mut batches = self.stowed_batches(commodity);
        for _ in 0..crates {
            let Some((wear, left)) = batches.iter_mut().find(|(_, left)| *left > 0) else { break };
            *left -= 1;
            self.numbered = self.numbered.wrapping_add(1);
            let id = CrateId(self.numbered);
            self.outside.push(Crate { id, commodity: commodity.clone(), wear: *wear, dropped_on: None, cost: 0 });
        }
        self.set_stowed(commodity, batches);
    }

    /// Moves a crate back into the hold, from the rover or from wherever it lies.
    pub fn stow(&mut self, id: CrateId) {
        self.pick_up(id);
        let Some(index) = self.outside.iter().position(|it| it.id == id) else { return };
        let Crate { commodity, wear, .. } = self.outside[index].clone();
        let batches = self.stowed_batches(&commodity).into_iter().chain([(wear, 1)]).collect();
        self.outside.remove(index);
        self.set_stowed(&commodity, batches);
    }

    /// Notes that a crate has left the rover, and lies on a planet.
    pub fn drop_on(&mut self, id: CrateId, planet: &PlaceId) {
        let Some(index) = self.outside.iter().position(|it| it.id == id && it.dropped_on.is_none()) else { return };
        let commodity = self.outside[index].commodity.clone();
        (self.outside[index].cost, self.outside[index].dropped_on) = (self.paid(&commodity), Some(planet.clone()));
        self.reduce_lot(&commodity, 1);
    }

    /// Puts a dropped crate back on the rover, on top of the rest.
    pub fn pick_up(&mut self, id: CrateId) {
        let Some(index) = self.outside.iter().position(|it| it.id == id && it.dropped_on.is_some()) else { return };
        let found = self.outside.remove(index);
        self.add(&found.commodity, 1, found.cost);
        self.outside.push(Crate { dropped_on: None, cost: 0, ..found });
    }

    /// Gives up to this many dropped crates of a commodity up for good, and returns how many that was.
    pub fn write_off(&mut self, commodity: &Id<Commodity>, crates: u32) -> u32 {
        let is_dropped = |it: &mut Crate| it.commodity == *commodity && it.dropped_on.is_some();
        self.outside.extract_if(.., is_dropped).take(crates as usize).count() as u32
    }

    /// Makes what was read from a file add up.
    pub(crate) fn mend_crates(&mut self) {
        let listed = std::mem::take(&mut self.outside);
        for it in listed {
            let is_counted = it.dropped_on.is_some() || self.stowed(&it.commodity) > 0;
            if is_counted
                && self.outside.len() < Self::MOST_OUTSIDE
                && self.outside.iter().all(|other| other.id != it.id)
            {
                self.numbered = self.numbered.max(it.id.0);
                self.outside.push(it);
            }
        }
        for (commodity, mut batches) in std::mem::take(&mut self.worn) {
            let mut left = self.stowed(&commodity);
            for (_, crates) in &mut batches {
                *crates = left.min(*crates);
                left -= *crates;
            }
            self.set_stowed(&commodity, batches);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_math::Rand;

    #[test]
    fn moving_crates_about_changes_neither_their_number_nor_their_condition() {
        let (glass, planet, mut rand) = (Id::new("glass"), PlaceId::new("p"), Rand::chacha(1));
        let mut hold = CargoHold::with_capacity(12);
        hold.add(&glass, 9, 900);
        hold.harm_stowed(&glass, 4, Harm::Knock, 0.5);
        for _ in 0..2000 {
            let id = rand.choice(hold.outside()).map(|it| it.id).unwrap_or_default();
            match rand.below(4) {
                0 => hold.load(&glass, rand.below(4) as u32),
                1 => hold.stow(id),
                2 => hold.drop_on(id, &planet),
                _ => hold.pick_up(id),
            }
            let lying = hold.dropped_on(&planet).map(|it| it.wear);
            let conditions: Vec<_> = hold.leaving(&glass).chain(lying).map(Wear::condition).collect();
            assert_eq!((conditions.len(), conditions.iter().sum::<f32>()), (9, 7.0));
            assert!(hold.count(&glass) == 0 || hold.paid(&glass) == 100);
        }
    }

    #[test]
    fn the_rovers_crates_leave_first_and_then_the_best() {
        let (glass, mut hold) = (Id::new("glass"), CargoHold::default());
        hold.add(&glass, 4, 0);
        hold.load(&glass, 1);
        hold.harm(hold.outside()[0].id, Harm::Soaking, 0.25);
        hold.harm_stowed(&glass, 1, Harm::Knock, 0.5);
        assert_eq!(Vec::from_iter(hold.leaving(&glass).map(Wear::condition)), [0.75, 1.0, 1.0, 0.5]);
        hold.remove(&glass, 3);
        assert_eq!((hold.loaded(&glass), hold.count(&glass), hold.condition(&glass)), (0, 1, 0.5));
    }
}
