//! Using sites, delivering and racing. The game's own careful driver is at the wheel.

use super::Bot;
use farhaul_content::Action;
use farhaul_core::{CargoHold, Consignments, Mark, Order, Whereabouts};
use farhaul_planet::Landed;

impl Bot {
    /// Drives to the nearest site that has this mark, and uses it.
    pub fn use_site(&mut self, mark: &Mark) -> bool {
        self.finish_business();
        let Mark::Named(name) = mark else { return false };
        if !self.get::<Landed>().surface().sites.iter().any(|site| site.id == *name || site.kind.as_str() == name) {
            return false;
        }
        self.fetch_for(mark);
        // A saved game may be in the middle of a race.
        if self.get::<Landed>().next_gate().is_none() && !self.be_driven(Order::DriveTo(name.clone())) {
            self.tap(Action::Recall);
            return false;
        }
        if self.get::<Landed>().next_gate().is_some() {
            self.be_driven(Order::DriveTo(name.clone()));
        }
        self.wait(5, |game| game.offer().is_none_or(|(text, _)| !text.ends_with('%')));
        self.think(1.0);
        self.converse();
        true
    }

    /// Goes back to the ship, if that is where the crates for this door are.
    fn fetch_for(&mut self, mark: &Mark) {
        let (here, hold) = (self.get::<Whereabouts>().place().unwrap().clone(), self.ship::<CargoHold>().clone());
        let is_at_ship = |it: &farhaul_core::Consignment| {
            it.mark == *mark && hold.loaded(&it.cargo) == 0 && hold.count(&it.cargo) > 0
        };
        if self.get::<Consignments>().at(&here).any(is_at_ship) {
            self.tap(Action::Recall);
            self.order(Order::LoadAsUsual);
            self.think(3.0);
        }
    }
}
