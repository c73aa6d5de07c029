//! Conditions on the world, and places, people, props and sites that come and go.

use super::{holds, play};
use crate::support::Game;
use bevy::prelude::*;
use farhaul_content::{Action, Id};
use farhaul_core::{Avatar, Chart, Health, Landmark, Mark, Mode, Order};
use farhaul_planet::Landed;
use farhaul_station::{Interior, Resident, Walker};

fn is_in_space(game: &mut Game, id: &str) -> bool {
    game.all::<&Landmark, ()>().iter().any(|place| place.id.as_str() == id)
}

fn is_here(game: &mut Game, id: &str) -> bool {
    game.all::<&Resident, ()>().iter().any(|person| person.marks().contains(&Mark::Named(id.into())))
}

fn walk_to(game: &mut Game, x: f32, y: f32) -> bool {
    game.order(Order::WalkTo(Vec2::new(x, y)));
    game.hold(&[], 400);
    game.all::<&Walker, With<Avatar>>()[0].position.distance(Vec2::new(x, y)) < 1.0
}

#[test]
fn conditions_read_the_ship_and_where_it_is() {
    let mut game = play(r#"region: "ember", places: [Station(id: "cinderhold", at: (0, 3000))]"#, &[]);
    let check = |game: &mut Game, truths: &[&str], falsehoods: &[&str]| {
        truths.iter().for_each(|condition| assert!(holds(game, condition), "{condition}"));
        falsehoods.iter().for_each(|condition| assert!(!holds(game, condition), "{condition}"));
    };
    let truths = [
        r#"InRegion("ember")"#,
        r#"Near("cinderhold", 2711)"#,
        "NearPoint((30, 40), 50)",
        "Hull(1)",
        r#"HasShip("courier")"#,
        r#"HasRover("mule")"#,
    ];
    check(
        &mut game,
        &truths,
        &[r#"InRegion("hush")"#, r#"Near("cinderhold", 2709)"#, "NearPoint((30, 40), 49)", "Speed(1)", "Day", "Night"],
    );
    game.apply(r#"Fit("hot_injectors")"#);
    game.ship::<Health>().hull *= 0.5;
    game.hold(&[Action::Thrust], 100);
    check(
        &mut game,
        &["Speed(400)", "Hull(0.4)", r#"Fitted("hot_injectors")"#],
        &["Speed(900)", "Hull(0.6)", r#"Fitted("lance")"#, r#"AtCulture("delver")"#],
    );
    game.fly_to("cinderhold");
    check(
        &mut game,
        &["InStation", r#"AtCulture("delver")"#, r#"Near("cinderhold", 0)"#],
        &["OnPlanet", "Speed(1)", r#"AtCulture("concord")"#],
    );
}

#[test]
fn night_falls_on_a_parked_rover_and_day_returns() {
    let mut game = play(r#"start: Planet(id: "mossfall"), places: [Planet(id: "mossfall", at: (0, 0))]"#, &[]);
    assert!(holds(&mut game, "All([OnPlanet, Day, Not(Night), Not(Speed(1))])"));
    game.hold(&[Action::Thrust], 60);
    assert!(holds(&mut game, "Speed(2)"));
    let day = game.get::<Landed>().surface().kind.sky.day as u64 * 60;
    for (share, condition) in [(2, "All([Night, Not(Day)])"), (1, "Day")] {
        game.world().resource_mut::<Landed>().steps = day / share;
        game.hold(&[], 1);
        game.reload();
        assert!(holds(&mut game, condition));
    }
}

#[test]
fn a_place_does_not_come_on_top_of_the_ship_nor_go_with_the_player_in_it() {
    let mut game = play(r#"places: [Station(id: "cinderhold", at: (0, 0), when: Flag("open"))]"#, &[]);
    game.apply(r#"Set("open")"#);
    game.reload();
    game.hold(&[], 5);
    assert!(!is_in_space(&mut game, "cinderhold") && game.get::<Chart>().places().count() == 0);
    game.hold(&[Action::Thrust], 200);
    assert!(is_in_space(&mut game, "cinderhold"));
    game.fly_to("cinderhold");
    game.apply(r#"Clear("open")"#);
    game.reload();
    game.hold(&[], 60);
    assert!(is_in_space(&mut game, "cinderhold") && game.mode() == Mode::Station);
    game.tap(Action::Interact);
    game.hold(&[], 60);
    game.reload();
    assert!(!is_in_space(&mut game, "cinderhold") && game.get::<Chart>().places().count() == 0);
}

#[test]
fn crates_wait_for_the_player_and_a_wreck_can_be_put_there_again() {
    let mut game = play("", &[]);
    game.apply(r#"Crates("iron", 30, Ahead(-2000))"#);
    for _ in 0..2 {
        game.apply(r#"Wreck(id: "hauler", tag: "w", at: Ahead(1500), name: "Oops")"#);
        game.reload();
        game.order(Order::FlyTo(Id::new("w")));
        game.until(2000, |game| game.offer() == Some(("Salvage Oops", true)));
        game.hold(&[Action::Brake], 60);
        game.tap(Action::Interact);
        assert_eq!((game.all::<&Landmark, ()>().len(), game.offer()), (1, Some(("Oops is picked clean", false))));
    }
    game.hold(&[], 100 * 60);
    game.reload();
    assert_eq!(game.adrift(), 30);
    (0..30).for_each(|_| game.apply(r#"Crates("tea", 12, Ahead(-9000))"#));
    assert_eq!(game.adrift(), 240);
}

const HALL: &str = r#"(name: "Hall", entrance: (50, 20), rooms: [(shape: Rect(x: 0, y: 0, w: 700, h: 40))],
    props: [(prop: "door", at: (300, 20), when: Flag("shut"))],
    people: [(name: "Ada", id: "ada", at: (200, 20), routine: Stand, dialogue: "hob_bakes", when: Flag("ada"))],
    news: [(text: "It is {count:n} now.", when: Flag("ada"))])"#;

fn in_the_hall() -> Game {
    let door = r##"(footprint: Rect(x: -10, y: -30, w: 20, h: 60), art: [(shape: Rect(x: 0, y: 0, w: 9, h: 9), color: "#ffffff")])"##;
    play(
        r#"start: Station(id: "hall"), places: [Station(id: "hall", at: (0, 0))]"#,
        &[("stations/hall.ron", HALL), ("props/door.ron", door)],
    )
}

#[test]
fn a_door_neither_shuts_on_the_player_nor_shuts_them_in() {
    let mut game = in_the_hall();
    for x in [300.0, 600.0] {
        assert!(walk_to(&mut game, x, 20.0));
        game.apply(r#"Set("shut")"#);
        game.hold(&[], 100);
        assert!(game.get::<Interior>().station().props.is_empty());
    }
    assert!(walk_to(&mut game, 100.0, 20.0) && !walk_to(&mut game, 600.0, 20.0));
    game.apply(r#"Clear("shut")"#);
    assert!(walk_to(&mut game, 600.0, 20.0));
}

#[test]
fn a_person_walks_in_tells_the_news_and_does_not_walk_out_on_a_conversation() {
    let mut game = in_the_hall();
    assert!(!is_here(&mut game, "ada"));
    game.apply(r#"Set("ada")"#);
    game.hold(&[], 300);
    assert!(game.all::<&Walker, With<Resident>>()[0].position.distance(Vec2::new(200.0, 20.0)) < 7.0);
    let news = |facts: farhaul_core::Facts, here: Res<farhaul_core::Whereabouts>| {
        (0..20).find_map(|seed| facts.news(here.place()?, &mut farhaul_math::Rand::chacha(seed)))
    };
    assert_eq!(game.world().run_system_cached(news).unwrap().as_deref(), Some("It is 0 now."));
    walk_to(&mut game, 200.0, 20.0);
    game.apply(r#"Clear("ada")"#);
    game.hold(&[], 300);
    assert!(is_here(&mut game, "ada") && game.world().run_system_cached(news).unwrap().is_none());
    game.order(Order::Leave);
    game.hold(&[], 300);
    assert!(game.all::<&Resident, ()>().is_empty());
}

#[test]
fn a_generated_station_takes_people_props_and_a_meeting_spot_and_keeps_its_walls_under_a_new_owner() {
    for seed in 0..8 {
        let station = format!(
            r#"(name: "G", culture: "delver", generated: {seed}, props: [(prop: "crate", room: Hall), (prop: "crate", room: Hall), (prop: "crate", at: (9000, 0))],
            people: [(name: "Bo", id: "bo", service: Market), (name: "Cy", id: "cy", room: Cantina, at: (20, 0))])"#
        );
        let mission = r#"(title: "M", stages: [(id: "a", text: "", place: "g", meet: (who: "pim", room: Dock, at: (10, 20), dialogue: "hob_bakes"), until: Used)])"#;
        let fields = r#"start: Station(id: "g"), missions: ["m"], places: [Station(id: "g", at: (0, 0))]"#;
        let mut game = play(fields, &[("stations/g.ron", &station), ("missions/m.ron", mission)]);
        let before = game.get::<Interior>().station().clone();
        game.apply(r#"Owner("g", "verdant")"#);
        game.reload();
        game.hold(&[], 1);
        assert!(holds(&mut game, r#"AtCulture("verdant")"#) && *game.get::<Interior>().station() == before);
        assert!(before.props.iter().filter(|prop| prop.room.is_some()).count() == 2, "seed {seed}");
        assert!(before.people.iter().all(|person| game.get::<Interior>().map().reachable(before.entrance, person.at)));
        let people = game.all::<(&Resident, &Walker), ()>();
        let marked = |mark: Mark| Vec::from_iter(people.iter().filter(|(it, _)| it.marks().contains(&mark)));
        let keepers = marked(Mark::Keeper(farhaul_content::Purpose::Market));
        assert!(keepers.len() == 1 && keepers[0].0.marks().contains(&Mark::Named("bo".into())));
        let dock = before.rooms.iter().find(|room| room.purpose == farhaul_content::Purpose::Dock).unwrap();
        let spot = dock.shape.polygon().bounds().centre() + Vec2::new(10.0, 20.0);
        assert!(marked(Mark::Guest(Id::new("pim")))[0].1.position.distance(spot) < 1.0);
    }
}

#[test]
fn a_site_comes_only_when_the_rover_is_clear_and_an_added_one_stays_where_it_was_put() {
    let planet = r#"(name: "Ball", radius: 60, gravity: 9, pad: (latitude: -40, longitude: 0), sites: [
        (id: "hut", site: "cache", at: (latitude: 0, longitude: 0), when: Flag("built")),
        (id: "rally", site: "race", at: (latitude: 0, longitude: 90), gates: [(latitude: 40, longitude: 120), (latitude: -20, longitude: 150)])])"#;
    let fields = r#"start: Planet(id: "ball", latitude: 2, longitude: 0), places: [Planet(id: "ball", at: (0, 0))]"#;
    let mut game = play(fields, &[("planets/ball.ron", planet)]);
    let gates = &game.get::<Landed>().surface().sites[1].gates;
    assert!(gates.len() == 3 && (gates[0].normalize().z - 40f32.to_radians().sin()).abs() < 0.01);
    game.apply(r#"Set("built"), Site(planet: "ball", id: "hole", site: "relic", at: (latitude: 50, longitude: 0))"#);
    let hole = game.get::<Landed>().surface().sites[2].position;
    game.reload();
    game.hold(&[], 5);
    assert_eq!((game.offer(), game.get::<Landed>().surface().sites[2].position), (None, hole));

    let mut bot = crate::bot::Bot::new(game, 1);
    let credits = bot.credits();
    assert!(bot.use_site(&Mark::Named("hole".into())) && bot.credits() > credits);
    assert!(bot.use_site(&Mark::Named("hut".into())) && bot.was_told("A shelf, an awning"));
    bot.apply(r#"Clear("built")"#);
    bot.hold(&[], 2);
    assert_eq!(bot.offer(), None);
}
