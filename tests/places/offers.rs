//! What a place remembers, and what it has that the board does not list.

use crate::support::modded::content_of;
use crate::support::{CONTENT, Game, scene};
use bevy::prelude::*;
use farhaul_content::{Condition, Culture, Dialogue, Id, Specialty, Station};
use farhaul_core::{CargoHold, Facts, Harm, Launch, Order, Place, PlaceKind, Player, StationPlan};
use std::collections::BTreeSet;

impl Game {
    fn holds(&mut self, condition: Condition) -> bool {
        let ask = |In(condition): In<Condition>, facts: Facts| facts.hold(&condition);
        self.world().run_system_cached_with(ask, condition).unwrap()
    }
}

#[test]
fn each_place_remembers_for_itself_and_through_a_save() {
    let mut game = Game::of(&CONTENT, "start");
    let remembers = |game: &mut Game| game.holds(Condition::Remembers("tea".into()));
    game.fly_to("harbor_ring");
    game.apply(r#"Remember("tea")"#);
    let mut game = game.saved_and_loaded();
    assert!(remembers(&mut game));
    let mut elsewhere = game.saved_and_loaded();
    let ship = elsewhere.all::<Entity, With<Player>>()[0];
    elsewhere.world().write_message(Launch(ship));
    elsewhere.hold(&[], 2);
    elsewhere.fly_to("mossfall");
    assert!(!remembers(&mut elsewhere));
    game.apply(r#"Forget("tea")"#);
    assert!(!remembers(&mut game));
}

#[test]
fn a_station_knows_whether_it_was_served_or_let_down() {
    let mission = r#"(title: "P", about: "", reward: 300, repeatable: true, stages: [(id: "a", text: "T",
        place: "harbor_ring", keeper: Market, deliver: (cargo: "tea", crates: 1), until: Delivered)])"#;
    let mut game = Game::of(&content_of(&[("missions/p.ron", mission)]), "harbor_ring");
    let opinion = |game: &mut Game| [Condition::Served, Condition::LetDown].map(|it| game.holds(it));
    assert_eq!(opinion(&mut game), [false, false]);
    for (loss, expected) in [(0.6, [false, true]), (0.0, [true, false])] {
        game.apply(r#"Give("tea", 1), Start("p")"#);
        game.ship::<CargoHold>().harm_stowed(&Id::new("tea"), 1, Harm::Soaking, loss);
        game.order(Order::WalkTo((544.0, -145.0).into()));
        game.until(900, |game| game.crates("tea") == 0);
        game.order(Order::Leave);
        assert_eq!(opinion(&mut game), expected);
    }
}

#[test]
fn a_buyer_of_spoiled_goods_takes_only_those_and_pays_a_share_of_their_price() {
    let mut game = Game::new(scene("harbor_ring"));
    game.apply(r#"Give("tea", 5), Give("parcel", 1)"#);
    for (cargo, crates, loss) in [("tea", 2, 0.9), ("tea", 1, 0.3), ("parcel", 1, 0.9)] {
        game.ship::<CargoHold>().harm_stowed(&Id::new(cargo), crates, Harm::Soaking, loss);
    }
    assert!(game.holds(Condition::HasSpoiled));
    game.apply("BuySpoiled(0.45)");
    assert_eq!((game.crates("tea"), game.crates("parcel"), game.credits()), (3, 1, 126));
    assert!((game.ship::<CargoHold>().condition(&Id::new("tea")) - 0.9).abs() < 1e-3);
    assert!(!game.holds(Condition::HasSpoiled));
}

#[test]
fn stations_differ_and_someone_at_each_kind_minds_how_deliveries_went() {
    let mut game = Game::new(scene("harbor_ring"));
    let (mut place, mut seen) = (Place::clone(&game.place("harbor_ring")), BTreeSet::new());
    place.id = Id::new("1:1:1");
    for (culture, _) in CONTENT.all::<Culture>() {
        let kinds = BTreeSet::from_iter((0..60).map(|seed| {
            place.kind = PlaceKind::Station(culture.clone(), StationPlan::Generated(seed));
            &place.specialty(&CONTENT).unwrap().name
        }));
        assert!(kinds.len() >= 3, "{culture} has {kinds:?}");
        seen.extend(kinds);
    }
    assert_eq!(seen.len(), 5);
    for (id, specialty) in CONTENT.all::<Specialty>() {
        let talks = specialty.people.iter().filter_map(|it| CONTENT.get::<Dialogue>(it.dialogue.as_ref()?));
        let asked: Vec<_> = talks.flat_map(|it| &it.nodes).flat_map(|node| node.when.parts()).collect();
        assert!(asked.contains(&&Condition::Served) && asked.contains(&&Condition::LetDown), "{id}");
    }
}

#[test]
fn each_story_station_has_a_centrepiece_that_no_other_has() {
    let features = CONTENT.all::<Station>().filter_map(|(_, it)| it.styles.values().next()?.feature.as_ref());
    assert_eq!(BTreeSet::from_iter(features).len(), 9);
}
