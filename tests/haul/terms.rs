//! Promises, rank and races.

use crate::bot::Bot;
use crate::support::modded::content_of;
use crate::support::{Game, scene};
use farhaul_content::{Content, Purpose};
use farhaul_core::{BoardTerms, CorePlugin, Mark, Objective, Order, Posting, Progress, Terms, Wares};
use farhaul_planet::Landed;
use std::sync::{Arc, LazyLock};

/// A bot at the home board with so many clean deliveries, and what the board has.
fn at_the_board(clean: u32, seed: u64) -> (Bot, Vec<(Posting, Terms)>) {
    static NO_STORY: LazyLock<Arc<Content>> = LazyLock::new(|| {
        content_of(&[(
            "scenes/start.patch.ron",
            r#"(missions: Replace([]), credits: 0, start: Station(id: "harbor_ring"))"#,
        )])
    });
    let mut bot = Bot::new(Game::new(CorePlugin::new(NO_STORY.clone(), "start").unwrap().with_seed(seed)), seed);
    bot.world().resource_mut::<Progress>().clean = clean;
    let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else { panic!("no board") };
    let terms = bot.get::<BoardTerms>().0.clone();
    (bot, postings.into_iter().zip(terms).collect())
}

#[test]
fn a_kept_promise_pays_its_bonus_and_a_broken_one_costs_a_tenth() {
    let is_easy =
        |(posting, terms): &(Posting, Terms)| posting.kind == "Courier" && !posting.is_risky && terms.promise.is_some();
    let (seed, index) =
        (0..20).find_map(|seed| Some((seed, at_the_board(0, seed).1.iter().position(is_easy)?))).unwrap();
    for is_kept in [true, false] {
        let (mut bot, board) = at_the_board(0, seed);
        let (pay, (seconds, bonus)) = (board[index].0.mission.reward, board[index].1.promise.unwrap());
        bot.order(Order::Promise(index));
        bot.hold(&[], if is_kept { 2 } else { u64::from(seconds) * 60 + 2 });
        bot.reload();
        assert_eq!(bot.get::<Objective>().len(), if is_kept { 2 } else { 1 });
        assert!(bot.work());
        let expected = if is_kept { (pay + bonus, 1) } else { (pay - pay / 10, 0) };
        assert_eq!((bot.credits(), bot.get::<Progress>().clean), expected);
    }
}

#[test]
fn rank_opens_harder_work_that_pays_more() {
    let by_rover = |clean| {
        let boards = (0..6).flat_map(|seed| at_the_board(clean, seed).1);
        Vec::from_iter(boards.filter(|(_, terms)| terms.last_mile.is_some()).map(|(posting, _)| posting))
    };
    let (first, last) = (by_rover(0), by_rover(30));
    assert!(first.iter().any(|it| it.refusal.as_ref().is_some_and(|why| why.contains("for a Carrier"))));
    assert!(first.iter().all(|it| it.kind != "Ticklish") && last.iter().any(|it| it.kind == "Ticklish"));
    let mean = |postings: &[Posting]| postings.iter().map(|it| it.mission.reward).sum::<u32>() / postings.len() as u32;
    assert!(mean(&last) > 2 * mean(&first), "{} against {}", mean(&last), mean(&first));
}

#[test]
fn a_race_has_a_countdown_rivals_and_medals_and_survives_a_save() {
    let mut game = Game::listening_to(farhaul::headless(scene("mossfall"), 60.0));
    game.be_driven(Order::DriveTo("race".into()));
    let (start, rovers) = (game.rover().position, |game: &mut Game| game.all::<&farhaul_globe::Vehicle, ()>().len());
    game.hold(&[farhaul_content::Action::Thrust], 120);
    assert!(game.rover().position.distance(start) < 0.1 && rovers(&mut game) == 3);
    game.reload();
    game.order(Order::DriveTo("race".into()));
    game.hold(&[], 400);
    game.reload();
    assert!(rovers(&mut game) == 3 && game.get::<Landed>().next_gate().is_some());
    let mut bot = Bot::new(game, 1);
    bot.use_site(&Mark::Named("race".into()));
    assert!(bot.was_told(" of 3. ") && !bot.was_told("No medal"), "{}", bot.lately());
    assert_eq!((bot.credits(), rovers(&mut bot)), (450, 1));
}
