//! Generated deliveries, each driven three ways. `FARHAUL_LONG=1 scripts/test haul::figures --nocapture` prints the
//! figures in docs/career.md.

use crate::support::modded::content_of;
use crate::support::{CONTENT, Game, short_or_long};
use farhaul_content::Action::{Interact, Thrust, TurnLeft, TurnRight};
use farhaul_content::{Contract, Handling, Planet, PlanetKind, Subject};
use farhaul_core::{Consignments, Order};
use farhaul_math::Rand;
use farhaul_planet::Landed;
use farhaul_terrain::tangent_toward;

const PAY: u32 = 10_000;

/// A load from one of the board's templates, on a generated planet.
fn delivery(seed: u64) -> (String, impl Fn(usize) -> Game) {
    let rand = &mut Rand::chacha(seed);
    let (kind_id, kind) = CONTENT.all::<PlanetKind>().cycle().nth(seed as usize).unwrap();
    let ends_by_rover = |it: &Contract| {
        it.by_hand && it.legs.iter().any(|leg| leg.to == Some(Subject::Planet) && leg.cargo == Handling::Unload)
    };
    let templates = CONTENT.all::<Contract>().filter(|(_, it)| ends_by_rover(it) && it.crates.1 <= 12.0);
    let templates: Vec<_> = templates.flat_map(|(_, it)| std::iter::repeat_n(it, it.copies as usize)).collect();
    let template = rand.choice(&templates).unwrap();
    let (cargo, crates) = (rand.choice(&template.cargo).unwrap(), template.crates.count(rand));
    let mission = format!(
        r#"(title: "M", reward: {PAY}, stages: [(id: "a", text: "", place: "p", spot: "outpost", deliver: (cargo: "{cargo}"), until: Delivered)])"#
    );
    let scene = format!(
        r#"(ship: "courier", procedural: false, places: [Planet(id: "p", at: (0, 0))], start: Planet(id: "p"), missions: ["m"], loaded: {{"{cargo}": {crates}}})"#
    );
    let planet = ron::to_string(&Planet::generate(kind_id, kind, rand)).unwrap();
    let content = content_of(&[("planets/p.ron", &planet), ("missions/m.ron", &mission), ("scenes/s.ron", &scene)]);
    let begin = move |pad| {
        let mut game = Game::of(&content, "s");
        // It faces the road, as after a landing.
        game.order(Order::Land(pad));
        game
    };
    (format!("{seed}: {crates} {cargo} on {kind_id}"), begin)
}

/// The share of the pay that it has earned, once it has settled for whatever it can.
fn earned(game: &mut Game) -> f32 {
    let owed = game.get::<Consignments>().first().and_then(|it| it.settlement);
    game.credits().max(owed.unwrap_or(0)) as f32 / PAY as f32
}

/// The share earned, and the seconds taken.
fn driven(mut game: Game, order: fn(String) -> Order) -> (f32, f32) {
    game.be_driven(order("outpost".into()));
    (earned(&mut game), game.steps() as f32 / 60.0)
}

/// Holds thrust and points at the marker for a minute, and stops if it gets there.
fn blindly(mut game: Game) -> f32 {
    let door =
        game.get::<Landed>().surface().sites.iter().find(|site| site.kind.as_str() == "outpost").unwrap().position;
    for _ in 0..60 * 60 {
        let rover = game.rover();
        if rover.position.distance(door) < 8.0 {
            game.hold(&[Thrust, farhaul_content::Action::Brake], 90);
            game.tap(Interact);
            break;
        }
        let error = rover.forward().cross(tangent_toward(rover.position, door)).dot(rover.position.normalize());
        let turns = [(TurnLeft, error > 0.08), (TurnRight, error < -0.08), (Thrust, true)];
        game.hold(&Vec::from_iter(turns.into_iter().filter(|(_, on)| *on).map(|(action, _)| action)), 1);
    }
    earned(&mut game)
}

/// One delivery: the share earned and the seconds taken by each way, and the share earned blindly from each pad.
#[derive(Debug)]
struct Row {
    safe: (f32, f32),
    short: (f32, f32),
    blind: [f32; 2],
}

#[test]
fn care_pays_haste_does_not_and_a_short_way_is_shorter() {
    let (count, mut rows) = (short_or_long(6, 100), Vec::new());
    for (name, begin) in (0..count).map(delivery) {
        let (safe, short) = (driven(begin(0), Order::DriveTo), driven(begin(1), Order::DriveShort));
        rows.push(Row { safe, short, blind: [0, 1].map(|pad| blindly(begin(pad))) });
        println!("{name}: {:.2?}", rows.last());
    }
    let mean = |part: fn(&Row) -> f32| rows.iter().map(part).sum::<f32>() / count as f32;
    let (careful, short) = (mean(|row| row.safe.0), mean(|row| row.short.0));
    let blind = [mean(|row| row.blind[0]), mean(|row| row.blind[1])];
    let saves_a_quarter = mean(|row| f32::from(row.short.0 > 0.0 && row.short.1 <= 0.75 * row.safe.1));
    let in_range = mean(|row| f32::from((60.0..=120.0).contains(&row.safe.1)));
    let seconds = |of: fn(&Row) -> f32| {
        let mut times: Vec<f32> = rows.iter().map(of).collect();
        times.sort_by(f32::total_cmp);
        [0, times.len() / 2, times.len() - 1].map(|at| times[at])
    };
    println!("pay: careful {careful:.3}, short {short:.3}, blind {blind:.3?}; a quarter saved on {saves_a_quarter:.2}");
    println!("seconds: careful {:.0?}, from 60 to 120 on {in_range:.2}", seconds(|row| row.safe.1));
    println!("seconds: short {:.0?}", seconds(|row| row.short.1));
    assert!(careful >= 0.95 && blind.iter().all(|share| *share <= 0.6) && saves_a_quarter >= 0.5 && in_range >= 0.75);
}
