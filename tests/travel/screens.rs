//! Every screen, laid out in the made-up language.

use super::made_up::{self, TAG, has_english};
use crate::bot::Bot;
use crate::support::Game;
use crate::support::program::Scratch;
use crate::support::screens::{Hands, Keyboard, app_at_title, app_with_views, lay_out};
use bevy::prelude::*;
use bevy::text::ComputedTextBlock;
use farhaul_content::{Content, Id, Start};
use farhaul_core::{CorePlugin, Firm, Options, Order, Progress, Spare};
use farhaul_draw::{Menu, Translated};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Pixels by which rounding, or a nudge to line it up, may put a text's box over an edge.
const SLACK: f32 = 3.5;
/// What is the same in every language: the keys for moving, and a gamepad's parts.
const NOT_WORDS: [&str; 7] = ["WASD", "LS", "RS", "LB", "RB", "LT", "RT"];

/// Looks at the screen, and gathers what is wrong.
struct Proofreader {
    faults: BTreeSet<String>,
    seen: BTreeSet<String>,
    /// The player's own words and paths.
    own_words: Vec<String>,
}

impl Proofreader {
    fn new(scratch: &Scratch) -> Self {
        let mods = scratch.0.join("mods").display().to_string();
        Self { faults: BTreeSet::new(), seen: BTreeSet::new(), own_words: vec![mods] }
    }

    fn read(&mut self, game: &mut Game) {
        game.frames(4);
        let world = game.world();
        let window = Rect::from_corners(Vec2::ZERO, world.resource::<farhaul_draw::Screen>().size);
        let area = |world: &World, node: Entity| {
            let (computed, at) = (world.get::<ComputedNode>(node)?, world.get::<UiGlobalTransform>(node)?);
            Some(Rect::from_center_size(at.translation, at.matrix2 * computed.size()))
        };
        let mut texts = Vec::from_iter(world.query::<&Text2d>().iter(world).map(|text| text.0.clone()));
        for (entity, text, style, block) in
            world.query::<(Entity, &Text, &TextLayout, &ComputedTextBlock)>().iter(world)
        {
            let (Some(own), Some(node)) = (area(world, entity), world.get::<ComputedNode>(entity)) else { continue };
            if text.0.is_empty() || own.is_empty() {
                continue;
            }
            texts.push(text.0.clone());
            // Measuring leaves the lines broken for whatever width was last asked about.
            let (mut layout, wraps) = (block.buffer().clone(), style.linebreak != LineBreak::NoWrap);
            layout.break_all_lines(wraps.then(|| node.size().x + 1.0));
            let mut is_clipped = Vec2::new(layout.width(), layout.height()).cmpgt(node.size() + SLACK).any();
            let is_in_word = |at: usize| {
                let (before, after) = text.0.split_at(at);
                before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
            };
            let is_broken = layout.lines().any(|line| is_in_word(line.text_range().start));
            self.faults.extend(is_broken.then(|| format!("broken in a word: {}", text.0)));
            let (mut scrolls, mut above) = (false, entity);
            loop {
                let parent = world.get::<ChildOf>(above).map(ChildOf::parent);
                let style = parent.and_then(|parent| world.get::<Node>(parent));
                scrolls |= style.is_some_and(|style| style.overflow.y == OverflowAxis::Scroll);
                let room = parent.and_then(|parent| area(world, parent)).unwrap_or(window).inflate(SLACK);
                is_clipped |= own.min.x < room.min.x || own.max.x > room.max.x;
                is_clipped |= !scrolls && (own.min.y < room.min.y || own.max.y > room.max.y);
                let Some(parent) = parent else { break };
                above = parent;
            }
            self.faults.extend(is_clipped.then(|| format!("clipped: {}", text.0)));
        }
        for text in texts.into_iter().filter(|text| !text.starts_with("farhaul --scene ")) {
            let others = NOT_WORDS.iter().copied().chain(self.own_words.iter().map(String::as_str));
            if has_english(&others.fold(text.clone(), |text, word| text.replace(word, ""))) {
                self.faults.insert(format!("English: {text}"));
            }
            self.seen.insert(text);
        }
    }

    /// Every row of every tab of the page that is open.
    #[track_caller]
    fn read_page(&mut self, game: &mut Game) {
        game.frames(4);
        for _ in 0..game.page().expect("no page is open").tabs.len().max(1) {
            for _ in 0..game.page().unwrap().rows.len().max(1) {
                self.read(game);
                Keyboard.down(game);
            }
            if !game.page().unwrap().tabs.is_empty() {
                game.press(KeyCode::Tab);
            }
        }
    }

    #[track_caller]
    fn read_and_close(&mut self, game: &mut Game) {
        self.read_page(game);
        game.press(KeyCode::Escape);
    }

    #[track_caller]
    fn finish(self, least_seen: usize) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
        assert!(self.seen.len() >= least_seen, "only {} texts were seen", self.seen.len());
    }
}

fn installed() -> Scratch {
    let scratch = Scratch::new();
    made_up::files().iter().for_each(|(path, text)| scratch.write(&format!("mods/made_up/{path}"), text));
    scratch
}

fn switched(mut app: App) -> Game {
    lay_out(&mut app);
    let mut game = Game::start(app);
    game.frames(3);
    game.world().resource_mut::<Options>().language = Some(TAG.into());
    game.frames(3);
    game
}

fn playing(scratch: &Scratch, scene: &str, change: impl FnOnce(&mut farhaul_content::Scene)) -> Game {
    let content = Arc::new(Content::load(&[scratch.0.join("mods/made_up")]).unwrap());
    switched(app_with_views(CorePlugin::new(content, scene).unwrap().with_scene(change), 60.0))
}

#[track_caller]
fn choose(game: &mut Game, key: &str, button: usize) {
    let words = game.get::<Translated>().say(key, &[]);
    Keyboard.choose(game, &words, button);
}

#[test]
fn the_menus() {
    let scratch = installed();
    let (game, mut reader) = (&mut switched(app_at_title(&scratch.0)), Proofreader::new(&scratch));
    reader.read_page(game);
    for key in ["menu.settings", "menu.load", "menu.mods"] {
        choose(game, key, 0);
        reader.read_and_close(game);
    }
    choose(game, "menu.mods", 0);
    Keyboard.choose(game, "Ǫþš", 4);
    reader.read_and_close(game);
    game.press(KeyCode::Escape);
    choose(game, "menu.new_game", 0);
    reader.read_page(game);
    choose(game, "menu.seed", 0);
    reader.read_and_close(game);
    choose(game, "menu.scenes", 0);
    reader.read_and_close(game);
    choose(game, "menu.begin", 0);
    game.frames(200);
    reader.read(game);
    game.press(KeyCode::F5);
    game.press(KeyCode::Escape);
    reader.read_page(game);
    for key in ["menu.save", "menu.load"] {
        choose(game, key, 0);
        reader.read_and_close(game);
    }
    choose(game, "menu.load", 0);
    choose(game, "menu.quick_save", 1);
    reader.read_page(game);
    reader.finish(200);
}

#[test]
fn a_radio_line_keeps_between_the_title_and_the_card_in_a_small_window() {
    let scratch = installed();
    let (game, mut reader) = (&mut playing(&scratch, "start", |_| {}), Proofreader::new(&scratch));
    let world = game.world();
    world.query::<&mut Window>().single_mut(world).unwrap().resolution.set(960.0, 540.0);
    game.frames(60);
    reader.read(game);
    assert!(reader.seen.iter().any(|text| text.len() > 100), "no line was heard: {:#?}", reader.seen);
    reader.finish(10);
}

#[test]
fn a_station_its_shops_the_journal_and_the_map() {
    let scratch = installed();
    let game = &mut playing(&scratch, "start", |it| {
        (it.start, it.credits) = (Start::Station { id: Id::new("harbor_ring") }, 123_456)
    });
    let mut reader = Proofreader::new(&scratch);
    game.world().resource_mut::<Progress>().done.push(Id::new("many_hands"));
    let mut firm = game.world().resource_mut::<Firm>();
    firm.ships.push(Spare::new(Id::new("courier"), 0));
    firm.note_purchase(&Id::new("fuel"), &Id::new("harbor_ring"));
    firm.note_sale(&Id::new("fuel"), &Id::new("mossfall"));
    game.apply(r#"Give("tea", 2)"#);
    for _ in 0..6 {
        game.frames(60);
        reader.read(game);
    }
    for effect in ["Open(Market)", "Open(Outfitter)", "Open(Contracts)", r#"Call("odile", "runner")"#] {
        game.apply(effect);
        reader.read_and_close(game);
    }
    game.apply("Open(Contracts)");
    game.frames(4);
    Keyboard.confirm(game);
    reader.read(game);
    if game.page().is_some() {
        game.press(KeyCode::Escape);
    }
    game.press(KeyCode::KeyJ);
    reader.read_page(game);
    let company = game.get::<Translated>().say("journal.company", &[]);
    assert!((0..9).any(|_| (game.press(KeyCode::Tab), game.page().is_some_and(|it| it.tabs[it.tab] == company)).1));
    Keyboard.confirm(game);
    reader.read_and_close(game);
    while game.get::<Menu>().on_screen().is_some() {
        game.press(KeyCode::Escape);
    }
    game.press(KeyCode::KeyM);
    reader.read(game);
    reader.finish(450);
}

#[test]
fn space_a_fight_and_a_cutscene() {
    let scratch = installed();
    let mut reader = Proofreader::new(&scratch);
    for scene in ["start", "curfew", "the_dark"] {
        let game = &mut playing(&scratch, scene, |_| {});
        if scene == "start" {
            game.order(Order::FlyTo(Id::new("harbor_ring")));
        }
        for _ in 0..25 {
            game.frames(40);
            reader.read(game);
        }
        game.apply(r#"Chart("ninth_vigil")"#);
        game.order(Order::SetCourse(Id::new("ninth_vigil")));
        game.press(KeyCode::KeyM);
        reader.read(game);
    }
    let game = &mut playing(&scratch, "open_space", |_| {});
    game.apply(r#"Play("no_storm")"#);
    for _ in 0..20 {
        game.frames(60);
        reader.read(game);
    }
    reader.finish(100);
}

#[test]
fn a_landing_a_delivery_building_and_a_village() {
    let scratch = installed();
    let mut reader = Proofreader::new(&scratch);
    let game = &mut playing(&scratch, "first_haul", |scene| {
        scene.start = Start::Space { at: (0.0, -900.0).into(), heading: 0.0, velocity: Vec2::ZERO };
        scene.cargo = std::mem::take(&mut scene.loaded);
    });
    game.order(Order::FlyTo(Id::new("mossfall")));
    for _ in ["the pad", "the load"] {
        game.until(1200, |game| game.page().is_some());
        game.frames(30);
        reader.read_page(game);
        Keyboard.confirm(game);
    }
    game.frames(120);
    reader.read(game);

    let mut bot = Bot::new(playing(&scratch, "first_haul", |_| {}), 1);
    let goal = bot.get::<farhaul_core::Objective>()[0].clone();
    assert!(bot.finish_stage(&goal));
    reader.read(&mut bot);

    let mut bot = Bot::new(playing(&scratch, "builder", |_| {}), 1);
    bot.frames(120);
    bot.press(KeyCode::KeyB);
    reader.read_and_close(&mut bot);
    bot.apply(r#"Grow("mossfall", "hamlet")"#);
    assert!(bot.call_at("camp"));
    reader.read_and_close(&mut bot);
    bot.press(KeyCode::KeyJ);
    reader.read_page(&mut bot);
    reader.finish(200);
}
