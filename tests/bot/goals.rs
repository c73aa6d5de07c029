//! Does what a stage asks, from nothing but the stage's own condition.

use super::Bot;
use farhaul_content::{Action, Condition, Deed, Id, Work};
use farhaul_core::{
    Catalog, Chart, Consignment, Consignments, Goal, Hold, JobId, Mode, Objective, Order, Place, Service,
};

/// Tries at one stage before the bot gives up on a contract, or fails its test.
const PATIENCE: usize = 30;
const CONTRACT_PATIENCE: usize = 8;

impl Bot {
    fn goal(&self, job: JobId) -> Option<Goal> {
        self.get::<Objective>().iter().find(|goal| goal.job == job).cloned()
    }

    pub fn story_goal(&self) -> Option<Goal> {
        let mut goals = self.get::<Objective>().iter().filter(|goal| !matches!(goal.stage().until, Condition::Done(_)));
        goals.find(|goal| !goal.is_contract && !goal.mission.is_encounter).cloned()
    }

    /// Works at a stage until it is behind the player. False if it never is.
    pub fn finish_stage(&mut self, goal: &Goal) -> bool {
        let patience = if goal.is_contract { CONTRACT_PATIENCE } else { PATIENCE };
        (0..patience).any(|tries| {
            self.trace(format_args!("try {tries}: {}", goal.stage().text));
            self.converse();
            self.attempt(goal, &goal.stage().until, tries);
            self.think(0.2);
            self.goal(goal.job).is_none_or(|now| now.index != goal.index)
        })
    }

    /// Finishes a contract that it has, or else signs one. False if it had to drop it.
    pub fn work(&mut self) -> bool {
        let contract = |bot: &Self| bot.get::<Objective>().iter().find(|goal| goal.is_contract).map(|goal| goal.job);
        if contract(self).is_none() {
            self.sign_contract();
        }
        let Some(job) = contract(self) else { return true };
        while let Some(goal) = self.goal(job) {
            if !self.finish_stage(&goal) {
                println!("dropped at {:.0} minutes: {}", self.minutes(), goal.stage().text);
                self.order(Order::Abandon(job));
                self.think(0.1);
                return false;
            }
        }
        true
    }

    /// Each of the story's villages takes a different trade, so that together they make everything.
    pub fn grow_camp(&mut self, planet: &std::sync::Arc<Place>) {
        let liked = match planet.id.as_str() {
            "bellwether" => ["sawmill", "college"],
            "long_acre" => ["pasture", "lampworks"],
            _ => ["brickworks", "lampworks"],
        };
        self.grow(planet, Work::CAMP, &liked);
    }

    /// The planet and the site of its outpost.
    pub fn home(&self) -> Option<(std::sync::Arc<Place>, String)> {
        self.get::<farhaul_core::Holdings>().iter().find_map(|(planet, holding)| {
            let home = holding.structures.iter().find(|it| it.kind.as_str() == "homestead")?;
            Some((self.charted(planet), home.site.clone()))
        })
    }

    fn lacks(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Credits(credits) => self.credits() < *credits,
            Condition::Carrying(id, crates) => self.get::<Hold>().count(id) < *crates,
            _ => false,
        }
    }

    /// Whether another job's crates leave too little room for a story's errand.
    fn is_full_of_contracts(&self, goal: &Goal) -> bool {
        !goal.is_contract && self.get::<Hold>().room() < 5 && self.get::<Objective>().iter().any(|it| it.is_contract)
    }

    /// Whether it has to buy goods before it can deliver them.
    fn lacks_crates(&self, goal: &Goal) -> bool {
        let is_short = |it: &Consignment| self.get::<Hold>().count(&it.cargo) < it.crates && it.settlement.is_none();
        let is_goods = |it: &Consignment| !self.get::<Catalog>().get(&it.cargo).unwrap().sealed;
        self.get::<Consignments>().iter().any(|it| it.job == goal.job && is_short(it) && is_goods(it))
    }

    /// The autopilot stops short of a port, or of any place that another job's foes hold, only for a fight.
    fn is_barred_from(&self, place: &Place) -> bool {
        place.port().is_some() || self.get::<Objective>().has_foes_at(place)
    }

    fn attempt(&mut self, goal: &Goal, condition: &Condition, tries: usize) {
        let place = goal.stage().place.as_ref().and_then(|id| self.get::<Chart>().find(id)).cloned();
        let arrive = |bot: &mut Self| place.as_ref().is_none_or(|place| bot.travel(place));
        match condition {
            Condition::Any(ways) => self.attempt(goal, &ways[tries / 4 % ways.len()], tries),
            Condition::All(parts) if parts.iter().any(|part| matches!(part, Condition::Towing(_))) => {
                parts.iter().rev().for_each(|part| self.attempt(goal, part, tries));
            }
            Condition::Towing(kind) if kind.as_str() == "beacon_parts" => _ = self.buy_beacon_parts(),
            Condition::Towing(kind) => self.fetch(kind),
            Condition::All(parts) if parts.contains(&Condition::Not(Box::new(Condition::Mayday))) => self.rescue(),
            Condition::All(parts) if parts.iter().any(|part| matches!(part, Condition::Hauled(_))) => {
                self.work();
                self.direct_pilots();
            }
            Condition::Grown(planet, _) => self.grow_camp(&self.charted(planet)),
            Condition::Reached(..) => {
                let home = self.home().unwrap();
                self.grow(&home.0, &home.1, &[]);
            }
            Condition::Built(kind, _) => self.build(&self.charted(&Id::new("mossfall")), kind, None),
            Condition::BuiltOn(planet, kind, _) => {
                self.build(&self.charted(planet), kind, goal.stage().spot.as_deref())
            }
            Condition::Planned(planet, kind) => {
                self.place_plan(&self.charted(planet), kind, goal.stage().spot.as_deref())
            }
            Condition::Lit(place) => self.light_near(&self.charted(place)),
            Condition::Routes(_) => self.trade(),
            Condition::Ships(_) | Condition::Hired(_) => {
                if !(arrive(self) && self.hire(&Id::new("tibb"), &["courier", "skiff"])) {
                    self.work();
                }
            }
            Condition::All(parts) => {
                let next = parts.iter().find(|part| self.lacks(part)).unwrap_or(&Condition::Used);
                self.attempt(goal, next, tries);
            }
            Condition::Delivered if self.lacks_crates(goal) => {
                let delivery = goal.stage().deliver.as_ref().unwrap();
                self.attempt(goal, &Condition::Carrying(delivery.cargo.clone(), delivery.crates.unwrap()), tries);
            }
            Condition::Always => {}
            Condition::PilotAt(..) | Condition::PilotDestroyed(_) | Condition::Elapsed(_) => self.think(4.0),
            Condition::InSpace => self.leave(),
            Condition::Arrived | Condition::At(_) | Condition::Near(..) => _ = arrive(self),
            Condition::Credits(_) | Condition::Did(Deed::Contract, _) => _ = self.work(),
            Condition::Did(Deed::Hold(action), steps) => self.hold(&[*action], u64::from(*steps) + 1),
            Condition::Did(Deed::Buy, _) if self.is_full_of_contracts(goal) => _ = self.work(),
            Condition::Did(Deed::Buy, _) => {
                if arrive(self) && self.buy_for_profit(|_| true).is_none() {
                    self.sell_goods();
                    let most = self.quotes().into_iter().max_by_key(|quote| quote.most);
                    most.into_iter().for_each(|quote| self.order(Order::Buy(quote.commodity, quote.most)));
                }
            }
            Condition::Did(Deed::Sell, 1) => self.sell_goods(),
            Condition::Did(Deed::Sell, _) => self.trade(),
            Condition::Did(Deed::Refit, _) | Condition::ShipWorth(_) => {
                let is_wanted =
                    |service: &Service| matches!(service, Service::Upgrade(id) if id.as_str() == "cargo_nets");
                if arrive(self) && !self.purchase(is_wanted) {
                    self.work();
                }
            }
            Condition::Did(Deed::Scoop(_), _) | Condition::Carrying(..) if self.is_full_of_contracts(goal) => {
                _ = self.work()
            }
            Condition::Did(Deed::Scoop(ore), _) => {
                if arrive(self) {
                    self.mine(Some(ore), |bot| bot.goal(goal.job).is_none_or(|now| now.index != goal.index));
                }
                // The belt has no more of it here, and has fresh rocks after a trip away.
                if self.goal(goal.job).is_some_and(|now| now.index == goal.index) {
                    self.go_to_another_station();
                }
            }
            Condition::Cleared => {
                self.leave();
                if place.is_some() && !arrive(self) {
                    return;
                }
                self.think(2.0);
                self.fight();
            }
            Condition::Carrying(id, crates) if !self.get::<Catalog>().get(id).unwrap().sealed => {
                if goal.stage().until == *condition && tries == 0 {
                    arrive(self);
                }
                let missing = crates.saturating_sub(self.get::<Hold>().count(id));
                self.sell_goods();
                match self.quotes().into_iter().find(|quote| quote.commodity == *id) {
                    Some(quote) if quote.most > 0 => self.order(Order::Buy(id.clone(), missing)),
                    Some(quote) if quote.stock > 0 => _ = self.work(),
                    _ => self.go_to_another_station(),
                }
            }
            _ if !arrive(self) => {}
            _ if self.mode() == Mode::Space && place.as_ref().is_some_and(|place| self.is_barred_from(place)) => {
                self.fight()
            }
            _ => match self.mode() {
                Mode::Station => _ = self.visit(&goal.mark()),
                Mode::Planet => _ = self.use_site(&goal.mark()),
                Mode::Space => self.tap(Action::Interact),
            },
        }
    }
}
