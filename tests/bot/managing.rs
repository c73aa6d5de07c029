//! Running a company, and lighting beacons.

use super::Bot;
use farhaul_content::{Action, Hauler, Id};
use farhaul_core::{
    Age, AskProspects, Body, Chart, Course, Firm, FirmOrder, Lanes, Mode, Order, Place, Prospect, Prospects, Service,
    Surroundings,
};
use std::sync::Arc;

/// Units from a place at which it stops to try a beacon.
const BEACON_OFFINGS: [f32; 4] = [1500.0, 4000.0, 6500.0, 9000.0];

impl Bot {
    /// Buys the first of these hulls that it can as a spare, unless it has one, and signs a pilot for it.
    pub fn hire(&mut self, who: &Id<Hauler>, hulls: &[&str]) -> bool {
        if self.get::<Firm>().ships.is_empty() && self.mode() != Mode::Station {
            self.go_to_another_station();
        }
        for hull in hulls {
            if self.get::<Firm>().ships.is_empty() {
                self.purchase(|service| *service == Service::SpareShip(Id::new(*hull)));
            }
        }
        if !self.get::<Firm>().ships.is_empty() {
            self.order(Order::Firm(who.clone(), FirmOrder::Hire));
            self.direct_pilots();
        }
        self.get::<Firm>().hand(who).is_some()
    }

    /// Gives each pilot the best route on the page that nobody else loads for at the same port.
    pub fn direct_pilots(&mut self) {
        let mut taken: Vec<farhaul_core::Route> = Vec::new();
        for who in Vec::from_iter(self.get::<Firm>().hands.iter().map(|hand| hand.who.clone())) {
            self.world().write_message(AskProspects(who.clone()));
            self.think(2.0);
            let sharing = |it: &Prospect| {
                taken.iter().filter(|other| other.cargo == it.route.cargo && other.from == it.route.from).count()
            };
            let is_new = |it: &&Prospect| !taken.contains(&it.route) && it.dark < 0.3;
            let best = self
                .get::<Prospects>()
                .iter()
                .filter(is_new)
                .max_by_key(|it| (it.supplies > 4, it.pace() / (1 + sharing(it) as i64)));
            if let Some(route) = best.or(self.get::<Prospects>().first()).map(|it| it.route.clone()) {
                taken.push(route.clone());
                self.order(Order::Firm(who, FirmOrder::Run(Some(route))));
            }
        }
    }

    fn stranded(&self) -> Vec<farhaul_core::Hand> {
        self.get::<Firm>().hands.iter().filter(|hand| hand.is_stranded(**self.get::<Age>())).cloned().collect()
    }

    pub fn send_tugs(&mut self) {
        self.stranded().into_iter().for_each(|hand| self.order(Order::Firm(hand.who, FirmOrder::SendTug)));
    }

    /// Goes out to a pilot who has broken down.
    pub fn rescue(&mut self) {
        self.think(1.0);
        let Some(hand) = self.stranded().pop() else { return };
        let buoy = self.charted(&hand.buoy());
        if self.travel(&buoy) {
            self.fight();
            self.come_alongside(|_| Some(buoy.position));
            self.tap(Action::Interact);
            self.converse();
        }
    }

    /// Buys beacon parts, unless it has some in tow.
    pub fn buy_beacon_parts(&mut self) -> bool {
        let parts = Id::new("beacon_parts");
        let has_them = |bot: &Self| bot.get::<Surroundings>().loads.contains(&Some(parts.clone()));
        if !has_them(self) && self.mode() != Mode::Station {
            self.go_to_another_station();
        }
        if !has_them(self) && !self.purchase(|service| *service == Service::Load(parts.clone())) {
            self.earn();
        }
        has_them(self)
    }

    /// Tows beacon parts to a place, and then back toward the lanes until they can be lit.
    pub fn light_near(&mut self, place: &Arc<Place>) {
        if !self.buy_beacon_parts() || !self.travel(place) {
            return;
        }
        self.leave();
        let beacons = Vec::from_iter(self.get::<Lanes>().iter().map(|beacon| beacon.at));
        let nearest = *beacons.iter().min_by_key(|at| place.gap(**at) as i64).unwrap();
        let ports = self.get::<Chart>().places().filter(|it| it.port().is_some() && it.id != place.id);
        let homeward = ports.min_by_key(|it| it.gap(nearest) as i64).unwrap().id.clone();
        self.order(Order::SetCourse(homeward));
        for offing in BEACON_OFFINGS {
            self.wait(60, |game| {
                if !game.get::<Course>().autopilot {
                    game.tap(Action::Autopilot);
                }
                place.gap(game.ship::<Body>().position) > offing
            });
            self.tap(Action::Autopilot);
            self.hold(&[Action::Brake], 180);
            if self.offer().is_some_and(|(text, is_ready)| is_ready && text.starts_with("Light")) {
                return self.tap(Action::Interact);
            }
        }
    }
}
