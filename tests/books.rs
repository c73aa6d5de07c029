//! Random jobs, trades, skips, wrecks, saves and loads, against a ledger that is kept by hand.

use crate::support::modded::content_of;
use crate::support::{Game, short_or_long};
use bevy::prelude::*;
use farhaul_content::{Action, Effect, Id, Shop};
use farhaul_core::{
    ApplyEffects, Catalog, Conversation, Counter, Dock, Health, Launch, Order, Player, Progress, Wares,
};
use farhaul_math::Rand;
use std::collections::{BTreeMap, BTreeSet};

const GOODS: [&str; 2] = ["iron", "tea"];
const SEALED: &str = "parcel";
const CAPACITY: u32 = 12;
const MISSIONS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Takes crates as soon as they are aboard.
    Order,
    /// Lends crates until it is skipped.
    Loan,
    /// Counts scooped crates, of which there are none but the player's own.
    Dig,
}

#[derive(Clone, Copy, Debug)]
struct Job {
    kind: Kind,
    cargo: &'static str,
    crates: u32,
    reward: u32,
}

impl Job {
    fn random(rand: &mut Rand) -> Self {
        let kind = *rand.choice(&[Kind::Order, Kind::Order, Kind::Order, Kind::Loan, Kind::Loan, Kind::Dig]).unwrap();
        let cargo = if kind == Kind::Loan && rand.chance(0.3) { SEALED } else { rand.choice(&GOODS).unwrap() };
        Self { kind, cargo, crates: 1 + rand.below(7) as u32, reward: rand.below(900) as u32 }
    }

    fn ron(&self, number: usize) -> String {
        let (load, reward) = (format!("{:?}, {}", self.cargo, self.crates), self.reward);
        let stage = match self.kind {
            Kind::Order => format!("until: Carrying({load}), effects: [Take({load})]"),
            Kind::Loan => format!("begin: [Give({load})], until: Room(99)"),
            Kind::Dig => format!("until: Did(Scoop({:?}), 1)", self.cargo),
        };
        format!(r#"(title: "{number}", reward: {reward}, skip: [], stages: [(id: "a", text: "a", {stage})])"#)
    }
}

/// What the game should have. It learns from the game only prices, and which crates the scoop has reached.
#[derive(Debug, Default)]
struct Ledger {
    credits: u32,
    hold: BTreeMap<&'static str, u32>,
    adrift: u32,
    /// Each job's number and the crates that it has lent, the newest first.
    under_way: Vec<(usize, u32)>,
    done: BTreeSet<usize>,
}

impl Ledger {
    fn aboard(&mut self, cargo: &'static str) -> &mut u32 {
        self.hold.entry(cargo).or_default()
    }

    fn room(&self) -> u32 {
        CAPACITY.saturating_sub(self.hold.values().sum())
    }

    /// Fills each order that can be filled. Nobody is owed a lent crate that is no longer aboard.
    fn settle(&mut self, jobs: &[Job]) {
        for (number, _) in self.under_way.clone() {
            let Job { kind, cargo, crates, reward } = jobs[number];
            if kind == Kind::Order && *self.aboard(cargo) >= crates {
                *self.aboard(cargo) -= crates;
                self.credits = self.credits.saturating_add(reward);
                self.under_way.retain(|job| job.0 != number);
                self.done.insert(number);
            }
        }
        let mut unclaimed = self.hold.clone();
        for (number, lent) in &mut self.under_way {
            let left = unclaimed.entry(jobs[*number].cargo).or_default();
            *lent = (*lent).min(*left);
            *left -= *lent;
        }
    }
}

struct Audit {
    game: Game,
    ledger: Ledger,
    jobs: Vec<Job>,
    started: usize,
    rand: Rand,
}

impl Audit {
    fn new(seed: u64) -> Self {
        let mut rand = Rand::chacha(seed);
        let jobs: Vec<_> = (0..MISSIONS).map(|_| Job::random(&mut rand)).collect();
        let files: Vec<_> =
            (0..MISSIONS).map(|number| (format!("missions/{number}.ron"), jobs[number].ron(number))).collect();
        let files: Vec<_> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
        let calm = ("config/tuning.patch.ron", "(traffic: (traders: 0), space: (scoop_range: 2000))");
        let mut game = Game::of(&content_of(&[&files[..], &[calm]].concat()), "harbor_ring");
        // Every other career is played at the top of the purse.
        let credits = if seed.is_multiple_of(2) { 3000 } else { u32::MAX - 1500 };
        game.cause([Effect::Pay(credits)]);
        Self { game, ledger: Ledger { credits, ..default() }, jobs, started: 0, rand }
    }

    fn start(&mut self) {
        let Some(&job) = self.jobs.get(self.started) else { return };
        let fits = if job.cargo == SEALED { job.crates } else { job.crates.min(self.ledger.room()) };
        let lent = if job.kind == Kind::Loan { fits } else { 0 };
        *self.ledger.aboard(job.cargo) += lent;
        self.ledger.under_way.insert(0, (self.started, lent));
        self.game.cause([Effect::Start(Id::new(self.started.to_string()))]);
        self.started += 1;
    }

    fn skip(&mut self) {
        if !self.ledger.under_way.is_empty() {
            let (number, lent) =
                self.ledger.under_way.remove(self.rand.below(self.ledger.under_way.len() as i64) as usize);
            *self.ledger.aboard(self.jobs[number].cargo) -= lent;
            self.ledger.done.insert(number);
            self.game.abandon(&number.to_string());
        }
    }

    fn trade(&mut self, is_buying: bool) {
        let cargo = *self.rand.choice(&GOODS).unwrap();
        self.game.cause([Effect::Open(Shop::Market)]);
        for _ in 0..=self.rand.below(6) {
            // A save has the prices of the step to come, and the counter those of the last one.
            let Some(Wares::Market(quotes)) = self.game.saved_and_loaded().get::<Counter>().0.clone() else {
                panic!("shut")
            };
            let (quote, ledger) =
                (quotes.iter().find(|quote| quote.commodity.as_str() == cargo).unwrap(), &mut self.ledger);
            if is_buying && quote.stock > 0 && ledger.room() > 0 && ledger.credits >= quote.buy {
                ledger.credits -= quote.buy;
                *ledger.aboard(cargo) += 1;
            } else if !is_buying && *ledger.aboard(cargo) > 0 && ledger.credits.checked_add(quote.sell).is_some() {
                ledger.credits += quote.sell;
                *ledger.aboard(cargo) -= 1;
            }
            self.game.order(if is_buying { Order::Buy(Id::new(cargo), 1) } else { Order::Sell(Id::new(cargo), 1) });
            self.balance("a trade");
        }
        self.game.order(Order::Leave);
    }

    /// Launches, drops cargo, and either waits to scoop it up again or is wrecked.
    fn fly(&mut self) {
        let (ship, port) = (self.game.all::<Entity, With<Player>>()[0], self.game.place("harbor_ring"));
        self.game.world().write_message(Launch(ship));
        self.game.hold(&[], 2);
        for cargo in GOODS {
            let dropped = self.ledger.aboard(cargo).div_ceil(2);
            *self.ledger.aboard(cargo) -= dropped;
            self.ledger.adrift += dropped;
        }
        self.game.tap(Action::Jettison);
        self.balance("dropping");
        self.game = self.game.saved_and_loaded();
        self.balance("loading in space");
        if self.rand.chance(0.3) {
            GOODS.into_iter().for_each(|cargo| *self.ledger.aboard(cargo) = 0);
            let tuning = &self.game.get::<Catalog>().tuning.space;
            self.ledger.credits -= ((self.ledger.credits as f32 * tuning.tow_fee) as u32).min(tuning.dearest_tow);
            self.game.ship::<Health>().hull = 0.0;
            self.game.hold(&[], 2);
            self.balance("a wreck");
            self.game.hold(&[], 90 * 60);
            self.ledger.adrift = 0;
        } else {
            self.scoop();
            let ship = self.game.all::<Entity, With<Player>>()[0];
            self.game.world().write_message(Dock { ship, place: port });
        }
        self.game.hold(&[], 1);
    }

    /// No order is waiting for as much as was dropped, so the hold shows each crate as it comes back.
    fn scoop(&mut self) {
        let (wanted, room) = (self.ledger.adrift, self.ledger.room());
        self.game.hold(&[], 1000);
        let back = GOODS.map(|cargo| {
            self.game.crates(cargo) - std::mem::replace(self.ledger.aboard(cargo), self.game.crates(cargo))
        });
        assert_eq!(back.iter().sum::<u32>(), wanted.min(room));
        self.ledger.adrift -= wanted.min(room);
        self.balance("scooping");
        if self.ledger.adrift > 0 {
            self.game.hold(&[], 90 * 60);
            self.ledger.adrift = 0;
        }
    }

    #[track_caller]
    fn balance(&mut self, after: &str) {
        self.ledger.settle(&self.jobs);
        self.game.hold(&[], 2);
        let cargo = [GOODS[0], GOODS[1], SEALED];
        let done = self.game.get::<Progress>().done.iter().map(|id| id.as_str().parse().unwrap()).collect();
        let found = (self.game.credits(), cargo.map(|cargo| self.game.crates(cargo)), self.game.adrift(), done);
        let ledger = &mut self.ledger;
        let wanted = (ledger.credits, cargo.map(|cargo| *ledger.aboard(cargo)), ledger.adrift, ledger.done.clone());
        assert_eq!(found, wanted, "after {after}: {ledger:?}");
    }
}

#[test]
fn every_crate_and_credit_is_accounted_for() {
    let mut filled = 0;
    for seed in 0..short_or_long(4, 60) {
        println!("seed {seed}");
        let mut audit = Audit::new(seed);
        for _ in 0..70 {
            match audit.rand.below(10) {
                0..=3 => audit.start(),
                4 => audit.skip(),
                5 | 6 => audit.trade(true),
                7 => audit.trade(false),
                8 => audit.fly(),
                _ => audit.game = audit.game.saved_and_loaded(),
            }
            audit.balance("a turn");
        }
        filled += audit.ledger.done.iter().filter(|&&number| audit.jobs[number].kind == Kind::Order).count();
    }
    assert!(filled > 15);
}

#[test]
fn a_large_load_is_dropped_and_picked_up_whole() {
    let barge = [("ships/courier.patch.ron", "(cargo: 1000, scoop: 10)")];
    let mut game = Game::of(&content_of(&barge), "harbor_ring");
    let ship = game.all::<Entity, With<Player>>()[0];
    game.world().write_message(Launch(ship));
    game.cause([Effect::Give(Id::new("iron"), 777)]);
    game.tap(Action::Jettison);
    assert_eq!((game.crates("iron"), game.adrift()), (388, 389));
    game.until(2000, |game| game.crates("iron") == 777);
}

#[test]
fn a_save_in_any_step_has_the_call_that_a_stage_began_with() {
    let mission = r#"(title: "m", stages: [(id: "a", text: "a", until: Always), (id: "b", text: "b", begin: [Call("pim", "cantina")], until: Room(99))])"#;
    let mut game = Game::of(&content_of(&[("missions/m.ron", mission)]), "open_space");
    game.order(Order::Apply(Effect::Start(Id::new("m"))));
    game.until(5, |game| game.stage_of("m") == Some("b"));
    assert!(game.saved_and_loaded().get::<Conversation>().0.is_some());
}

#[test]
fn every_reader_hears_every_effect() {
    #[derive(Resource, Default)]
    struct Heard(Vec<Effect>);
    let mission = r#"(title: "m", reward: 7, stages: [(id: "a", text: "a", until: Always)])"#;
    let mut game = Game::of(&content_of(&[("missions/m.ron", mission)]), "open_space");
    let listen = |mut messages: MessageReader<ApplyEffects>, mut heard: ResMut<Heard>| {
        heard.0.extend(messages.read().flat_map(|message| message.0.clone()));
    };
    game.0.init_resource::<Heard>().add_systems(FixedLast, listen);
    game.cause([Effect::Start(Id::new("m"))]);
    assert_eq!(game.get::<Heard>().0, [Effect::Start(Id::new("m")), Effect::Pay(7)]);
}
