//! Getting hold of the crates that a plan or a village is waiting for.

use super::Bot;
use farhaul_content::{Amenity, Commodity, Condition, Id, PlaceId, Purpose};
use farhaul_core::{Catalog, Chart, Hold, Holdings, Mark, Mode, Objective, Order, Place};
use std::sync::Arc;

pub type Crates = Vec<(Id<Commodity>, u32)>;

/// Markets that it tries for one list.
const MOST_CALLS: usize = 6;

impl Bot {
    pub fn charted(&self, id: &PlaceId) -> Arc<Place> {
        self.get::<Chart>().find(self.get::<farhaul_core::Progress>().place(id)).unwrap().clone()
    }

    /// The planet whose village makes this.
    pub fn maker_of(&self, id: &Id<Commodity>) -> Option<Arc<Place>> {
        let mut planets = self.get::<Holdings>().iter();
        let maker = planets.find(|(_, it)| it.stages(self.get::<Catalog>()).any(|stage| stage.makes.contains(id)));
        maker.map(|(planet, _)| self.charted(planet))
    }

    /// The site of a settlement on this planet that keeps a market.
    pub(super) fn village_market(&self) -> Option<String> {
        let here = self.get::<Holdings>().on(&self.get::<farhaul_core::Whereabouts>().place()?.id)?;
        here.settlements.iter().find(|it| it.has(Amenity::Market, self.get::<Catalog>())).map(|it| it.site.clone())
    }

    fn missing(&self, list: &Crates) -> Crates {
        let short = list.iter().map(|(id, crates)| (id.clone(), crates.saturating_sub(self.get::<Hold>().count(id))));
        short.filter(|(_, crates)| *crates > 0).collect()
    }

    /// Buys as much of a list as there is room and money for.
    pub fn procure(&mut self, list: &Crates) {
        self.keeping = list.iter().map(|(id, _)| id.clone()).collect();
        while self.get::<Objective>().iter().any(|goal| goal.is_contract) && !self.missing(list).is_empty() {
            self.work();
        }
        let mut tried = Vec::new();
        for _ in 0..MOST_CALLS {
            let makers = self.missing(list).into_iter().map(|(id, _)| (self.maker_of(&id), id));
            let is_for_sale = |id: &Id<Commodity>| {
                self.get::<Catalog>().get(id).is_some_and(|it| it.when != Condition::Never || it.settles)
            };
            let sources =
                makers.filter(|(maker, id)| maker.as_ref().map_or(is_for_sale(id), |it| !tried.contains(&it.id)));
            let Some(source) = sources.map(|(maker, _)| maker).min_by_key(Option::is_some) else { return };
            match source {
                Some(maker) => _ = (self.travel(&maker), tried.push(maker.id.clone())),
                None if self.mode() == Mode::Station && tried.is_empty() => tried.push(Id::new("here")),
                None => self.go_to_another_station(),
            }
            self.sell_goods();
            self.missing(list).iter().for_each(|(id, crates)| self.buy(id, *crates));
            if self.get::<Hold>().room() == 0 && list.iter().any(|(id, _)| self.get::<Hold>().count(id) > 0) {
                return;
            }
            if self.credits() < 400 && !self.missing(list).is_empty() {
                self.keeping.clear();
                return self.earn();
            }
        }
    }

    fn buy(&mut self, id: &Id<Commodity>, crates: u32) {
        if !self.get::<Catalog>().get(id).unwrap().settles {
            if self.quotes().iter().any(|quote| quote.commodity == *id) {
                self.order(Order::Buy(id.clone(), crates));
            }
        } else if self.mode() == Mode::Station {
            (0..crates.div_ceil(2)).for_each(|_| _ = self.ask_in_the_cantina(&["Does anybody want", "Tell them"]));
        }
    }

    /// Gives these replies to whoever keeps the cantina, if they can be given.
    pub fn ask_in_the_cantina(&mut self, replies: &[&str]) -> bool {
        let is_met = self.greet(&Mark::Keeper(Purpose::Cantina));
        let is_asked = replies.iter().all(|words| {
            let speech = self.get::<farhaul_core::Conversation>().0.as_ref();
            let can_say = is_met && speech.is_some_and(|it| it.replies.iter().any(|reply| reply.starts_with(words)));
            can_say.then(|| (self.think(5.0), self.say(words))).is_some()
        });
        self.order(Order::Leave);
        is_asked
    }

    /// One turn at the best work that it has: running a village's goods, or else a contract.
    pub fn earn(&mut self) {
        match self.best_product() {
            Some(product) if self.credits() > 3000 => self.run_goods(&product),
            _ => _ = self.work(),
        }
    }

    /// Of what its villages make, the dearest that it has not carried lately.
    pub fn best_product(&self) -> Option<Id<Commodity>> {
        let made = self.get::<Catalog>().all::<Commodity>().filter(|(id, _)| self.maker_of(id).is_some());
        let rest = |id| self.last_run.get(id).map_or(20.0, |when| (self.minutes() - when).min(20.0));
        made.max_by_key(|(id, it)| (it.price as f32 * rest(*id)) as u32).map(|(id, _)| id.clone())
    }

    /// From the village that makes something to the market that pays most for it.
    pub fn run_goods(&mut self, product: &Id<Commodity>) {
        let (maker, minutes) = (self.maker_of(product).unwrap(), self.minutes());
        self.keeping.clear();
        self.last_run.insert(product.clone(), minutes);
        if self.travel(&maker) {
            self.trade();
        }
    }
}
