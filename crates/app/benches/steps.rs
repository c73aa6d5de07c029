//! The cost of a simulation step.

use crate::measure::{mean, percentile, table, timed};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier2d::prelude::{
    Collider, NoUserData, RapierConfiguration, RapierContextSimulation, RapierPhysicsPlugin, Restitution, RigidBody,
    Sleeping, TimestepMode, Velocity,
};
use farhaul_content::Rgb;
use farhaul_core::{Body, Catalog, Chart, Contour, CorePlugin, Course, Drive, Health, Place, Player, Rock, SimIds};
use farhaul_math::{Position, Rand, TAU};
use farhaul_station::{SpawnCrowd, Walker};
use std::sync::Arc;

fn game(scene: &str) -> App {
    let mut app = farhaul::headless(CorePlugin::base_game(scene).unwrap(), 60.0);
    app.update();
    for mut health in app.world_mut().query::<&mut Health>().iter_mut(app.world_mut()) {
        health.hull = f32::MAX;
    }
    app
}

fn bare_rapier() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(50.0).in_fixed_schedule(),
    ))
    .insert_resource(Time::<Fixed>::from_hz(60.0))
    .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app.world_mut().query::<&mut RapierConfiguration>().single_mut(app.world_mut()).unwrap().gravity = Vec2::ZERO;
    app
}

pub fn asteroids() {
    table("Asteroids | Game step | Bare rapier | Ratio | Touching pairs | In bare rapier");
    for count in [1_000, 10_000] {
        let (mut game, mut bare, mut rand) = (game("open_space"), bare_rapier(), Rand::chacha(1));
        let (side, bounce) = ((count as f32).sqrt().ceil(), game.world().resource::<Catalog>().tuning.space.bounce);
        for index in 0..count {
            let at = (Vec2::new(index as f32 % side, (index as f32 / side).floor()) - side / 2.0 + 0.5) * 75.0 + 600.0;
            let body = Body {
                position: Position::default() + at,
                heading: 0.0,
                velocity: rand.in_disc(1.8),
                spin: rand.between(-0.002, 0.002),
            };
            let (id, rock) = (
                game.world_mut().resource_mut::<SimIds>().next_id(),
                Rock { color: Rgb([128; 3]), ore: None, damage: 0.0 },
            );
            let rock = game.world_mut().spawn(rock.bundle(id, body, rand.between(20.0, 34.0), &mut rand));
            bare.world_mut().spawn((
                (
                    RigidBody::Dynamic,
                    Collider::convex_hull(rock.get::<Contour>().unwrap().corners()).unwrap(),
                    Sleeping::disabled(),
                ),
                (Transform::from_translation(at.extend(0.0)), Restitution::coefficient(bounce)),
                Velocity { linear: body.velocity * 60.0, angular: -body.spin * TAU * 60.0 },
            ));
        }
        let (ours, theirs): (Vec<_>, Vec<_>) =
            (0..660).map(|_| (timed(|| game.update()), timed(|| bare.update()))).collect::<Vec<_>>()[60..]
                .iter()
                .copied()
                .unzip();
        assert_eq!(game.world_mut().query::<&Rock>().iter(game.world()).count(), count);
        let [touching, bare_touching] = [&mut game, &mut bare].map(|app| {
            let context = app.world_mut().query::<&RapierContextSimulation>().single(app.world()).unwrap();
            context.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()).count()
        });
        println!(
            "| {count} | {:.2} ms | {:.2} ms | {:.2} | {touching} | {bare_touching} |",
            mean(&ours),
            mean(&theirs),
            mean(&ours) / mean(&theirs)
        );
    }
}

/// The autopilot cruises from sun to sun through generated space.
pub fn cruise() {
    let (mut app, mut samples, mut most_rocks) = (game("start"), Vec::new(), 0);
    let place = app.world().resource::<Chart>().places().next().unwrap().clone();
    let beyond = Place { position: place.position + Vec2::new(1e8, 1.5e6), ..Place::clone(&place) };
    let beyond = Arc::new(beyond);
    let mut ship = app.world_mut().query_filtered::<(&Drive, &Body, &mut Health), With<Player>>();
    let whole = *ship.single(app.world()).unwrap().2;
    while samples.len() < 30_000 {
        // Neither a handover nor a wreck may end the trip.
        *app.world_mut().resource_mut::<Course>() = Course { target: Some(beyond.clone()), autopilot: true };
        *ship.single_mut(app.world_mut()).unwrap().2 = whole;
        let took = timed(|| app.update());
        samples.extend((ship.single(app.world()).unwrap().0.spool > 0.5).then_some(took));
        most_rocks = most_rocks.max(app.world_mut().query::<&Rock>().iter(app.world()).count());
    }
    let chunks = ship.single(app.world()).unwrap().1.position.chunk.x;
    table("Steps at cruise | Chunks crossed | Most rocks | Median | 99.9th percentile | Slowest");
    let [median, tail, slowest] = [0.5, 0.999, 1.0].map(|share| percentile(&samples, share));
    println!("| {} | {chunks} | {most_rocks} | {median:.2} ms | {tail:.2} ms | {slowest:.2} ms |", samples.len());
}

pub fn crowd() {
    table("People | Walking at the end | Step | Against 1,000");
    let mut first = None;
    for count in [1_000, 10_000] {
        let mut app = game("harbor_ring");
        app.world_mut().write_message(SpawnCrowd(count));
        let samples: Vec<f64> = (0..1500).map(|_| timed(|| app.update())).collect();
        let walking = app
            .world_mut()
            .query::<&Walker>()
            .iter(app.world())
            .filter(|walker| walker.route().next().is_some())
            .count();
        let step = mean(&samples[300..]);
        println!("| {count} | {walking} | {step:.2} ms | {:.1} |", step / *first.get_or_insert(step));
    }
}
