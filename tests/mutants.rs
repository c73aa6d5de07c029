//! Whatever passes `check` must also run.

#[path = "../crates/shared/content/tests/mutate.rs"]
#[allow(dead_code, reason = "the loader's own tests use the rest")]
pub mod mutate;

use crate::soak::{assert_sound, mash};
use crate::support::{Game, root, scene, short_or_long};
use farhaul_content::{
    Duty, Effect, Fittings, Id, Location, Mission, Placement, Planet, Rover, Scene, Ship, Shop, Station, StoryEvent,
    Upgrade,
};
use farhaul_core::{Body, Dock, Mode, Outfit, Player, Refit, Snapshot};
use farhaul_math::Rand;
use std::sync::Arc;

/// Begins a game in which the mutated thing is sure to be used, where its kind allows that.
fn put_to_use(game: &mut Game, mutant: &std::path::Path, content: Arc<farhaul_content::Content>, rand: &mut Rand) {
    let in_campaign = mutant.strip_prefix("examples/mods/duty_free").ok();
    let mut path = in_campaign.unwrap_or_else(|| mutant.strip_prefix(mutant.iter().next().unwrap()).unwrap()).iter();
    let kind = path.next().unwrap().to_str().unwrap();
    let id = mutant.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
    // The Saucer is another mod's.
    let kind = if id == "saucer" { "" } else { kind };
    let holds_it = |scene: &Scene| scene.places.iter().any(|place| Placement::port_id(place) == Some(id));
    let scene_id = match kind {
        "scenes" => Id::new(id),
        "stations" | "planets" => content.all::<Scene>().find(|(_, scene)| holds_it(scene)).unwrap().0.clone(),
        "planet_kinds" | "sites" | "models" | "rovers" => Id::new("mossfall"),
        "cultures" | "props" | "dialogues" | "commodities" => Id::new("harbor_ring"),
        "contracts" => Id::new("start"),
        _ => Id::new(rand.choice(&["start", "start", "harbor_ring"]).unwrap()),
    };
    let start = Snapshot::new_game(scene_id, rand.below(100) as u64, content.tuning.defaults.difficulty.clone());
    start.restore(game.world(), content.clone()).unwrap();
    let mut fittings: Fittings = (**game.get::<Outfit>()).clone();
    match kind {
        "ships" => fittings.ship = Id::<Ship>::new(id),
        "rovers" => fittings.rover = Id::<Rover>::new(id),
        "upgrades" => game.cause([Effect::Fit(Id::<Upgrade>::new(id))]),
        "missions" => game.cause([Effect::Start(Id::<Mission>::new(id))]),
        "dialogues" => game.cause([Effect::Call(Id::new("odile"), Id::new(id))]),
        "events" => game.cause(content.get(&Id::<StoryEvent>::new(id)).unwrap().effects.clone()),
        "pilots" => game.cause([Effect::Summon(Id::new(id), Location::Ahead(400.0), Duty::Attack)]),
        "commodities" => game.cause([Effect::Open(Shop::Market)]),
        _ => {}
    }
    if let Some(mission) = content.get(&Id::<Mission>::new(id)).filter(|_| kind == "missions") {
        let stage = rand.choice(&mission.stages).unwrap();
        game.cause([Effect::Goto(Id::new(id), stage.id.clone())]);
        game.cause(if rand.chance(0.7) { stage.effects.clone() } else { vec![Effect::Fail(Id::new(id))] });
    }
    if kind == "stations" {
        game.cause([Effect::Set("undertow_known".into())]);
    }
    if matches!(kind, "ships" | "rovers") {
        bevy::prelude::Command::apply(Refit(fittings), game.world());
    }
    let id = if kind == "contracts" { "harbor_ring" } else { id };
    let is_port = content.get(&Id::<Station>::new(id)).is_some() || content.get(&Id::<Planet>::new(id)).is_some();
    if is_port && kind != "scenes" && game.mode() == Mode::Space {
        let (ship, place) = (game.all::<bevy::prelude::Entity, bevy::prelude::With<Player>>()[0], game.place(id));
        game.ship::<Body>().position = place.position + bevy::math::Vec2::Y * place.radius;
        game.world().write_message(Dock { ship, place });
        game.cause(if kind == "contracts" { vec![Effect::Open(Shop::Contracts)] } else { Vec::new() });
    }
}

#[test]
fn mutants_that_pass_check_also_run() {
    let count: u64 = short_or_long(1000, 100_000);
    let share = |first: u64| {
        let (mutator, mut game) = (mutate::Mutator::new(root()), Game::new(scene("probe_void")));
        let mut run = |seed| {
            if seed % 5000 == first {
                println!("reached seed {seed}");
            }
            let (mutant, rand) = (mutator.mutant(seed), &mut Rand::chacha(seed));
            let Ok(content) = mutant.outcome else { return false };
            put_to_use(&mut game, &mutant.file, Arc::new(content), rand);
            mash(&mut game, rand, 20);
            assert_sound(&mut game);
            true
        };
        let seeds = (first..count).step_by(2);
        let outcome = |seed| {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(seed)))
                .unwrap_or_else(|_| panic!("seed {seed}"))
        };
        seeds.map(outcome).filter(|&ran| ran).count() as u64
    };
    let ran: u64 =
        std::thread::scope(|scope| [0, 1].map(|first| scope.spawn(move || share(first))).map(|it| it.join().unwrap()))
            .iter()
            .sum();
    println!("{ran} of {count} mutants passed check and ran");
    assert!(ran >= count / 5);
}
