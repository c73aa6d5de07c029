//! The pages for building, for a village and for the company, by keyboard.

use crate::bot::Bot;
use crate::support::screens::{Hands, Keyboard, with_views};
use crate::support::{docked_at_home, scene};
use bevy::prelude::*;
use farhaul_content::Id;
use farhaul_core::{Firm, Progress, Spare};

#[test]
fn a_plan_is_chosen_placed_and_taken_down_by_keys() {
    let mut game = with_views(scene("builder"), 60.0);
    game.frames(120);
    game.be_driven(farhaul_core::Order::DriveTo("greenhouse".into()));
    game.order(farhaul_core::Order::Leave);
    game.frames(4);
    game.press(KeyCode::KeyB);
    assert_eq!(game.page_title(), "Build");
    Keyboard.choose(&mut game, "Lamp", 0);
    game.key(KeyCode::KeyS, bevy::input::ButtonState::Pressed);
    game.key(KeyCode::KeyA, bevy::input::ButtonState::Pressed);
    assert!(
        (0..900).any(|_| (game.frames(1), game.offer().is_some_and(|it| it.0.starts_with("Place") && it.1)).1),
        "{:?}",
        game.offer()
    );
    [KeyCode::KeyS, KeyCode::KeyA].into_iter().for_each(|key| game.key(key, bevy::input::ButtonState::Released));
    game.press(KeyCode::KeyE);
    assert_eq!(game.structures().len(), 1, "{:?}", game.offer());

    game.press(KeyCode::KeyB);
    game.press(KeyCode::Tab);
    Keyboard.choose(&mut game, "Lamp (plan)", 0);
    Keyboard.choose(&mut game, "Cancel", 1);
    game.frames(4);
    assert_eq!((game.structures().len(), game.credits()), (0, 20_000));
}

#[test]
fn a_village_says_what_it_wants_and_why() {
    let mut bot = Bot::new(with_views(scene("builder"), 60.0), 1);
    bot.apply(r#"Grow("mossfall", "hamlet")"#);
    assert!(bot.call_at("camp"));
    bot.frames(4);
    let page = bot.page().unwrap();
    let choices = page.rows.iter().filter(|row| row.cells[0].0.starts_with("Next"));
    assert_eq!(choices.count(), 3);
    let why = &crate::support::CONTENT.get(&Id::<farhaul_content::Growth>::new("sawmill")).unwrap().why;
    Keyboard.choose(&mut bot, "Next: Sawmill", 0);
    bot.frames(4);
    assert!(bot.shown_words().iter().any(|words| words.contains(why)));
    assert_eq!(bot.settlement(&bot.planet(), "camp").unwrap().choice, Some(Id::new("sawmill")));
}

#[test]
fn a_pilot_is_hired_and_given_a_route_on_one_page() {
    let mut game = with_views(docked_at_home(1000), 60.0);
    game.world().resource_mut::<Progress>().done.push(Id::new("many_hands"));
    let mut firm = game.world().resource_mut::<Firm>();
    firm.ships.push(Spare::new(Id::new("courier"), 0));
    firm.note_purchase(&Id::new("fuel"), &Id::new("harbor_ring"));
    firm.note_sale(&Id::new("fuel"), &Id::new("mossfall"));
    game.frames(120);
    game.press(KeyCode::KeyJ);
    assert!((0..9).any(|_| (game.press(KeyCode::Tab), game.page().is_some_and(|it| it.tabs[it.tab] == "Company")).1));
    Keyboard.choose(&mut game, "Tibb", 0);
    game.frames(6);
    Keyboard.choose(&mut game, "Fuel cells", 0);
    game.frames(6);
    let hand = &game.get::<Firm>().hands[0];
    assert!(hand.ship.is_some() && hand.route.is_some() && game.credits() == 500);
}
