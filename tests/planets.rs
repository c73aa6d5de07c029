//! Things to do on planets.

use crate::support::{CONTENT, Game, scene, short_or_long};
use farhaul_content::{Action, Activity, Id, Planet, PlanetKind};
use farhaul_core::{Chart, Hold, Mark, Mode, Order, Wallet};
use farhaul_math::Rand;
use farhaul_planet::{Landed, Reshape};

#[test]
fn a_driver_with_only_actions_reaches_every_site_on_planets_with_no_landscape() {
    for (seed, (id, kind)) in (0..short_or_long(12, 50)).zip(CONTENT.all::<PlanetKind>().cycle()) {
        let (mut game, mut planet) =
            (Game::new(scene("probe_ball")), Planet::generate(id, kind, &mut Rand::chacha(1000 + seed)));
        planet.landscape = None;
        game.world().write_message(Reshape(planet));
        game.hold(&[], 2);
        let mut sites = game.get::<Landed>().surface().sites.clone();
        assert!(sites.len() >= 5);
        while !sites.is_empty() {
            let at = game.rover().position;
            sites.sort_by_key(|site| std::cmp::Reverse(site.position.distance(at) as u32));
            game.drive_up_to(&sites.pop().unwrap().id);
            assert!(game.offer().is_some(), "no prompt on {id} {seed}");
        }
    }
}

#[test]
fn a_planet_remembers_what_was_taken_and_lit() {
    let mut game = Game::new(scene("start"));
    game.fly_to("mossfall");
    let (charted, credits) = (game.get::<Chart>().places().count(), game.get::<Wallet>().credits);
    let sites = ["iron_seam#1", "survey#1", "beacon#1"];
    for site in sites {
        game.drive_up_to(site);
        game.tap(Action::Interact);
        game.hold(&[], 200);
    }
    assert_eq!((game.get::<Hold>().count(&Id::new("iron")), game.get::<Wallet>().credits), (2, credits + 450));
    assert!(game.get::<Chart>().places().count() > charted + 5);
    game.drive_up_to("outpost#1");
    game.tap(Action::Interact);
    game.order(Order::Sell(Id::new("iron"), 2));
    game.order(Order::Leave);
    assert!(game.get::<Hold>().used() == 0 && game.credits() > credits + 450);

    game.tap(Action::Recall);
    game.tap(Action::Interact);
    assert_eq!(game.mode(), Mode::Space);
    game.fly_to("mossfall");
    for site in sites {
        game.drive_up_to(site);
        assert_eq!(game.offer(), None, "{site}");
    }
}

#[test]
fn a_race_pays_its_prize_once() {
    let (mut game, mut planet) =
        (Game::new(scene("mossfall")), Planet::clone(CONTENT.get(&Id::new("mossfall")).unwrap()));
    (planet.landscape, planet.sites) = (None, Vec::new());
    game.world().write_message(Reshape(planet));
    game.hold(&[], 2);
    let sites = &game.get::<Landed>().surface().sites;
    let race = sites.iter().find(|site| matches!(site.site.activity, Activity::Race(_))).unwrap().clone();
    for (pace, credits) in [(5.0, 0), (16.0, 450), (16.0, 450)] {
        game.drive_up_to(&race.id);
        game.tap(Action::Interact);
        race.gates.iter().for_each(|&gate| game.drive_to(gate, 4.5, pace));
        game.hold(&[], 2);
        assert_eq!(game.get::<Wallet>().credits, credits, "at {pace} m/s");
    }
}

#[test]
fn lava_sends_the_rover_back_to_the_ship() {
    let mut game = Game::new(scene("probe_ball"));
    game.world().write_message(Reshape(Planet::clone(CONTENT.get(&Id::new("kiln")).unwrap())));
    game.hold(&[], 2);
    let surface = game.get::<Landed>().surface().clone();
    let clear = |point: &bevy::math::Vec3| {
        surface.geysers.iter().chain([&surface.pad]).all(|other| other.distance(*point) > 15.0)
    };
    let mut lava = surface
        .terrain
        .facets()
        .iter()
        .filter(|&&facet| surface.is_molten(facet))
        .map(|&facet| surface.terrain.corners(facet));
    let lava = lava.find(|corners| clear(&corners[0])).unwrap();
    game.world().query::<&mut farhaul_planet::Rover>().single_mut(game.0.world_mut()).unwrap().position =
        (lava[0] + lava[1] + lava[2]) / 3.0;
    game.until(240, |game| game.rover().position.distance(surface.pad) < 7.0);
    assert!(game.steps() > 170);
}

#[test]
fn the_driver_wins_the_race_on_each_kind_of_planet() {
    let kinds: Vec<_> = CONTENT.all::<farhaul_content::PlanetKind>().collect();

    for (seed, (id, kind)) in (0..short_or_long(6, 120)).zip(kinds.iter().cycle()) {
        let mut bot = crate::bot::Bot::new(Game::new(scene("mossfall")), seed);
        bot.world().write_message(Reshape(Planet::generate(id, kind, &mut Rand::chacha(seed))));
        bot.hold(&[], 1);
        let credits = bot.credits();
        let won = (0..6).any(|_| bot.use_site(&Mark::Named("race".into())) && bot.credits() > credits);
        assert!(won, "{id} {seed}");
    }
}
