//! Portraits, pictures, the map's news of markets, and cutscenes.

use crate::support::screens::{Hands, Keyboard, with_views};
use crate::support::{CONTENT, Game, docked_at_home, scene};
use bevy::prelude::*;
use farhaul_content::{Cutscene, Effect, Id, Rgb, Ship};
use farhaul_core::{Clock, MarketReports, Notice, Radio, Tone};
use farhaul_draw::Frame;

impl Game {
    pub fn shown_words(&mut self) -> Vec<String> {
        self.all::<&Text, ()>().into_iter().map(|text| text.0.clone()).collect()
    }
}

#[test]
fn a_line_chooses_the_expression_on_its_speakers_portrait() {
    let mut game = with_views(scene("harbor_ring"), 60.0);
    game.apply(r#"Call("odile", "runner")"#);
    let face = |game: &mut Game| {
        game.frames(4);
        let portrait = game.page().unwrap().portrait.unwrap();
        game.get::<Assets<Image>>().get(&portrait).unwrap().data.clone().unwrap()
    };
    let glad = face(&mut game);
    Keyboard.choose(&mut game, "Any news", 0);
    let changed = glad.iter().zip(face(&mut game)).filter(|(a, b)| *a != b).count();
    assert!((glad.len() / 200..glad.len() / 5).contains(&changed), "{changed} bytes of {} differ", glad.len());
}

#[test]
fn everything_in_a_shop_has_a_picture() {
    for (shop, frame) in [("Market", Frame::Sheet), ("Outfitter", Frame::Sheet), ("Contracts", Frame::Board)] {
        let mut game = with_views(docked_at_home(0), 60.0);
        game.apply(&format!("Open({shop})"));
        game.frames(4);
        let page = game.page().unwrap();
        assert!(page.frame == frame && page.rows.len() > 3);
        for row in page.rows {
            let icon = game.get::<Assets<Image>>().get(&row.icon.unwrap()).unwrap().data.as_ref().unwrap();
            assert!(icon.chunks(4).filter(|pixel| pixel[3] > 0).count() > icon.len() / 40, "{:?} is blank", row.cells);
        }
    }
}

#[test]
fn the_map_knows_what_a_market_makes_needs_and_would_pay() {
    let mut game = with_views(scene("harbor_ring"), 60.0);
    game.apply(r#"Give("tea", 2)"#);
    game.press(KeyCode::KeyM);
    game.frames(4);
    let report = game.get::<MarketReports>()[&Id::new("harbor_ring")].clone();
    let made = Vec::from_iter(report.wares.iter().filter(|it| it.is_made).map(|it| it.commodity.as_str()));
    assert_eq!(made, ["fuel", "medicine", "parts"]);
    assert!(report.offer > 2 * 140, "tea is needed here, and fetches {}", report.offer);
    let words = game.shown_words();
    assert!(["MAKES", "NEEDS", "Tea"].iter().all(|word| words.contains(&(*word).into())), "{words:?}");
}

#[test]
fn a_cutscene_holds_the_game_plays_to_its_end_and_can_be_skipped() {
    for skips in [false, true] {
        let mut game = with_views(scene("open_space"), 20.0);
        game.apply(r#"Play("no_storm")"#);
        game.frames(20);
        let (steps, hash, mut frames) = (game.steps(), game.hash(), 0);
        if skips {
            game.press(KeyCode::Escape);
        }
        while game.get::<Clock>().paused {
            assert!((game.steps(), game.hash()) == (steps, hash.clone()) && frames < 20 * 40);
            game.frames(1);
            frames += 1;
        }
        assert!(if skips { frames < 20 } else { frames > 20 * 15 }, "{frames} frames");
        assert_eq!(game.page(), None);
    }
}

#[test]
fn every_ship_for_sale_and_every_cutscene_is_staged() {
    let sales = || CONTENT.all::<Ship>().filter_map(|(_, ship)| ship.sale.as_ref());
    assert!(sales().all(|sale| sale.cutscene.is_some()));
    for (id, _) in CONTENT.all::<Cutscene>().filter(|(id, _)| id.as_str() != "title") {
        let is_played = CONTENT.effects().any(|effect| *effect == Effect::Play(id.clone()));
        assert!(is_played || sales().any(|sale| sale.cutscene.as_ref() == Some(id)), "{id}");
    }
}

#[test]
fn a_repeated_notice_is_counted_and_the_radio_keeps_up() {
    let mut game = with_views(scene("open_space"), 20.0);
    for line in 0..3 {
        game.world().write_message(Notice(Tone::Gain, "Again".into()));
        game.world().write_message(Notice(Tone::Danger, "Again, look out".into()));
        let text = format!("Line {line}, which takes a good while longer to read than it does to say.");
        game.world().write_message(Radio { name: "Hob".into(), color: Rgb([9; 3]), text });
        game.frames(1);
    }
    game.frames(85);
    let words = game.shown_words();
    assert_eq!(Vec::from_iter(words.iter().filter(|it| it.starts_with("Again"))), ["Again ×3", "Again, look out"]);
    assert_eq!(words.iter().filter(|it| it.starts_with("Line")).count(), 2);
    game.frames(100);
    assert!(game.shown_words().iter().any(|it| it.starts_with("Line 2")));
}

#[test]
fn a_notice_waits_for_a_cutscene_to_end() {
    let mut game = with_views(scene("open_space"), 20.0);
    game.apply(r#"Play("no_storm")"#);
    game.world().write_message(Notice(Tone::Info, "Later".into()));
    game.frames(20 * 10);
    game.press(KeyCode::Escape);
    game.frames(20);
    assert!(game.shown_words().contains(&"Later".into()));
    game.frames(20 * 5);
    assert!(!game.shown_words().contains(&"Later".into()));
}

#[test]
fn the_card_at_the_end_has_the_record_and_waits_for_the_player() {
    let mut game = with_views(scene("open_space"), 20.0);
    game.world().resource_mut::<farhaul_core::Record>().crates = 1234;
    game.apply(r#"Play("the_end")"#);
    game.frames(20 * 60);
    assert_eq!(game.page_title(), "The chain is lit");
    assert!(game.shown_words().contains(&"1,234".into()));
    game.press(KeyCode::Enter);
    game.frames(20);
    assert!(game.page().is_none() && !game.get::<Clock>().paused);
}
