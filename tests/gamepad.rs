//! The game by gamepad alone.

use crate::support::Game;
use crate::support::program::Scratch;
use crate::support::screens::{Hands, at_title};
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::prelude::*;
use farhaul_content::{Action, Id, Purpose};
use farhaul_core::{Avatar, Device, Hold, Intent, Keymap, Mark, Mode};
use farhaul_save::{DataFolder, SaveFile, Slot};
use farhaul_station::{Interior, Resident, Walker};

struct Pad(Entity);

impl Pad {
    fn plug_into(game: &mut Game) -> Self {
        let pad = game.world().spawn_empty().id();
        let connection = GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        game.world().write_message(GamepadConnectionEvent::new(pad, connection));
        game.frames(2);
        Self(pad)
    }

    fn press(&self, game: &mut Game, button: GamepadButton) {
        for value in [1.0, 0.0] {
            game.world()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.0, button, value)));
            game.frames(3);
        }
    }

    fn lean(&self, game: &mut Game, stick: Vec2) {
        for (axis, value) in [(GamepadAxis::LeftStickX, stick.x), (GamepadAxis::LeftStickY, stick.y)] {
            game.world().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.0, axis, value)));
        }
        game.frames(1);
    }

    fn walk_to_keeper(&self, game: &mut Game, service: Purpose) {
        let people = game.all::<(&Resident, &Walker), ()>();
        let goal =
            people.iter().find(|(resident, _)| resident.marks().contains(&Mark::Keeper(service))).unwrap().1.position;
        let at = |game: &mut Game| game.all::<&Walker, With<Avatar>>()[0].position;
        let from = at(game);
        let mut way = game.get::<Interior>().map().route(&mut default(), from, goal).unwrap().into_iter().peekable();
        for _ in 0..2000 {
            let here = at(game);
            way.next_if(|next| next.distance(here) < 4.0);
            let Some(next) = way.peek().filter(|_| here.distance(goal) > 45.0) else { break };
            self.lean(game, (*next - here).normalize());
        }
        self.lean(game, Vec2::ZERO);
    }
}

impl Hands for Pad {
    fn down(&self, game: &mut Game) {
        self.press(game, GamepadButton::DPadDown);
    }

    fn right(&self, game: &mut Game) {
        self.press(game, GamepadButton::DPadRight);
    }

    fn confirm(&self, game: &mut Game) {
        self.press(game, GamepadButton::South);
    }
}

#[test]
fn from_the_title_through_docking_trading_and_saving() {
    let scratch = Scratch::new();
    let game = &mut at_title(&scratch.0);
    let pad = Pad::plug_into(game);
    pad.choose(game, "New game", 0);
    pad.choose(game, "Begin", 0);
    assert_eq!(game.get::<Keymap>().label(&[Action::Autopilot]), "Y");
    pad.press(game, GamepadButton::North);
    game.until(3000, |game| game.mode() == Mode::Station);
    game.frames(90);
    pad.press(game, GamepadButton::North);
    game.until(700, |game| game.page().is_some());
    while game.page().is_some() {
        pad.confirm(game);
    }
    pad.walk_to_keeper(game, Purpose::Market);
    for _ in 0..3 {
        if game.page_title() != "Market" {
            pad.confirm(game);
        }
    }
    let (page, focus) = game.get::<farhaul_draw::Menu>().on_screen().unwrap();
    assert_eq!(page.rows[focus].cells[0].0, "Fuel cells  ·  1 wanted", "a market opens on what the lesson asks for");
    pad.choose(game, "Fuel cells", 1);
    let fuel = game.get::<Hold>().count(&Id::new("fuel"));
    assert!(fuel > 1 && game.credits() < 350);
    pad.press(game, GamepadButton::East);

    pad.press(game, GamepadButton::Start);
    pad.choose(game, "Save", 0);
    pad.choose(game, "New save", 0);
    pad.choose(game, "Q", 1);
    pad.focus(game, "Done");
    pad.press(game, GamepadButton::DPadLeft);
    pad.confirm(game);
    let save = SaveFile::read(&DataFolder::at(&scratch.0).file_of(&Slot::Named("W".into()))).unwrap();
    assert!(save.game.section("hold").unwrap().contains(&format!("\"fuel\":(crates:{fuel}")) && game.page().is_none());
}

#[test]
fn a_stick_steers_by_as_much_as_it_is_pushed_beyond_its_dead_zone() {
    let game = &mut crate::support::screens::with_views(crate::support::scene("probe_void"), 60.0);
    game.frames(30);
    let pad = Pad::plug_into(game);
    for (push, turn) in [(0.15, 0.0), (0.6, 0.5), (1.0, 1.0), (-1.0, -1.0)] {
        pad.lean(game, Vec2::X * push);
        game.frames(2);
        assert!((game.ship::<Intent>().turn - turn).abs() < 0.04, "{push} gave {}", game.ship::<Intent>().turn);
    }
    game.world().write_message(GamepadConnectionEvent::new(pad.0, GamepadConnection::Disconnected));
    game.frames(3);
    assert_eq!((game.ship::<Intent>().turn, game.get::<Keymap>().device), (0.0, Device::Keyboard));
}
