//! The title screen.

use crate::loading::load;
use crate::mods::Mods;
use crate::new_game::NewGame;
use crate::pause::exit;
use crate::saves::Saves;
use crate::settings::Settings;
use crate::stack::{Next, Screen, Stack, show};
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::{Frame, Page, Response, Row};
use farhaul_save::{Career, DataFolder, Slot};
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct Title {
    newest_save: Option<PathBuf>,
}

impl Screen for Title {
    fn enter(&mut self, world: &World) {
        // Trying a scene must not take the place of the game that is being played.
        let saves = world.resource::<DataFolder>().saves().into_iter();
        self.newest_save = saves.min_by_key(|path| Slot::of_file(path) == Slot::Auto(Career::TRIAL));
    }

    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let choices: [(&str, fn(&Self, &mut World, &Content) -> Next); 6] = [
            ("menu.continue", |title, world, content| {
                title.newest_save.as_ref().map_or(Next::Stay, |path| load(path, world, content))
            }),
            ("menu.new_game", |_, _, content| Next::open(NewGame::of(content.tuning.defaults.scene.clone(), content))),
            ("menu.load", |_, _, _| Next::open(Saves::to_load())),
            ("menu.mods", |_, _, _| Next::open(Mods::default())),
            ("menu.settings", |_, _, _| Next::open(Settings::default())),
            ("menu.quit", |_, world, _| exit(world)),
        ];
        let choices = &choices[usize::from(self.newest_save.is_none())..];
        let page = Page::new("title", Frame::Title, content.text("menu.title")).saying(content.text("menu.tagline"));
        match show(world, page.with_rows(choices.iter().map(|(key, _)| Row::new(content.text(key))))) {
            Some(Response::Chose(row, _)) => choices[row].1(self, world, content),
            _ => Next::Stay,
        }
    }
}

/// With no game and no other menu, there is the title screen.
pub(crate) fn open(mut commands: Commands, stack: Res<Stack>, career: Option<Res<Career>>) {
    if stack.is_empty() && career.is_none() {
        commands.queue(Stack::lead(Next::open(Title::default())));
    }
}
