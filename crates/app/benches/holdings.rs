//! What settlements, structures and haulers on far planets add to a step, and to saving.

use crate::measure::{mean, percentile, table, timed};
use crate::rules::{scratch, write};
use bevy::prelude::*;
use farhaul_content::{Content, Id, Planet, Structure, Surface};
use farhaul_core::{Chart, CorePlugin, Firm, Hand, Holdings, Landmark, Settlement, Snapshot, Spare, state_hash};
use std::sync::Arc;

const PLANETS: usize = 100;
/// Settlements, structures and haulers.
const SIZE: [usize; 3] = [100, 1000, 50];
/// Ten minutes, in which every hauler sells at least one load.
const STEPS: usize = 36_000;
const SAVES: usize = 21;

fn content(haulers: usize) -> Arc<Content> {
    let folder = scratch();
    let at = |number: usize| (6000 + 3000 * (number % 10), 6000 + 3000 * (number / 10));
    let planets = (0..PLANETS).map(|number| format!(r#"Planet(id: "p{number}", at: {:?}),"#, at(number)));
    let places = format!(r#"[Station(id: "harbor_ring", at: (3000, 0)), {}]"#, planets.collect::<String>());
    write(&folder, "mod.ron", r#"(name: "Empire")"#);
    write(
        &folder,
        "scenes/empire.ron",
        &format!(r#"(ship: "courier", start: Space(), procedural: false, places: {places})"#),
    );
    (0..PLANETS)
        .for_each(|number| write(&folder, &format!("planets/p{number}.ron"), r#"(name: "P", radius: 40, gravity: 9)"#));
    let hauler = r#"(character: "pim", quirk: "None", mayday: "Help", thanks: "Thanks", mishaps: 0)"#;
    (0..haulers).for_each(|number| write(&folder, &format!("haulers/h{number}.ron"), hauler));
    let content = Content::load(std::slice::from_ref(&folder)).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    Arc::new(content)
}

/// Each settlement makes timber, which the haulers take to the station.
fn game(content: &Arc<Content>, [settlements, structures, haulers]: [usize; 3]) -> App {
    let mut app = farhaul::headless(CorePlugin::new(content.clone(), "empire").unwrap(), 60.0);
    app.update();
    let world = app.world_mut();
    let places: Vec<_> = world.query::<&Landmark>().iter(world).map(|place| place.0.clone()).collect();
    places.iter().for_each(|place| _ = world.resource_mut::<Chart>().mark(place));
    let planets: Vec<_> = places.iter().filter(|place| place.culture().is_none()).collect();
    let (surface, lamp) =
        (Surface::new(content.get(&Id::<Planet>::new("p0")).unwrap(), content), Id::<Structure>::new("lamp"));
    let (lot, _) = surface.fit(content.get(&lamp).unwrap(), Vec3::ONE, Vec3::X, content);
    let mut holdings = world.resource_mut::<Holdings>();
    for (number, planet) in planets.iter().cycle().take(settlements).enumerate() {
        let mut village = Settlement::new(&planet.id, &format!("v{number}"), &Id::new("camp"), content);
        ["hamlet", "sawmill"].into_iter().for_each(|stage| village.grow(&Id::new(stage), 2500, content));
        (village.is_known, village.ground) = (true, Some(surface.village_ground(lot.middle, content)));
        holdings.entry(planet).settlements.push(village);
    }
    for planet in planets.iter().cycle().take(structures) {
        let built = holdings.plan(planet, &lamp, lot, 80);
        built.accept(&Id::new("glass"), 1, content);
        built.since = Some(0);
    }
    let mut firm = world.resource_mut::<Firm>();
    for (number, planet) in planets.iter().cycle().take(haulers).enumerate() {
        firm.note_purchase(&Id::new("timber"), &planet.id);
        firm.note_sale(&Id::new("timber"), &Id::new("harbor_ring"));
        let mut hand = Hand::new(Id::new(format!("h{number}")), "Pim".into(), 0);
        (hand.ship, hand.route) = (Some(Spare::new(Id::new("courier"), 0)), firm.routes.last().cloned());
        firm.hands.push(hand);
    }
    app
}

/// Milliseconds, with the hash that a game in a window records each second.
fn step(app: &mut App, number: usize) -> f64 {
    timed(|| {
        app.update();
        if number.is_multiple_of(60) {
            state_hash(app.world_mut());
        }
    })
}

pub fn run() {
    table(
        "Settlements | Structures | Haulers | Step | With none | They add | 99.9th percentile | Taking a save | With none",
    );
    let content = content(10 * SIZE[2]);
    for size in [SIZE, SIZE.map(|count| 10 * count)] {
        let (mut busy, mut idle) = (game(&content, size), game(&content, [0; 3]));
        let (with, without): (Vec<_>, Vec<_>) =
            (0..STEPS).map(|number| (step(&mut busy, number), step(&mut idle, number))).unzip();
        let firm = busy.world().resource::<Firm>();
        assert!(firm.hands.iter().all(|hand| hand.leg.is_some()) && firm.hauls > 0);
        let saving = |app: &mut App| {
            percentile(&Vec::from_iter((0..SAVES).map(|_| timed(|| _ = Snapshot::take_lazily(app.world_mut())))), 0.5)
        };
        let (step, base, slow) = (mean(&with), mean(&without), percentile(&with, 0.999));
        let ([settlements, structures, haulers], save, bare) = (size, saving(&mut busy), saving(&mut idle));
        println!(
            "| {settlements} | {structures} | {haulers} | {step:.3} ms | {base:.3} ms | {:.3} ms | {slow:.2} ms | {save:.1} ms | {bare:.1} ms |",
            step - base
        );
    }
}
