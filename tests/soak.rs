//! Hours of the bot mixed with random input. `FARHAUL_LONG=1` makes it ten.

use crate::bot::Bot;
use crate::support::program::Scratch;
use crate::support::screens::with_views;
use crate::support::{Game, scene, short_or_long};
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Slot};
use farhaul_core::{Body, Catalog, Chart, Dock, JobId, Launch, Mode, Order, Player, Service, Whereabouts};
use farhaul_draw::Stage;
use farhaul_math::Rand;
use farhaul_save::SaveFile;

/// Megabytes by which the part with no loads may outgrow the rest, and that it may use in all.
const MOST_GROWTH: usize = 15;
const MOST_MEMORY: usize = 200;

/// Random keys and random menu messages.
pub fn mash(game: &mut Game, rand: &mut Rand, steps: u32) {
    let goods: Vec<_> = game.get::<Catalog>().all::<Commodity>().map(|(id, _)| id.clone()).collect();
    for _ in 0..steps.div_ceil(10) {
        let (id, number) = (rand.choice(&goods).unwrap().clone(), rand.below(8) as usize);
        let orders = [
            Order::WalkTo(rand.in_disc(900.0)),
            Order::Reply(number),
            Order::Buy(id.clone(), number as u32),
            Order::Sell(id, number as u32),
            Order::Sign(number),
            Order::Purchase(Service::Repair),
            Order::Purchase(Service::Remove(Slot::Gear)),
            Order::Track(JobId(number as u32)),
            Order::Leave,
        ];
        game.world().write_message_batch(orders.get(rand.below(18) as usize).cloned());
        let held: Vec<Action> = Action::NAMED.iter().map(|(action, _)| *action).filter(|_| rand.chance(0.25)).collect();
        game.hold(&held, 10);
    }
    game.hold(&[], 1);
}

#[track_caller]
pub fn assert_sound(game: &mut Game) {
    for body in game.all::<&Body, ()>() {
        assert!(body.position.offset.is_finite() && body.velocity.is_finite() && body.heading.is_finite(), "{body:?}");
    }
    assert!(game.all::<&farhaul_station::Walker, ()>().iter().all(|walker| walker.position.is_finite()));
    assert!(
        game.all::<&farhaul_planet::Rover, ()>()
            .iter()
            .all(|rover| rover.position.is_finite() && rover.velocity.is_finite())
    );
    let (snapshot, content) = (game.snapshot(), game.get::<Catalog>().clone());
    snapshot.check(game.world(), &content).unwrap();
}

fn megabytes_in_use() -> Option<usize> {
    Some(crate::support::memory::kilobytes("VmRSS:")? / 1024)
}

#[derive(Resource, Default)]
struct ModeChanges(u32);

/// Memory is the whole process's, so the test runs itself again in another, alone.
#[test]
fn a_long_career_breaks_nothing_and_levels_off() {
    const ALONE: &str = "FARHAUL_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args(["soak::a_long_career", "--nocapture"]).env(ALONE, "").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        println!("{printed}");
        return assert!(printed.contains("1 passed"), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let (scratch, mut rand) = (Scratch::new(), Rand::chacha(9));
    let (mut bot, path) = (Bot::new(Game::new(scene("start").with_seed(9)), 9), scratch.0.join("soak.ron"));
    let count = |whereabouts: Res<Whereabouts>, mut last: Local<Mode>, mut changes: ResMut<ModeChanges>| {
        changes.0 += u32::from(std::mem::replace(&mut *last, whereabouts.mode()) != whereabouts.mode());
    };
    bot.0.init_resource::<ModeChanges>().add_systems(FixedLast, count);
    bot.is_ambitious = true;
    let (tenth, mut loads, mut peaks) = (short_or_long(3.0, 60.0), 0, Vec::new());
    for part in 1..=10 {
        let mut entities = 0;
        while bot.minutes() < tenth * part as f32 {
            match (rand.below(5), bot.story_goal()) {
                (0, Some(goal)) => assert!(bot.finish_stage(&goal), "stuck at {:?}", goal.stage()),
                (1, _) => _ = bot.work(),
                _ => {
                    let here = bot.body().position;
                    let ports = bot.get::<Chart>().places().filter(|place| place.port().is_some() && !bot.is_at(place));
                    let mut ports: Vec<_> = ports.cloned().collect();
                    ports.sort_by_key(|place| place.gap(here) as i64);
                    let port = rand.choice(&ports[..4]).unwrap().clone();
                    assert!(
                        (0..5).any(|_| bot.travel(&port)),
                        "stuck on the way to {port:?} in {:?}",
                        bot.get::<Whereabouts>()
                    );
                }
            }
            let steps = rand.below(500) as u32;
            mash(&mut bot, &mut rand, steps);
            assert_sound(&mut bot);
            entities = entities.max(bot.all::<Entity, ()>().len());
            // Loading clears the world, so the last tenths go without, to show that nothing else needs to.
            if rand.chance(0.3) && part <= 7 {
                SaveFile::take(bot.world()).write(&path).unwrap();
                SaveFile::open(&path, bot.world()).unwrap().resume(bot.world()).unwrap();
                loads += 1;
            }
        }
        let changes = bot.get::<ModeChanges>().0;
        println!(
            "| {:.0} | {changes} | {loads} | {entities} | {} MB |",
            bot.minutes(),
            megabytes_in_use().unwrap_or(0)
        );
        peaks.push((entities, megabytes_in_use()));
    }
    let most_entities = |peaks: &[(usize, _)]| peaks.iter().map(|peak| peak.0).max().unwrap();
    assert!(most_entities(&peaks[7..]) < 2 * most_entities(&peaks[..7]), "{peaks:?}");
    let most_memory = |peaks: &[(_, Option<usize>)]| peaks.iter().filter_map(|peak| peak.1).max();
    match most_memory(&peaks[..7]).zip(most_memory(&peaks[7..])) {
        Some((early, late)) => assert!(late <= early + MOST_GROWTH && late <= MOST_MEMORY, "{peaks:?}"),
        None => assert_ne!(std::env::consts::OS, "linux", "memory was not measured"),
    }
    assert!(bot.get::<ModeChanges>().0 >= short_or_long(30, 1000) && loads > 0);
}

#[test]
fn changing_mode_leaks_no_entities_meshes_or_images() {
    let mut game = with_views(scene("start").with_scene(|scene| scene.procedural = false), 10.0);
    let mut counts = Vec::new();
    for _ in 0..6 {
        for id in ["harbor_ring", "mossfall"] {
            let (ship, place) = (game.all::<Entity, With<Player>>()[0], game.place(id));
            game.world().write_message(Dock { ship, place: place.clone() });
            game.wait_for(|game| game.get::<Stage>().settled_in(place.port().unwrap()));
            game.world().write_message(Launch(ship));
            game.wait_for(|game| game.get::<Stage>().place().is_none());
        }
        game.frames(100);
        counts.push([
            game.all::<Entity, ()>().len(),
            game.get::<Assets<Mesh>>().len(),
            game.get::<Assets<Image>>().len(),
        ]);
    }
    // The pool of labels grows to the most that were ever on screen.
    assert!(counts[5][0] <= counts[1][0] + 3 && counts[5][1..] == counts[1][1..], "{counts:?}");
}
