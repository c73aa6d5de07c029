//! The first delivery, and the jobs after it, by player actions alone.

use crate::support::{Game, scene};
use farhaul_content::{Action, Id, Purpose};
use farhaul_core::*;
use farhaul_station::Interior;

impl Game {
    /// Clicks on someone, and waits until they are talking.
    #[track_caller]
    pub fn talk_to(&mut self, is_the_one: impl Fn(&farhaul_content::Person) -> bool) {
        let at = self.get::<Interior>().station().people.iter().find(|person| is_the_one(person)).unwrap().at;
        self.order(Order::WalkTo(at));
        self.until(700, |game| game.get::<Conversation>().0.is_some());
    }

    #[track_caller]
    pub fn board(&mut self) {
        self.tap(Action::Back);
        self.order(Order::WalkTo(self.get::<Interior>().station().entrance));
        self.until(700, |game| game.offer() == Some(("Launch", true)));
        self.tap(Action::Interact);
        assert_eq!(self.mode(), Mode::Space);
    }

    fn next_job(&self) -> Option<&str> {
        self.get::<Objective>().0.as_ref().map(|goal| goal.text.as_str())
    }
}

fn deliver(game: &mut Game, planet: &str, site: &str) {
    game.fly_to(planet);
    game.drive_up_to(site);
    assert!(game.next_job().is_some());
    game.tap(Action::Interact);
    game.drive_up_to("the ship");
    game.tap(Action::Interact);
    assert_eq!(game.mode(), Mode::Space);
}

#[test]
fn a_player_makes_the_whole_delivery_and_is_paid() {
    let mut game = Game::new(scene("start"));
    let credits = game.get::<Wallet>().credits;
    assert!(game.next_job().unwrap().contains("Harbor Ring"));
    game.fly_to("harbor_ring");
    game.talk_to(|person| person.id == "quartermaster");
    game.tap(Action::Interact);
    assert_eq!(game.get::<Hold>().count(&Id::new("seed")), 2);
    game.board();
    assert_eq!(game.get::<Wallet>().credits, credits);
    deliver(&mut game, "mossfall", "greenhouse");
    assert_eq!((game.get::<Wallet>().credits, game.get::<Hold>().used(), game.next_job()), (credits + 1840, 0, None));
}

#[test]
fn the_greenhouse_pays_nothing_without_the_crates() {
    let mut game = Game::new(scene("start"));
    let credits = game.get::<Wallet>().credits;
    deliver(&mut game, "mossfall", "greenhouse");
    assert_eq!(game.get::<Wallet>().credits, credits);
}

#[test]
fn each_job_on_the_contract_board_can_be_done_once() {
    let mut game = Game::new(scene("start").with_scene(|scene| (scene.missions, scene.credits) = (Vec::new(), 0)));
    for (station, planet, site) in [("cinderhold", "kiln", "smelter"), ("tansy_bower", "quiet", "observatory")] {
        game.fly_to(station);
        game.talk_to(|person| person.service == Some(Purpose::Contracts));
        game.tap(Action::Interact);
        game.board();
        deliver(&mut game, planet, site);
    }
    assert_eq!(game.get::<Wallet>().credits, 1500 + 1200);
}
