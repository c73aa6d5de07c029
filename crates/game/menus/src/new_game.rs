//! Choosing a scene, a seed and a difficulty.

use crate::dialogs::Remark;
use crate::settings::{switch, turned};
use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::{Content, Difficulty, Id, Scene};
use farhaul_core::{Catalog, Objective, Order, Snapshot};
use farhaul_draw::{Frame, Ink, Line, Page, Response, Row, Typing};
use farhaul_math::Rand;
use farhaul_save::Career;
use std::task::Poll;

/// A random seed is below this, so that it is short enough to tell a friend.
const SEED_LIMIT: u32 = 1_000_000;
/// The page's rows.
const BEGIN: usize = 0;
const DIFFICULTY: usize = 1;
const SEED: usize = 2;
const LESSONS: usize = 3;

pub(crate) struct NewGame {
    scene: Id<Scene>,
    seed: u64,
    difficulty: Id<Difficulty>,
    has_lessons: bool,
    typing: Option<Typing>,
}

impl NewGame {
    pub fn of(scene: Id<Scene>, content: &Content) -> Self {
        let seed = u64::from(Rand::chacha_from_clock().next_u32() % SEED_LIMIT);
        Self { scene, seed, difficulty: content.tuning.defaults.difficulty.clone(), has_lessons: true, typing: None }
    }

    fn begin(&self, world: &mut World) -> Next {
        let game = Snapshot::new_game(self.scene.clone(), self.seed, self.difficulty.clone());
        if let Err(cause) = game.restore(world, world.resource::<Catalog>().0.clone()) {
            return Next::open(Remark::new("menu.not_loaded", cause));
        }
        world.insert_resource(Career::begin());
        let skipped = world.resource::<Objective>().iter().filter(|_| !self.has_lessons);
        world.write_message_batch(skipped.map(|goal| Order::Abandon(goal.job)).collect::<Vec<_>>());
        Next::Close
    }
}

impl Screen for NewGame {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        if let Some(typing) = &mut self.typing {
            if let Poll::Ready(typed) = typing.run(&mut world.resource_mut(), content) {
                (self.seed, self.typing) = (typed.and_then(|seed| seed.parse().ok()).unwrap_or(self.seed), None);
            }
            return Next::Stay;
        }
        let mut difficulties: Vec<_> = content.all::<Difficulty>().collect();
        difficulties.sort_by(|a, b| a.1.damage.total_cmp(&b.1.damage));
        let chosen = difficulties.iter().position(|(id, _)| **id == self.difficulty).unwrap_or(0);
        let missions = content.get(&self.scene).into_iter().flat_map(|scene| &scene.missions);
        let can_skip = missions.filter_map(|id| content.get(id)).any(|mission| mission.skip.is_some());
        let rows = [
            Row::new(content.text("menu.begin")),
            Row::new(content.text("menu.difficulty")).value(content.shown(&difficulties[chosen].1.name)),
            Row::new(content.text("menu.seed")).value(self.seed.to_string()),
            Row::new(content.text("menu.lessons")).value(switch(self.has_lessons, content)),
        ];
        let mut rows = Vec::from_iter(rows.into_iter().take(LESSONS + usize::from(can_skip)));
        let scenes = (self.scene == content.tuning.defaults.scene).then_some(rows.len());
        rows.extend(scenes.map(|_| Row::new(content.text("menu.scenes"))));
        let page = Page::new("new game", Frame::Dialog, content.text("menu.new_game"))
            .saying(content.shown(&difficulties[chosen].1.about));
        match show(world, page.with_rows(rows)) {
            Some(Response::Chose(row, _)) if Some(row) == scenes => return Next::open(Scenes),
            Some(Response::Chose(BEGIN, _)) => return self.begin(world),
            Some(ref turn @ (Response::Chose(DIFFICULTY, _) | Response::Adjusted(DIFFICULTY, _))) => {
                self.difficulty = difficulties[turned(chosen, difficulties.len(), turn)].0.clone();
            }
            Some(Response::Chose(SEED, _)) => self.typing = Some(Typing::seed(self.seed)),
            Some(Response::Adjusted(SEED, notch)) => self.seed = self.seed.saturating_add_signed(notch as i64),
            Some(Response::Chose(..) | Response::Adjusted(..)) => self.has_lessons ^= true,
            other => return Next::otherwise(other),
        }
        Next::Stay
    }
}

pub(crate) struct Scenes;

impl Screen for Scenes {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let defaults = &content.tuning.defaults;
        let is_offered = |id: &Id<Scene>| *id != defaults.title_scene || *id == defaults.scene;
        let scenes: Vec<_> = content.all::<Scene>().filter(|(id, _)| is_offered(id)).collect();
        let rows = scenes.iter().map(|(id, scene)| {
            let name = if scene.name.is_empty() { id.to_string() } else { content.shown(&scene.name).into() };
            let name = name.as_str();
            let ship = content.get(&scene.ship).map(|ship| content.shown(&ship.name).into_owned()).unwrap_or_default();
            Row::new(name).button(content.text("menu.play"), true).details([
                Line::Heading(name.into()),
                Line::Text(content.shown(&scene.about).into(), Ink::Text),
                Line::Figure(content.say("journal.hull", &[]), ship, Ink::Text),
                Line::Text(format!("farhaul --scene {id}"), Ink::Quiet),
            ])
        });
        match show(world, Page::new("scenes", Frame::Sheet, content.text("menu.scenes")).with_rows(rows)) {
            Some(Response::Chose(row, _)) => Next::open(NewGame::of(scenes[row].0.clone(), content)),
            other => Next::otherwise(other),
        }
    }
}
