//! The seed, the content and the inputs decide everything, and the hash notices everything.

use crate::support::program::simulate;
use crate::support::{Game, scene};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Age, Body, Catalog, Clock, Contour, Controls, Dock, Health, Hull, Landmark, Order, PlaceKind, Player, SimSet,
    Snapshot, Streams,
};
use farhaul_planet::Rover;
use farhaul_station::Walker;
use serde_json::Value;

fn at_every_rate(arguments: &str) -> Vec<Value> {
    let reference = simulate(arguments);
    for fps in [30, 144, 240] {
        assert_eq!(simulate(&format!("{arguments} --fps {fps}")), reference, "at {fps} fps");
    }
    reference
}

#[test]
fn a_busy_scene_is_the_same_at_any_frame_rate() {
    // Into the belt with the gun firing, among traders, then away at cruise across several origins.
    let lines = at_every_rate(
        "--seed 3 --steps 2400 --every 200 --hold turn-right=0..34 --hold thrust=30..2400 --hold fire=0..900 --hold turn-right=420..440 --hold cruise=900..2400",
    );
    assert!(lines.iter().any(|line| line["entities"].as_u64() > Some(120)));
    assert_ne!(simulate("--seed 4 --steps 200")[0]["hash"], simulate("--seed 3 --steps 200")[0]["hash"]);
}

#[test]
fn docking_landing_and_leaving_are_the_same_at_any_frame_rate() {
    for (place, mode, inside) in [
        ("harbor_ring", "station", "--hold left=900..920"),
        ("mossfall", "planet", "--hold jump=850..851 --hold turn-left=900..990"),
    ] {
        let lines = at_every_rate(&format!(
            "--steps 1500 --every 100 --autopilot {place} {inside} --hold interact=1101..1102 --hold thrust=1200..1500"
        ));
        let mut modes: Vec<&Value> = lines.iter().map(|line| &line["mode"]).collect();
        modes.dedup();
        assert_eq!(modes, ["space", mode, "space"]);
    }
}

/// Changes one component at a time, on up to a few dozen entities, and expects a new hash each time.
fn assert_each_counts<C: Component<Mutability = Mutable>>(game: &mut Game, change: impl Fn(&mut C)) {
    let entities = game.all::<Entity, With<C>>();
    assert!(!entities.is_empty());
    for &entity in entities.iter().step_by(entities.len() / 30 + 1) {
        let before = game.hash();
        change(&mut game.world().get_mut::<C>(entity).unwrap());
        assert_ne!(game.hash(), before);
    }
}

#[test]
fn changing_any_one_body_person_or_random_stream_changes_the_hash() {
    let mut game = Game::new(scene("start"));
    game.fly_to("harbor_ring");
    game.hold(&[], 400);
    assert_eq!(game.hash(), game.hash());
    assert_each_counts::<Body>(&mut game, |body| body.position.offset.x = body.position.offset.x.next_up());
    assert_each_counts::<Body>(&mut game, |body| body.velocity.y += 1e-4);
    assert_each_counts::<Hull>(&mut game, |hull| std::sync::Arc::make_mut(&mut hull.0).flight.drag *= 0.999);
    assert_each_counts::<Contour>(&mut game, |contour| *contour = Contour::new(&contour.corners()[1..]));
    assert_each_counts::<Walker>(&mut game, |walker| walker.position.y += 1e-3);
    let streams: Vec<_> = game.get::<Streams>().names().map(String::from).collect();
    assert!(streams.len() >= 4, "{streams:?}");
    for name in streams {
        let before = game.hash();
        game.world().resource_mut::<Streams>().get(&name).next_u32();
        assert_ne!(game.hash(), before, "{name}");
    }
    let mut game = Game::new(scene("mossfall"));
    game.hold(&[Action::Thrust], 10);
    assert_each_counts::<Rover>(&mut game, |rover| rover.velocity.z += 1e-4);
}

#[test]
fn collisions_are_the_same_whatever_was_played_before() {
    let play = |before: Option<&str>, has_views: bool, fps: f64| {
        let core = scene(before.unwrap_or("start")).with_seed(8);
        let mut game = if has_views {
            crate::support::screens::with_views(core, fps)
        } else {
            Game::start(farhaul::headless(core, fps))
        };
        if before.is_some() {
            game.hold(&[], 200);
            let (content, id) = (game.get::<Catalog>().0.clone(), farhaul_content::Id::new);
            Snapshot::new_game(id("start"), 8, farhaul_content::Id::new("courier"))
                .restore(game.world(), content)
                .unwrap();
        }
        let script = |age: Res<Age>, mut controls: ResMut<Controls>, mut orders: MessageWriter<Order>| {
            orders.write_batch((**age == 0).then(|| Order::FlyTo(farhaul_content::Id::new("tessel_belt"))));
            controls.hold(
                [Action::Thrust, Action::TurnLeft]
                    .into_iter()
                    .take(1 + usize::from(**age % 300 < 25))
                    .filter(|_| **age > 900)
                    .collect(),
            );
        };
        game.0.add_systems(FixedUpdate, script.in_set(SimSet::Input));
        game.world().resource_mut::<Clock>().limit = Some(game.steps() + 3000);
        while !game.get::<Clock>().finished() {
            game.frames(1);
        }
        assert!(game.ship::<Health>().calm < 2100, "it hit nothing");
        game.hash()
    };
    let fresh = play(None, false, 60.0);
    let others = [(None, true, 23.0), (Some("title"), true, 60.0), (Some("mossfall"), false, 144.0)];
    assert_eq!(others.map(|(before, has_views, fps)| play(before, has_views, fps) == fresh), [true; 3]);
}

/// These must hold on every system. They change only with the generators, or with the content that they draw on.
#[test]
fn a_seed_means_one_galaxy() {
    let digest = |value: String| format!("{:016x}", farhaul_math::mix_text(0, &value));
    let mut game = Game::new(scene("start").with_seed(7));
    let catalog = game.get::<Catalog>().clone();
    let mut places: Vec<_> =
        game.all::<&Landmark, ()>().into_iter().filter(|it| it.generated).map(|it| it.0.clone()).collect();
    places.sort_by(|a, b| a.id.cmp(&b.id));
    let galaxy =
        digest(format!("{:?}", places.iter().map(|it| (it, &it.name, it.radius, &it.kind)).collect::<Vec<_>>()));

    let planet =
        places.iter().find_map(|it| if let PlaceKind::Planet(planet) = &it.kind { Some(planet) } else { None });
    let surface = farhaul_content::Surface::new(planet.unwrap(), &catalog);
    let sites: Vec<_> = surface.sites.iter().map(|site| (site.position, &site.gates)).collect();
    let ground = digest(format!("{:?}", (surface.terrain.vertices(), sites)));

    let (ship, place) = (game.all::<Entity, With<Player>>()[0], game.place("halfpenny"));
    game.world().write_message(Dock { ship, place });
    game.hold(&[], 1);
    // The digest is older than signs, which no generator makes.
    let rooms = format!("{:?}", game.get::<farhaul_station::Interior>().station().rooms);
    let station = digest(rooms.replace(", sign: None", ""));
    assert_eq!([galaxy, ground, station], ["0c7d62da748c0642", "8c39571447daaab6", "4d4fe8ad17ae30a0"]);
}
