//! What is met on the way.

use super::{NOWHERE, bot_at, flying_at, listening, lit};
use crate::bot::Bot;
use crate::soak::mash;
use crate::support::modded::content_of;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::{CONTENT, Game};
use farhaul_content::{Action, Effect, Id, Mission, StoryEvent, Way};
use farhaul_core::{Body, CorePlugin, Course, Mode, Objective, Order, Origin, Progress, Surroundings};
use farhaul_math::{Position, Rand};
use farhaul_save::{Career, Recorder};
use std::collections::BTreeSet;

fn encounter(game: &Game) -> Option<String> {
    game.get::<Objective>().iter().find(|goal| goal.mission.is_encounter).map(|goal| goal.mission.title.clone())
}

/// As if it had been drawn here.
fn meet(id: &str) -> Bot {
    let mut bot = bot_at(NOWHERE, 0.875, |_| {});
    bot.world().resource_mut::<Surroundings>().encounter_at = Some(bot.body().position);
    bot.cause(CONTENT.get(&Id::<StoryEvent>::new(id)).unwrap().effects.clone());
    bot
}

#[test]
fn there_are_twenty_and_each_can_be_passed_by_for_nothing() {
    let events: Vec<_> = CONTENT.all::<StoryEvent>().filter(|(_, event)| event.bag.is_some()).collect();
    assert!(events.len() >= 20 && events.iter().filter(|(_, event)| event.bag == Some(Way::Lane)).count() >= 5);
    for (id, event) in events {
        let is_its_own =
            |effect: &Effect| matches!(effect, Effect::Start(id) if CONTENT.get::<Mission>(id).unwrap().is_encounter);
        let mut bot = meet(id.as_str());
        assert!(event.effects.iter().any(is_its_own) && encounter(&bot).is_some(), "{id}");
        let (credits, away) = (bot.credits(), bot.body().position + bevy::math::Vec2::new(-14_000.0, -14_000.0));
        bot.put_at(away, 0.0);
        bot.hold(&[], 21 * 60);
        let progress = bot.get::<Progress>();
        assert!(
            encounter(&bot).is_none() && progress.failed.is_empty() && progress.done.is_empty(),
            "{id}: {}",
            bot.lately()
        );
        assert_eq!(bot.credits(), credits, "{id}");
    }
}

#[test]
fn a_long_trip_meets_different_things_and_keeps_its_course() {
    for (way, least) in [(Way::Dark, 5), (Way::Lane, 2)] {
        let mut bot = listening(flying_at((0.0, 0.0), 0.0).with_scene(|scene| {
            if way == Way::Lane {
                lit(scene)
            }
        }));
        let (goal, mut met, mut handovers) = (bot.place("nobody_home"), BTreeSet::new(), 0);
        bot.order(Order::FlyTo(goal.id.clone()));
        bot.until(30_000, |game| {
            met.extend(encounter(game));
            assert_eq!(game.get::<Course>().target.as_ref(), Some(&goal));
            let is_flying = game.mode() == Mode::Space;
            if is_flying && !game.get::<Course>().autopilot {
                handovers += 1;
                game.tap(Action::Autopilot);
            }
            !is_flying
        });
        assert!(bot.is_at(&goal) && met.len() >= least && handovers >= least - 1, "{way:?}: {met:?} {handovers}");
    }
}

#[test]
fn however_often_they_are_due_one_never_follows_another_at_once() {
    let eager = ("config/tuning.patch.ron", "(frontier: (encounter_gap: (1000, 1000)))");
    let content = content_of(&[eager, ("scenes/start.patch.ron", "(missions: Replace([]))")]);
    let mut bot = listening(CorePlugin::new(content, "start").unwrap());
    bot.order(Order::FlyTo(Id::new("dunnage")));
    // Units flown since the last one ended.
    let (mut flown, mut gaps) = (None, Vec::new());
    bot.until(15_000, |game| {
        game.world().resource_mut::<Course>().autopilot = true;
        if encounter(game).is_some() {
            gaps.extend(flown.replace(0.0).filter(|units| *units > 0.0));
        } else {
            flown = flown.map(|units| units + game.ship::<Body>().velocity.length());
        }
        gaps.len() == 2
    });
    assert!(gaps.iter().all(|units| *units > 4900.0), "{gaps:?}");
}

#[test]
fn a_stranded_ship_is_towed_in_through_a_save_and_its_pilot_remembers() {
    let mut bot = meet("enc_stranded");
    bot.come_alongside(|bot| bot.pilot("enc_purslane").map(|ship| ship.position));
    bot.tap(Action::Tow);
    let (origin, credits, station) = (*bot.get::<Origin>(), bot.credits(), bot.place("tansy_bower"));
    let mut bot = Bot::new(bot.saved_and_loaded(), 0);
    assert!(bot.travel(&station), "{}", bot.lately());
    assert!(
        bot.credits() >= credits + 800 && encounter(&bot).is_none() && origin != *bot.get::<Origin>(),
        "{}",
        bot.lately()
    );
    assert!(bot.get::<Surroundings>().loads.is_empty() && !bot.get::<Progress>().flags.is_empty());
}

#[test]
fn a_ping_tells_bait_from_a_real_call() {
    let heard = ["enc_mayday", "enc_mayday_bait"].map(|id| {
        let mut bot = meet(id);
        let before = bot.open_stages().join(" ");
        bot.tap(Action::Ping);
        bot.hold(&[], 60);
        (before, bot.open_stages().join(" "))
    });
    assert!(heard[0].0 == heard[1].0 && heard[0].1 != heard[1].1, "{heard:?}");
}

#[test]
fn a_tow_a_storm_and_an_encounter_replay_in_another_process() {
    let (scratch, mut rand) = (Scratch::new(), Rand::chacha(1));
    let mut app = bevy::app::App::new();
    app.add_plugins((
        bevy::MinimalPlugins,
        bevy::transform::TransformPlugin,
        CorePlugin::base_game("the_dark").unwrap(),
    ))
    .add_plugins((farhaul::SimulationPlugins, Recorder::to_file(scratch.0.join("run.ron"))))
    .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1))
    .insert_resource(Career::begin());
    let mut bot = Bot::new(Game::start(app), 1);
    bot.leave();
    [Order::Apply(Effect::Pod(Id::new("glass"), 6)), Order::SetWay(Way::Dark), Order::FlyTo(Id::new("dunnage"))]
        .into_iter()
        .for_each(|order| bot.order(order));
    bot.until(6000, |game| {
        game.world().write_message(Order::FlyTo(Id::new("dunnage")));
        encounter(game).is_some()
    });
    bot.order(Order::Apply(Effect::Storm(Id::new("ion"), farhaul_content::Location::Ahead(0.0))));
    bot.hold(&[Action::Thrust, Action::TurnLeft], 200);
    bot.reload();
    assert!(
        encounter(&bot).is_some()
            && bot.get::<Surroundings>().loads.len() == 1
            && bot.ship::<farhaul_core::Passage>().is_in_storm()
    );
    assert!((bot.ship::<Body>().position - Position::default()).length() > 16_000.0);
    mash(&mut bot, &mut rand, 600);
    Recorder::finish(bot.world()).unwrap();
    let output = farhaul("replay run.ron --verify").current_dir(&scratch.0).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", errors(&output));
}

#[test]
fn a_routine_encounter_stops_the_autopilot_only_the_first_time_and_never_against_the_clock() {
    for (routine, is_timed, handovers) in [(false, true, 3), (true, false, 1), (true, true, 0)] {
        let event =
            format!(r#"(bag: Dark, copies: 20, hands_over: true, routine: {routine}, effects: [Count("met", 1)])"#);
        let mut files = vec![
            ("events/wave.ron".to_owned(), event),
            ("config/tuning.patch.ron".into(), "(frontier: (encounter_gap: (1000, 1000)))".into()),
            ("scenes/start.patch.ron".into(), "(missions: Replace([]))".into()),
            (
                "missions/m.ron".into(),
                r#"(title: "M", stages: [(id: "a", text: "A", deadline: 900, until: Never)])"#.into(),
            ),
        ];
        let others = CONTENT.all::<StoryEvent>().filter(|(_, event)| event.bag.is_some());
        files.extend(others.map(|(id, _)| (format!("events/{id}.patch.ron"), "(copies: 0)".into())));
        let content = content_of(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))));
        let (mut bot, mut stops) = (listening(CorePlugin::new(content, "start").unwrap()), BTreeSet::new());
        bot.put_at(Position::from_units(NOWHERE.into()), 0.0);
        bot.cause(Vec::from_iter(is_timed.then(|| Effect::Start(Id::new("m")))));
        bot.order(Order::FlyTo(Id::new("dunnage")));
        bot.until(15_000, |game| {
            if !std::mem::replace(&mut game.world().resource_mut::<Course>().autopilot, true) {
                stops.insert(game.counter("met"));
            }
            game.counter("met") == 3
        });
        assert_eq!(stops.range(1..).count(), handovers);
    }
}

#[test]
fn the_target_key_picks_the_ship_that_an_encounter_marks_and_the_autopilot_stops_within_a_lines_reach() {
    let mut bot = meet("enc_stranded");
    bot.order(Order::SetCourse(Id::new("tansy_bower")));
    bot.tap(Action::NextTarget);
    bot.tap(Action::Autopilot);
    bot.hold(&[], 30);
    bot.reload();
    assert!(bot.get::<Course>().mover().is_some() && bot.get::<Course>().autopilot, "{:?}", bot.get::<Course>());
    bot.until(3000, |game| !game.get::<Course>().autopilot);
    bot.tap(Action::Tow);
    bot.hold(&[], 3);
    assert!(bot.get::<Surroundings>().loads.len() == 1 && bot.get::<Course>().mover().is_none(), "{}", bot.lately());
}
