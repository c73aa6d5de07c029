//! Villages, homes and great works.

use super::{builder, veteran};
use crate::bot::Bot;
use crate::support::{CONTENT, Game};
use farhaul_content::{Commodity, Condition, Function, Growth, Id, Planet, Shop, Structure, Surface};
use farhaul_core::{Counter, Firm, Holdings, Lanes, Order, Outfit, Settlement, Spare, VillageOrder, Wares};
use farhaul_planet::Landed;

impl Bot {
    fn camp(&self) -> Settlement {
        self.settlement(&self.planet(), "camp").unwrap()
    }

    fn on_sale(&mut self) -> Vec<String> {
        self.quotes().into_iter().filter(|it| it.most > 0).map(|it| it.commodity.to_string()).collect()
    }
}

#[test]
fn deliveries_grow_a_camp_into_the_village_that_the_player_chooses() {
    let mut bot = builder();
    let (planet, credits) = (bot.planet(), bot.credits());
    let buildings = |game: &Game| game.get::<Landed>().surface().village_buildings().count();
    bot.grow(&planet, "camp", &[]);
    assert_eq!((bot.camp().title(&CONTENT), bot.crates("greens")), ("Hamlet", 0));
    assert!(bot.credits() > credits + 900 && !bot.on_sale().contains(&"timber".into()));
    let (before, people) = (buildings(&bot), bot.camp().people(&CONTENT).len());

    bot.grow(&planet, "camp", &["sawmill"]);
    assert_eq!(bot.camp().title(&CONTENT), "Sawmill village", "{}", bot.lately());
    assert!(buildings(&bot) > before && bot.on_sale().contains(&"timber".into()));
    let settlers = bot.camp().settlers;
    assert!(settlers.len() == 2 && bot.camp().people(&CONTENT).len() == people + 3 && bot.was_told(&settlers[1]));

    let state = |bot: &Bot| ron::to_string(bot.get::<Holdings>()).unwrap();
    let left = state(&bot);
    bot.leave();
    bot.think(600.0);
    assert!(bot.travel(&planet) && state(&bot) == left && buildings(&bot) > before);
}

#[test]
fn whatever_a_stage_wants_is_sold_or_made_by_a_stage_that_does_not_need_it() {
    let is_common = |id: &Id<Commodity>| CONTENT.get(id).is_some_and(|it| it.when != Condition::Never || it.settles);
    let mut reached: Vec<(&Id<Growth>, &Growth)> = Vec::new();
    while let Some((id, stage)) = CONTENT.all::<Growth>().find(|(id, stage)| {
        let is_had = |goods: &Id<Commodity>| is_common(goods) || reached.iter().any(|it| it.1.makes.contains(goods));
        let follows = stage.after.is_empty() || reached.iter().any(|it| stage.after.contains(it.0));
        reached.iter().all(|it| it.0 != *id) && follows && stage.wants.keys().all(is_had)
    }) {
        reached.push((id, stage));
    }
    assert_eq!(reached.len(), CONTENT.all::<Growth>().count());
}

#[test]
fn the_storys_camps_have_different_names() {
    let name = |(id, _): (&Id<Planet>, _)| Settlement::new(&id.cast(), "camp", &Id::new("camp"), &CONTENT).name;
    let names = Vec::from_iter(CONTENT.all::<Planet>().map(name));
    assert_eq!(std::collections::BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
}

#[test]
fn check_warns_of_a_want_that_nothing_supplies() {
    let stage = r#"(name: "Hives", after: ["hamlet"], wants: {"honey": 2}, makes: ["honey"])"#;
    let honey = r##"(name: "Honey", color: "#ffcc00", price: 90, when: Never)"##;
    let content = crate::support::modded::content_of(&[("growths/hives.ron", stage), ("commodities/honey.ron", honey)]);
    assert!(content.warnings().iter().any(|it| it.message.contains("no other stage makes it")));
}

#[test]
fn the_storys_planets_have_room_for_a_town() {
    for id in ["mossfall", "bellwether", "clinker", "long_acre", "pall"] {
        let surface = Surface::new(CONTENT.get(&Id::<Planet>::new(id)).unwrap(), &CONTENT);
        let stages = ["camp", "hamlet", "sawmill", "joinery", "town"].map(Id::new).into();
        let town = farhaul_content::Work::Village(
            "camp".into(),
            String::new(),
            surface.camp_ground(&CONTENT).unwrap(),
            stages,
        );
        let buildings = surface.with_works(&[town], &CONTENT).village_buildings().count();
        assert!(buildings >= 8, "{id} has {buildings}");
    }
}

#[test]
fn a_town_posts_jobs_sells_its_own_part_and_keeps_a_beacon() {
    let mut bot = veteran(1, 90_000);
    let planet = bot.place("long_acre");
    bot.apply(r#"Grow("long_acre", "joinery")"#);
    assert!(bot.travel(&planet) && bot.call_at("camp"));
    let (town, catalog) = (Id::<Growth>::new("town"), CONTENT.clone());
    bot.order(Order::Village(VillageOrder::Fund));
    assert_eq!(bot.camp().title(&CONTENT), "Joiners' village");
    let mut holdings = bot.world().resource_mut::<Holdings>();
    let camp = holdings.on_mut(&planet.id).unwrap().settlement_mut("camp").unwrap();
    catalog.get(&town).unwrap().wants.iter().for_each(|(id, crates)| _ = camp.accept(id, *crates, &catalog));
    bot.order(Order::Village(VillageOrder::Fund));
    assert_eq!(bot.camp().title(&CONTENT), "Joiners' village", "it has no lamps");
    bot.apply(r#"Give("glass", 2)"#);
    let (beacons, _) = (bot.get::<Lanes>().len(), [(); 2].map(|_| bot.put_up("lamp", Some("camp"))));
    bot.grow(&planet, "camp", &[]);
    assert_eq!((bot.camp().title(&CONTENT), bot.get::<Lanes>().len()), ("Town", beacons + 1));

    assert!(bot.call_at("camp"));
    bot.order(Order::Village(VillageOrder::Enter(Shop::Contracts)));
    bot.think(0.1);
    assert!(matches!(&bot.get::<Counter>().0, Some(Wares::Contracts(postings)) if !postings.is_empty()));
    assert!(bot.call_at("camp"));
    bot.order(Order::Village(VillageOrder::Enter(Shop::Outfitter)));
    bot.think(0.1);
    assert!(bot.purchase(|service| *service == farhaul_core::Service::Upgrade(Id::new("fitted_lockers"))));
}

#[test]
fn an_outpost_grows_into_a_home_with_a_name_a_store_and_a_garage() {
    let mut bot = builder();
    let (planet, site) = (bot.planet(), bot.put_up("homestead", None).site);
    assert!(bot.call_at(&site) || bot.call_at(&site));
    let order = |bot: &mut Bot, order| (bot.call_at(&site), bot.order(Order::Village(order)), bot.think(0.1));
    order(&mut bot, VillageOrder::Rename("  Dun \"{Roamin}\"\n".into()));
    order(&mut bot, VillageOrder::Store(Id::new("iron"), 2));
    assert_eq!(bot.crates("iron"), 3, "it has no store yet");
    (0..2).for_each(|_| bot.grow(&planet, &site, &[]));
    order(&mut bot, VillageOrder::Store(Id::new("iron"), 2));
    bot.world().resource_mut::<Firm>().rovers.push(Spare::new(Id::new("goat"), 0));
    bot.world().resource_mut::<Firm>().ships.push(Spare::new(Id::new("albatross"), 0));
    order(&mut bot, VillageOrder::TakeRover(Id::new("goat")));
    order(&mut bot, VillageOrder::TakeShip(Id::new("albatross")));

    let loaded = Bot::new(bot.saved_and_loaded(), 1);
    let (home, outfit) = (loaded.settlement(&planet, &site).unwrap(), loaded.get::<Outfit>());
    assert_eq!(
        (&*home.name, home.title(&CONTENT), home.store.count(&Id::new("iron"))),
        ("Dun \"{Roamin}\"", "Yard", 2)
    );
    assert_eq!(
        (outfit.ship.as_str(), outfit.rover.as_str(), loaded.get::<Firm>().ships[0].kind.as_str()),
        ("albatross", "goat", "barge")
    );
}

#[test]
fn each_great_work_can_be_finished_once_and_changes_the_game() {
    const PURSE: u32 = 5_000_000;
    let is_great = |it: &Structure| it.most.is_some() && matches!(it.function, Function::Settlement(_));
    let great: Vec<_> = CONTENT.all::<Structure>().filter(|(_, it)| is_great(it)).collect();
    assert_eq!(great.len(), 3);
    for (kind, structure) in great {
        let mut bot = veteran(1, PURSE);
        let planet = bot.place("mossfall");
        bot.apply(r#"Light, Give("timber", 6), Give("bricks", 6)"#);
        bot.travel(&planet);
        let site = bot.put_up(kind.as_str(), None).site;
        assert!(bot.get::<Holdings>().refusal(&Id::new("clinker"), kind, &CONTENT).is_some());
        for _ in 0..2 {
            let mut holdings = bot.world().resource_mut::<Holdings>();
            let work = holdings.on_mut(&planet.id).unwrap().settlement_mut(&site).unwrap();
            let wants: Vec<_> = work.wants(&CONTENT).map(|(id, crates)| (id.clone(), crates)).collect();
            wants.iter().for_each(|(id, crates)| _ = work.accept(id, *crates, &CONTENT));
            bot.grow(&planet, &site, &[]);
        }
        let work = bot.settlement(&planet, &site).unwrap();
        let price = structure.price + work.stages(&CONTENT).map(|stage| stage.price).sum::<u32>();
        assert_eq!((work.title(&CONTENT), bot.credits()), ("Great work", PURSE - price));
        let is_changed = match kind.as_str() {
            "great_lamp" => bot.get::<Lanes>().iter().any(|beacon| beacon.shine == 60_000.0),
            "great_sling" => bot.get::<Outfit>().upgrades.values().any(|id| id.as_str() == "sling_keel"),
            _ => bot.quotes().iter().any(|quote| quote.commodity.as_str() == "books" && quote.sell > 1500),
        };
        assert!(is_changed, "{kind}");
    }
}
