//! Placing, raising, using and taking down.

use super::{builder, builder_in};
use crate::bot::Bot;
use crate::bot::building::best_span;
use crate::support::modded::content_of;
use crate::support::program::{Scratch, simulate};
use crate::support::{CONTENT, Game};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Id, Structure};
use farhaul_core::{BuildOrder, CargoHold, Catalog, Holdings, Mark, Order};
use farhaul_math::Rand;
use farhaul_planet::Landed;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

/// A bare sphere, with the ship at latitude and longitude 0.
const BALL: [(&str, &str); 2] = [
    ("planets/ball.ron", r#"(name: "Ball", radius: 60, gravity: 9.8)"#),
    (
        "scenes/ball.ron",
        r#"(ship: "barge", credits: 9000, procedural: false, places: [Planet(id: "ball", at: (0, 0))], start: Planet(id: "ball"))"#,
    ),
];

fn on_a_ball() -> Game {
    let mut game = Game::of(&content_of(&BALL), "ball");
    game.hold(&[], 30);
    game
}

impl Game {
    /// By the effect, so many metres ahead of the rover and facing away from it.
    fn raise_ahead(&mut self, kind: &str, metres: f32) {
        let rover = self.rover();
        let middle =
            Quat::from_axis_angle(rover.position.cross(rover.forward()).normalize(), metres / rover.position.length())
                * rover.position;
        self.raise(kind, middle, -tangent_toward(middle, rover.position));
    }

    fn raise(&mut self, kind: &str, middle: Vec3, ahead: Vec3) {
        let at = Spherical::from_cartesian(middle);
        let (latitude, longitude) = (at.latitude(), at.longitude());
        let heading = ahead.dot(at.along(0.25)).atan2(ahead.dot(at.along(0.0))) / std::f32::consts::TAU;
        self.apply(&format!("Build({kind:?}, {latitude:.4}, {longitude:.4}, {:.4})", heading.rem_euclid(1.0)));
    }

    fn door(&self, site: &str) -> Vec3 {
        self.get::<Landed>().surface().sites.iter().find(|it| it.id == site).unwrap().position
    }
}

/// Seconds for the careful driver to take eight plates to a door from a pad, without a structure and with it, and their condition.
fn careful_times(planet: &str, site: &str, kind: &str) -> [(f32, f32); 2] {
    let scene = format!(
        r#"(ship: "barge", credits: 9000, procedural: false, places: [Planet(id: "{planet}", at: (0, 0))], start: Planet(id: "{planet}"),
            cargo: {{"alloy": 4, "scrap": 3, "parts": 3, "crockery": 8}})"#
    );
    let content: Arc<Content> = content_of(&[("scenes/s.ron", &scene)]);
    [false, true].map(|builds| {
        let mut bot = Bot::new(Game::of(&content, "s"), 1);
        let (pad, ..) = best_span(bot.get::<Landed>().surface(), &Id::new(kind), bot.door(site), bot.get()).unwrap();
        bot.order(Order::Land(pad));
        if builds {
            bot.put_up(kind, Some(site));
        }
        bot.return_to_ship();
        bot.order(Order::Load(Id::new("crockery"), 8));
        bot.think(3.0);
        let began = bot.steps();
        assert!(bot.be_driven(Order::DriveTo(site.into())) && bot.rover().position.distance(bot.door(site)) < 12.0);
        assert_eq!(bot.ship::<CargoHold>().on_rover().count(), 8);
        ((bot.steps() - began) as f32 / 60.0, bot.ship::<CargoHold>().condition(&Id::new("crockery")))
    })
}

#[test]
fn a_bridge_cuts_the_careful_drivers_time_by_a_third() {
    let [(before, _), (after, _)] = careful_times("mossfall", "greenhouse", "bridge");
    println!("bridge: {before:.1} s before, {after:.1} s after");
    assert!(after < before * 2.0 / 3.0);
}

/// From the meadow side of the ford, facing the greenhouse give or take 20°.
#[test]
fn the_storys_bridge_needs_no_careful_aim() {
    let game = builder();
    let (surface, bridge) = (game.get::<Landed>().surface(), CONTENT.get(&Id::<Structure>::new("bridge")).unwrap());
    let stands = (0..8).flat_map(|north| [-58.0, -62.0, -66.0].map(|east| (2.0 * north as f32, east)));
    let tries = Vec::from_iter(stands.flat_map(|at| [-20.0f32, -10.0, 0.0, 10.0, 20.0].map(|off| (at, off))));
    let is_green = |&&((latitude, longitude), off): &&((f32, f32), f32)| {
        let rover = surface.terrain.ground_at(Spherical::from_degrees(latitude, longitude).to_cartesian());
        let forward =
            Quat::from_axis_angle(rover.normalize(), off.to_radians()) * tangent_toward(rover, game.door("greenhouse"));
        let (middle, ahead) = surface.aim_kindly(bridge, rover, forward, &CONTENT);
        let (lot, misfit) = surface.fit(bridge, middle, ahead, &CONTENT);
        misfit.is_none() && lot.points().any(|point| surface.terrain.radius_at(point) < surface.planet.radius)
    };
    let green = tries.iter().filter(is_green).count();
    println!("{green} of {} are green", tries.len());
    assert!(10 * green >= 8 * tries.len());
}

#[test]
fn the_careful_driver_takes_a_lift_over_a_ridge() {
    let [(before, _), (after, condition)] = careful_times("lastlight", "village", "lift");
    println!("lift: {before:.1} s before, {after:.1} s after");
    assert!(after < before && condition > 0.99, "{condition}");
}

#[test]
fn a_script_builds_by_the_effect_and_reads_what_stands() {
    let event = r#"(once: true, when: OnPlanet, effects: [Build("lamp", 30, 0, 0), Build("lamp", 30, 0, 0), Build("lamp", -30, 0, 0), Build("ramp", 0, 90, 0.25), Build("bridge", 0, -90, 0)])"#;
    let scratch = Scratch::with_mod(&[BALL[0], BALL[1], ("events/raise.ron", event)]);
    let report = simulate(&format!("--mod {} --scene ball --steps 200", scratch.0.display())).pop().unwrap();
    assert_eq!(report["built"], serde_json::json!({"lamp": 2, "ramp": 1, "bridge": 1}));
}

#[test]
fn a_script_is_told_why_nothing_was_built_or_grown() {
    let mut command = crate::support::program::farhaul("simulate --scene builder --steps 10");
    let output = command
        .args(["--do", r#"5:Build("lamp", 0, 0, 0)"#, "--do", r#"6:Grow("mossfall", "lodge")"#])
        .output()
        .unwrap();
    let errors = crate::support::program::errors(&output);
    assert!(errors.contains("`lamp` is not built") && errors.contains("cannot grow into `lodge`"), "{errors}");
}

#[test]
fn a_ramp_throws_the_rover_and_a_lamp_stops_it() {
    let run = |kind: Option<&str>| {
        let mut game = on_a_ball();
        kind.into_iter().for_each(|kind| game.raise_ahead(kind, 25.0));
        assert_eq!(game.structures().len(), usize::from(kind.is_some()), "{}", game.lately());
        let (start, mut highest) = (game.rover().position, 0f32);
        for _ in 0..300 {
            game.hold(&[Action::Thrust], 1);
            highest = highest.max(game.rover().position.length() - start.length());
        }
        (highest, game.rover().position.distance(start))
    };
    let (flat, ramp, lamp) = (run(None), run(Some("ramp")), run(Some("lamp")));
    assert!(ramp.0 > flat.0 + 1.0 && lamp.1 < flat.1 - 5.0, "{flat:?} {ramp:?} {lamp:?}");
}

#[test]
fn roads_and_lamps_make_easy_going() {
    for kind in ["road", "lamp"] {
        let mut bot = builder();
        let natural = bot.get::<Landed>().surface().clone();
        let lot = bot.put_up(kind, None).lot;
        let round = [-8.0, -4.0, 4.0, 8.0].map(|metres| lot.along(metres));
        assert!(round.iter().all(|at| bot.get::<Landed>().surface().is_easy_going(*at)), "{kind}");
        assert!(!round.iter().all(|at| natural.is_easy_going(*at)), "{kind}");
    }
}

#[test]
fn the_ship_comes_to_a_pad() {
    let mut bot = builder();
    let pad = bot.put_up("pad", Some("greenhouse"));
    bot.use_site(&Mark::Named(pad.site));
    assert!(pad.lot.gap(bot.get::<Landed>().pad()) < 0.0, "{:?}", bot.offer());
}

#[test]
fn a_depot_lets_a_village_take_crates_straight_from_the_hold() {
    let mut bot = builder();
    bot.put_up("depot", Some("camp"));
    assert!(bot.call_at("camp") || bot.settlement(&bot.planet(), "camp").unwrap().reached().len() == 2);
    bot.use_site(&Mark::Named("camp".into()));
    assert_eq!((bot.settlement(&bot.planet(), "camp").unwrap().reached().len(), bot.crates("greens")), (2, 0));
}

#[test]
fn a_mine_digs_by_the_clock_until_its_heap_is_full() {
    let scene = r#"(ship: "barge", credits: 9000, procedural: false, places: [Planet(id: "pall", at: (0, 0))], start: Planet(id: "pall"), cargo: {"scrap": 3, "parts": 3})"#;
    let mut bot = Bot::new(Game::of(&content_of(&[("scenes/s.ron", scene)]), "s"), 1);
    let mine = bot.put_up("iron_mine", None);
    let heap = |minutes: u64| mine.heap(mine.since.unwrap() + minutes * 3600, &CONTENT).unwrap().1;
    assert_eq!([0, 3, 60, 6000].map(heap), [0, 6, 24, 24]);
    bot.think(61.0);
    bot.use_site(&Mark::Named(mine.site));
    assert_eq!(bot.crates("iron"), 2);
}

#[test]
fn taking_down_returns_all_of_a_plan_and_most_of_a_structure() {
    let mut bot = builder();
    let had = |bot: &Bot| (bot.credits(), bot.crates("scrap"), bot.crates("parts"));
    let before = had(&bot);
    bot.place_plan(&bot.planet(), &Id::new("depot"), None);
    assert_eq!(bot.credits(), before.0 - 1800);
    let site = bot.structures()[0].site.clone();
    bot.order(Order::Build(BuildOrder::TakeDown(site)));
    bot.think(0.1);
    assert_eq!(had(&bot), before);
    let site = bot.put_up("depot", None).site;
    bot.order(Order::Build(BuildOrder::TakeDown(site)));
    bot.think(0.1);
    assert_eq!((had(&bot), bot.structures().len()), ((before.0 - 450, before.1 - 1, before.2), 0));
}

#[test]
fn a_preview_says_why_a_plan_does_not_fit() {
    let mut game = on_a_ball();
    game.hold(&[Action::Thrust], 120);
    game.hold(&[Action::Thrust, Action::Brake], 120);
    let preview = |game: &mut Game, kind: &str| {
        game.order(Order::Build(BuildOrder::Preview(Some(Id::new(kind)))));
        game.hold(&[], 2);
        game.offer().map(|(text, is_ready)| (text.to_owned(), is_ready)).unwrap()
    };
    assert!(preview(&mut game, "iron_mine").0.starts_with("It must be within 12 m"));
    assert!(preview(&mut game, "lamp").1);
    game.tap(Action::Interact);
    assert_eq!((game.structures().len(), game.credits()), (1, 9000 - 80));
    let (why, fits) = preview(&mut game, "depot");
    assert!(why.starts_with("Too near") && !fits, "{why}");
    game.tap(Action::Interact);
    assert_eq!(game.structures().len(), 1);
}

#[test]
fn an_outpost_beside_the_ship_does_not_keep_it_from_taking_off() {
    let mut game = on_a_ball();
    let (pad, rover) = (game.get::<Landed>().pad(), game.rover().position);
    for metres in 8..20 {
        let middle = pad + tangent_toward(pad, rover) * metres as f32;
        game.raise("homestead", middle, tangent_toward(middle, pad));
    }
    let [outpost] = &game.structures()[..] else { panic!("{}", game.lately()) };
    let (planet, mut holdings) = (game.planet(), game.world().resource_mut::<Holdings>());
    holdings.entry(&planet).settlements[0].grow(&Id::new("lodge"), 0, &CONTENT);
    game.hold(&[], 3);
    let porch = game.get::<Landed>().surface().sites.last().unwrap().model.radius;
    assert!(outpost.lot.middle.distance(rover) - porch < 5.5, "it is out of reach");
    assert_eq!(game.offer(), Some(("Take off", true)));
    game.drive_toward(outpost.lot.middle, 2.0, 900, |game| game.rover().position.distance(pad) > 8.5);
    assert!(game.offer().is_some_and(|it| it.0.starts_with("Visit")), "{:?}", game.offer());
}

#[test]
fn past_the_limit_building_is_refused_with_the_reason() {
    let mut game = on_a_ball();
    game.raise_ahead("lamp", 25.0);
    let (planet, lot) = (game.planet(), game.structures()[0].lot);
    (1..Holdings::MOST_ON_A_PLANET)
        .for_each(|_| _ = game.world().resource_mut::<Holdings>().plan(&planet, &Id::new("lamp"), lot, 0));
    game.raise_ahead("lamp", -25.0);
    assert!(game.structures().len() == Holdings::MOST_ON_A_PLANET && game.was_told("One planet has room for 250"));
}

#[test]
fn nothing_that_is_built_cuts_off_a_site_or_shuts_the_rover_in() {
    let wall = r#"(name: "Wall", model: "wall")"#;
    let model = r##"(radius: 5, solids: [(form: Box, size: (7, 7, 2), color: "#808080")])"##;
    let content = content_of(&[("structures/wall.ron", wall), ("models/wall.ron", model)]);
    let (mut bot, mut rand) = (builder_in(&content), Rand::chacha(1));
    let (natural, catalog) = (bot.get::<Landed>().surface().clone(), bot.get::<Catalog>().clone());
    let kinds: Vec<_> = catalog
        .all::<Structure>()
        .filter(|(_, it)| it.most.is_none())
        .map(|(id, _)| id.as_str())
        .chain(["wall"; 6])
        .collect();
    for _ in 0..300 {
        let centre = *rand.choice(&[natural.pad, bot.door("greenhouse")]).unwrap();
        let mut jitter = || Vec3::from_array([(); 3].map(|_| rand.below(61) as f32 - 30.0));
        let (middle, toward) = (centre + jitter(), centre + jitter());
        bot.raise(rand.choice(&kinds).unwrap(), middle, tangent_toward(middle, toward));
    }
    assert!(bot.structures().len() > 15, "{}", bot.structures().len());
    assert_eq!(natural.cut_off_in(bot.get::<Landed>().surface(), &catalog), None);
    assert!(
        bot.be_driven(Order::DriveTo("greenhouse".into()))
            && bot.rover().position.distance(bot.door("greenhouse")) < 12.0
    );
}
