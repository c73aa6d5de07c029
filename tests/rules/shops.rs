//! What a station lists, and wares that wait for the story.

use super::play;
use crate::support::Game;
use farhaul_content::Id;
use farhaul_core::{Counter, Order, Quote, Service, Wares};

fn at_a_shop(lists: &str) -> Game {
    let station = format!(r#"(name: "S", generated: 1, {lists})"#);
    let files = [
        ("stations/s.ron", &*station),
        ("commodities/spice.ron", r##"(name: "Spice", color: "#ffffff", price: 90, when: Flag("later"))"##),
        ("upgrades/auger.patch.ron", r#"(sale: (when: Flag("later"), culture: None))"#),
        ("contracts/courier.patch.ron", r#"(when: Flag("later"))"#),
    ];
    let places = r#"[Station(id: "s", at: (0, 0)), Station(id: "cinderhold", at: (9000, 0)), Station(id: "tansy_bower", at: (0, 9000), when: Always)]"#;
    play(&format!(r#"credits: 9000, start: Station(id: "s"), places: {places}"#), &files)
}

fn wares(game: &mut Game, shop: &str) -> Wares {
    game.apply(&format!("Open({shop})"));
    game.get::<Counter>().0.clone().unwrap()
}

fn quote(game: &mut Game, commodity: &str) -> Option<Quote> {
    let Wares::Market(quotes) = wares(game, "Market") else { panic!("no market") };
    quotes.into_iter().find(|quote| quote.commodity.as_str() == commodity)
}

fn services(game: &mut Game) -> Vec<Service> {
    let Wares::Outfitter(listings) = wares(game, "Outfitter") else { panic!("no outfitter") };
    listings.into_iter().map(|listing| listing.service).collect()
}

fn postings(game: &mut Game) -> Vec<farhaul_core::Posting> {
    let Wares::Contracts(postings) = wares(game, "Contracts") else { panic!("no board") };
    postings
}

#[test]
fn wares_and_work_wait_for_their_condition() {
    let (mut game, auger) = (at_a_shop(""), Service::Upgrade(Id::new("auger")));
    let has_courier = |game: &mut Game| postings(game).iter().any(|posting| posting.kind == "Courier");
    assert!(!has_courier(&mut game) && !services(&mut game).contains(&auger));
    game.order(Order::Purchase(auger.clone()));
    assert!(quote(&mut game, "spice").is_none());
    game.order(Order::Buy(Id::new("spice"), 1));
    assert_eq!(game.credits(), 9000);

    game.apply(r#"Set("later")"#);
    assert!(has_courier(&mut game) && services(&mut game).contains(&auger) && quote(&mut game, "spice").is_some());
    game.order(Order::Buy(Id::new("spice"), 2));
    game.apply(r#"Clear("later")"#);
    assert_eq!(quote(&mut game, "spice").unwrap().stock, 0);
    game.order(Order::Sell(Id::new("spice"), 2));
    assert!(game.crates("spice") == 0 && !has_courier(&mut game));
}

#[test]
fn a_station_sells_only_what_it_lists() {
    let mut game = at_a_shop(
        r#"stock: [(commodity: "spice", crates: 3, price: 77)], ships: ["mattock"], rovers: [], upgrades: ["lance"], contracts: ["freight"]"#,
    );
    assert_eq!(
        services(&mut game),
        [Service::Repair, Service::Upgrade(Id::new("lance")), Service::Ship(Id::new("mattock"))]
    );
    let postings = postings(&mut game);
    assert!(!postings.is_empty() && postings.iter().all(|posting| posting.kind == "Freight"));
    let places = postings.iter().flat_map(|posting| &posting.mission.stages).filter_map(|stage| stage.place.as_ref());
    assert!(places.into_iter().all(|place| place.as_str() != "tansy_bower"), "a place with a `when` may go");
    let (spice, iron) = (quote(&mut game, "spice").unwrap(), quote(&mut game, "iron").unwrap());
    assert!((spice.stock, spice.buy, iron.stock) == (3, 77, 0) && iron.sell > 0);
}

#[test]
fn a_glut_lowers_the_price_and_a_shortage_raises_it() {
    let mut game = at_a_shop("");
    let usual = quote(&mut game, "tea").unwrap();
    game.apply(r#"Stock("s", "tea", 20)"#);
    let glut = quote(&mut game, "tea").unwrap();
    game.apply(r#"Stock("s", "tea", -10000)"#);
    game.reload();
    let shortage = quote(&mut game, "tea").unwrap();
    assert!(
        glut.buy < usual.buy && glut.stock >= usual.stock + 19 && shortage.sell > usual.sell && shortage.stock == 0
    );
}
