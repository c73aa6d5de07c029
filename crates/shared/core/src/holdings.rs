//! What the player has built and grown, on every planet. It is plain data: only the planet underfoot has bodies.

use crate::{Place, STEPS_PER_SECOND, Settlement};
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Function, Growth, Id, Lot, PlaceId, Structure, Work};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Every planet that the player has landed on to find a camp, or has built on.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Holdings {
    pub(crate) planets: BTreeMap<PlaceId, Holding>,
    /// Structures ever planned, which names the next.
    numbered: u32,
}

/// What is on one planet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holding {
    /// The planet's.
    pub name: String,
    /// In the order that they were planned.
    pub structures: Vec<Built>,
    /// Its camp, and those that the player has founded.
    pub settlements: Vec<Settlement>,
}

/// A structure, or the plan for one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Built {
    /// The id of its site.
    pub site: String,
    /// What it is.
    pub kind: Id<Structure>,
    /// Where it is.
    pub lot: Lot,
    /// The materials that it has had.
    pub brought: BTreeMap<Id<Commodity>, u32>,
    /// Credits that its plan cost.
    pub price: u32,
    /// The usual price of those materials together, to pay back if a mod takes it away.
    pub goods: u32,
    /// Once it is finished: the step at which that was, or at which a mine was last empty.
    pub since: Option<u64>,
}

impl Holdings {
    /// The most structures and plans that there can be on one planet.
    pub const MOST_ON_A_PLANET: usize = 250;
    /// The same on all planets together.
    const MOST_STRUCTURES: usize = 20_000;

    /// What is on a planet.
    pub fn on(&self, planet: &PlaceId) -> Option<&Holding> {
        self.planets.get(planet)
    }

    /// The same, to change.
    pub fn on_mut(&mut self, planet: &PlaceId) -> Option<&mut Holding> {
        self.planets.get_mut(planet)
    }

    /// The same, even if there is nothing yet.
    pub fn entry(&mut self, planet: &Place) -> &mut Holding {
        self.planets.entry(planet.id.clone()).or_insert_with(|| Holding { name: planet.name.clone(), ..default() })
    }

    /// Every planet.
    pub fn iter(&self) -> impl Iterator<Item = (&PlaceId, &Holding)> + Clone {
        self.planets.iter()
    }

    /// Every structure and plan.
    pub fn structures(&self) -> impl Iterator<Item = &Built> + Clone {
        self.planets.values().flat_map(|holding| &holding.structures)
    }

    /// Every settlement.
    pub fn settlements(&self) -> impl Iterator<Item = &Settlement> + Clone {
        self.planets.values().flat_map(|holding| &holding.settlements)
    }

    /// Why there cannot be another of these on a planet, in words.
    pub fn refusal(&self, planet: &PlaceId, kind: &Id<Structure>, content: &Content) -> Option<String> {
        let most = content.get(kind)?.most.map(|most| most as usize);
        let (key, most) = match most {
            Some(most) if self.structures().filter(|it| it.kind == *kind).count() >= most => {
                ("misfit.most_of_a_kind", most)
            }
            _ if self.on(planet).is_some_and(|it| it.structures.len() >= Self::MOST_ON_A_PLANET) => {
                ("misfit.most_here", Self::MOST_ON_A_PLANET)
            }
            _ if self.structures().count() >= Self::MOST_STRUCTURES => ("misfit.most", Self::MOST_STRUCTURES),
            _ => return None,
        };
        Some(content.say(key, &[("n", &crate::grouped(most as u32))]))
    }

    /// Adds a plan that cost so many credits. It is not asked whether it fits.
    pub fn plan(&mut self, planet: &Place, kind: &Id<Structure>, lot: Lot, price: u32) -> &mut Built {
        self.numbered = self.numbered.wrapping_add(1);
        let site = format!("built#{}", self.numbered);
        let plan = Built { site, kind: kind.clone(), lot, brought: default(), price, goods: 0, since: None };
        self.entry(planet).structures.push_mut(plan)
    }
}

impl Holding {
    /// The structure or plan whose site has this id.
    pub fn structure(&self, site: &str) -> Option<&Built> {
        self.structures.iter().find(|it| it.site == site)
    }

    /// The settlement whose site has this id.
    pub fn settlement(&self, site: &str) -> Option<&Settlement> {
        self.settlements.iter().find(|it| it.site == site)
    }

    /// The same, to change.
    pub fn settlement_mut(&mut self, site: &str) -> Option<&mut Settlement> {
        self.settlements.iter_mut().find(|it| it.site == site)
    }

    /// How many of a structure stand there.
    pub fn count(&self, kind: &Id<Structure>) -> u32 {
        self.structures.iter().filter(|it| it.kind == *kind && it.is_finished()).count() as u32
    }

    /// Every stage that its settlements have reached.
    pub fn stages<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Growth> + Clone {
        self.settlements.iter().flat_map(|settlement| settlement.stages(content))
    }

    /// The crates that each plan, and each settlement that the player knows of, is waiting for, with the id of its site.
    pub fn wants<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a str, &'a Id<Commodity>, u32)> + Clone {
        let plans = self.structures.iter().flat_map(|it| it.wants(content).map(|(id, crates)| (&*it.site, id, crates)));
        let known = self.settlements.iter().filter(|it| it.is_known);
        plans.chain(known.flat_map(|it| it.wants(content).map(|(id, crates)| (&*it.site, id, crates))))
    }

    /// Whether a depot is near enough to a site for it to take crates straight from the hold.
    pub fn has_depot_by(&self, site: &str, content: &Content) -> bool {
        let centre = || Some(self.settlement(site)?.ground.as_ref()?.centre);
        let Some(lot) = self.structure(site).map(|it| it.lot).or_else(centre) else { return false };
        self.structures.iter().filter(|it| it.is_finished()).any(|it| {
            matches!(content.get(&it.kind).map(|it| &it.function), Some(Function::Depot(reach)) if lot.gap(it.lot.middle) <= *reach)
        })
    }

    /// What a stage `needs` and the planet lacks: each structure, with how many more.
    pub fn lacks<'a>(&'a self, stage: &'a Growth) -> impl Iterator<Item = (&'a Id<Structure>, u32)> {
        stage.needs.iter().map(|(id, count)| (id, count.saturating_sub(self.count(id)))).filter(|(_, more)| *more > 0)
    }

    /// What stands on the ground.
    pub fn works(&self) -> Vec<Work> {
        let structures = self
            .structures
            .iter()
            .map(|it| Work::Structure(it.site.clone(), it.kind.clone(), it.lot, it.is_finished()));
        let village = |it: &Settlement| {
            Some(Work::Village(it.site.clone(), it.name.clone(), it.ground.clone()?, it.reached().to_vec()))
        };
        structures.chain(self.settlements.iter().filter_map(village)).collect()
    }
}

impl Built {
    /// Whether it is more than a plan.
    pub fn is_finished(&self) -> bool {
        self.since.is_some()
    }

    /// The crates that it is still waiting for.
    pub fn wants<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a Id<Commodity>, u32)> + Clone {
        let materials =
            content.get(&self.kind).filter(|_| !self.is_finished()).into_iter().flat_map(|it| &it.materials);
        still_to_come(materials, &self.brought)
    }

    /// Takes crates toward it.
    pub fn accept(&mut self, id: &Id<Commodity>, crates: u32, content: &Content) {
        add_crates(&mut self.brought, id, crates);
        self.goods = self.goods.saturating_add(content.get(id).map_or(0, |it| it.price.saturating_mul(crates)));
    }

    /// Credits that it has cost in all.
    pub fn worth(&self) -> u32 {
        self.price.saturating_add(self.goods)
    }

    /// If it is a mine: what it digs, the crates that are waiting at a step, and the steps that each takes.
    pub fn heap<'a>(&self, now: u64, content: &'a Content) -> Option<(&'a Id<Commodity>, u32, u64)> {
        let Function::Mine(_, rate, ore) = &content.get(&self.kind)?.function else { return None };
        let steps = (60.0 * STEPS_PER_SECOND / rate) as u64;
        Some((
            ore,
            (now.saturating_sub(self.since?) / steps).min(content.tuning.holdings.mine_heap.into()) as u32,
            steps,
        ))
    }
}

pub(crate) fn add_crates(to: &mut BTreeMap<Id<Commodity>, u32>, id: &Id<Commodity>, crates: u32) {
    let count = to.entry(id.clone()).or_default();
    *count = count.saturating_add(crates);
}

pub(crate) fn still_to_come<'a>(
    wanted: impl Iterator<Item = (&'a Id<Commodity>, &'a u32)> + Clone,
    brought: &'a BTreeMap<Id<Commodity>, u32>,
) -> impl Iterator<Item = (&'a Id<Commodity>, u32)> + Clone {
    wanted.map(|(id, crates)| (id, crates.saturating_sub(brought.get(id).copied().unwrap_or(0)))).filter(|it| it.1 > 0)
}
