//! One village, home or great work.

use crate::CargoHold;
use crate::holdings::{add_crates, still_to_come};
use farhaul_content::{Amenity, Commodity, Content, Culture, Growth, Id, PlaceId, VillageGround};
use farhaul_math::{Rand, mix_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A village, a home or a great work. Time alone never changes one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settlement {
    /// The id of its site.
    pub site: String,
    /// Shown to players.
    pub name: String,
    /// Where it stands, once the player has landed there.
    pub ground: Option<VillageGround>,
    /// Whether the player has called there.
    pub is_known: bool,
    /// The next stage, once the player has chosen among several.
    pub choice: Option<Id<Growth>>,
    /// The names of those whom the player has brought to live there.
    pub settlers: Vec<String>,
    /// What the player has left in its store.
    pub store: CargoHold,
    /// Its stages so far, and what each cost the player in credits and in crates that were not paid for.
    pub(crate) stages: Vec<Id<Growth>>,
    pub(crate) costs: Vec<u32>,
    /// The crates that it has toward the next, and what those have cost the player.
    pub(crate) brought: BTreeMap<Id<Commodity>, u32>,
    pub(crate) sunk: u32,
    /// Decides the names of its people.
    seed: u64,
}

impl Settlement {
    /// The most letters in its name.
    pub const LONGEST_NAME: usize = 24;
    /// The most settlers that it knows by name.
    pub(crate) const MOST_SETTLERS: usize = 16;

    /// A new one, at a first stage.
    pub fn new(planet: &PlaceId, site: &str, first: &Id<Growth>, content: &Content) -> Self {
        let seed = mix_text(mix_text(0, planet.as_str()), site);
        let name = |stage: &Arc<Growth>| {
            stage.names.as_ref().map_or(stage.name.clone(), |it| it.roll(&mut Rand::chacha(seed)))
        };
        Self {
            site: site.into(),
            name: content.get(first).map(name).unwrap_or_default(),
            ground: None,
            is_known: false,
            choice: None,
            settlers: Vec::new(),
            store: CargoHold::default(),
            stages: vec![first.clone()],
            costs: vec![0],
            brought: BTreeMap::new(),
            sunk: 0,
            seed,
        }
    }

    /// The ids of its stages, from the first.
    pub fn reached(&self) -> &[Id<Growth>] {
        &self.stages
    }

    /// Those stages.
    pub fn stages<'a>(&'a self, content: &'a Content) -> impl DoubleEndedIterator<Item = &'a Growth> + Clone {
        self.stages.iter().filter_map(|id| content.get(id)).map(Arc::as_ref)
    }

    /// What it is now, such as "Hamlet".
    pub fn title<'a>(&'a self, content: &'a Content) -> &'a str {
        self.stages(content).next_back().map_or("", |stage| &stage.name)
    }

    /// Whether it offers something.
    pub fn has(&self, amenity: Amenity, content: &Content) -> bool {
        self.stages(content).any(|stage| stage.amenities.contains(&amenity))
    }

    /// What it could become next.
    pub fn next<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a Id<Growth>, &'a Arc<Growth>)> + Clone {
        let last = self.stages.last().filter(|_| self.stages.len() < Growth::MOST_STAGES);
        content
            .all::<Growth>()
            .filter(move |(id, it)| last.is_some_and(|last| it.after.contains(last)) && !self.stages.contains(id))
    }

    /// What it is working toward: the one that was chosen, or the only one.
    pub fn aim<'a>(&'a self, content: &'a Content) -> Option<(&'a Id<Growth>, &'a Arc<Growth>)> {
        let mut next = self.next(content);
        let chosen = next.clone().find(|(id, _)| self.choice.as_ref() == Some(id));
        chosen.or_else(|| next.next().filter(|_| next.next().is_none()))
    }

    /// The crates that it is still waiting for.
    pub fn wants<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (&'a Id<Commodity>, u32)> + Clone {
        still_to_come(self.aim(content).into_iter().flat_map(|(_, stage)| &stage.wants), &self.brought)
    }

    /// The crates of something that it has had toward its next stage.
    pub fn brought(&self, id: &Id<Commodity>) -> u32 {
        self.brought.get(id).copied().unwrap_or(0)
    }

    /// Takes crates toward its next stage, and returns the credits that it pays for them, whole.
    pub fn accept(&mut self, id: &Id<Commodity>, crates: u32, content: &Content) -> u32 {
        let (pays, commodity) = (self.aim(content).map_or(0.0, |(_, stage)| stage.pays), content.get(id));
        let worth = commodity.map_or(0, |it| it.price.saturating_mul(crates));
        add_crates(&mut self.brought, id, crates);
        self.sunk = self.sunk.saturating_add((worth as f32 * (1.0 - pays)) as u32);
        (worth as f32 * pays) as u32
    }

    /// Gives a home to one more person, and returns their name. Past the first few, they go unnamed.
    pub fn welcome(&mut self, content: &Content) -> Option<String> {
        let count = self.settlers.len();
        let name = (count < Self::MOST_SETTLERS).then(|| self.person(&format!("settler {count}"), content));
        self.settlers.extend(name.clone());
        name
    }

    /// Moves on to a stage, for which the player has put up so many credits. Crates that it did not take are kept.
    pub fn grow(&mut self, id: &Id<Growth>, price: u32, content: &Content) {
        for (commodity, crates) in content.get(id).into_iter().flat_map(|stage| &stage.wants) {
            self.brought.entry(commodity.clone()).and_modify(|had| *had = had.saturating_sub(*crates));
        }
        self.brought.retain(|_, crates| *crates > 0);
        self.stages.push(id.clone());
        self.costs.push(price.saturating_add(std::mem::take(&mut self.sunk)));
        self.choice = None;
    }

    /// Credits that it has cost the player in all.
    pub fn worth(&self) -> u32 {
        self.costs.iter().fold(self.sunk, |all, cost| all.saturating_add(*cost))
    }

    /// The names of all who live there, those that the player brought first.
    pub fn people(&self, content: &Content) -> Vec<String> {
        let born: u32 = self.stages(content).map(|stage| stage.people).sum();
        self.settlers.iter().cloned().chain((0..born).map(|number| self.person(&number.to_string(), content))).collect()
    }

    fn person(&self, key: &str, content: &Content) -> String {
        let rand = &mut Rand::chacha(mix_text(self.seed, key));
        content
            .pick(rand, |culture: &Culture| culture.weight)
            .map_or(self.name.clone(), |(_, it)| it.people_names.roll(rand))
    }
}
