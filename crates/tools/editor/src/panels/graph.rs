//! The cards of a mission's or a dialogue's graph.

use super::widget::{PLAIN, SMALL, Tint, Widget, column, heading, plate, row, text};
use super::{Context, LEFT, MARGIN, RIGHT, TOP};
use crate::boards::{CARD_WIDTH, Card, LINE_HEIGHT};
use crate::command::Command;
use crate::desk::Desk;
use bevy::prelude::*;
use farhaul_core::Progress;
use farhaul_draw::Screen;

/// Pixels from the top left of the room between the panels to the graph's own.
const INSET: Vec2 = Vec2::new(64.0, 16.0);
/// Cards that are further off than this are not built.
const REACH: f32 = 3000.0;

fn placed(point: Vec2, desk: &Desk) -> Vec2 {
    point + INSET - desk.eye.target.truncate().as_vec2()
}

/// Where a point of the graph is painted.
pub(crate) fn pixel_of(point: Vec2, desk: &Desk, screen: &Screen) -> Vec2 {
    ((placed(point, desk) + Vec2::new(LEFT + MARGIN, TOP)) * screen.ui_scale() - screen.size / 2.0)
        * Vec2::new(1.0, -1.0)
}

pub(super) fn cards(context: Context, progress: &Progress) -> Widget {
    let Context { editor, desk, .. } = context;
    let open = editor.subject.id_as().and_then(|mission| progress.open_stages.get(&mission));
    let card = |card: &Card| {
        let is_own = card.opens.is_none();
        let is_faulty = is_own && editor.faults_here().any(|(path, _)| path.starts_with(&card.path));
        let note = match () {
            _ if is_faulty => Some(("editor.problem", Tint::Danger)),
            _ if card.is_stray => Some(("editor.stray", Tint::Danger)),
            _ => open.filter(|open| is_own && open.contains(&card.title)).map(|_| ("editor.now", Tint::Gain)),
        };
        let line = |words: Widget| {
            row([words]).with(|it| {
                (it.height, it.overflow, it.flex_wrap) = (px(LINE_HEIGHT), Overflow::clip(), FlexWrap::NoWrap)
            })
        };
        let title = note.map_or(card.title.clone(), |(key, _)| format!("{} · {}", card.title, context.say(key)));
        let title = line(heading(title, PLAIN, note.map_or(if is_own { Tint::Text } else { Tint::Info }, |it| it.1)));
        let lines = card.lines.iter().map(|(words, path)| match *path == card.path {
            true => line(text(words, SMALL, Tint::Text)),
            false => {
                let tint = if editor.chosen.starts_with(path) { Tint::Chosen } else { Tint::Info };
                line(text(words, SMALL, tint)).acts(Command::Choose(path.clone()))
            }
        });
        let at = placed(card.at, desk);
        let shown = plate([title].into_iter().chain(lines))
            .at(UiRect::new(px(at.x), Val::Auto, px(at.y), Val::Auto))
            .with(|it| {
                (it.flex_direction, it.align_items, it.justify_content) =
                    (FlexDirection::Column, AlignItems::Stretch, JustifyContent::Center);
                (it.width, it.height, it.row_gap) = (px(CARD_WIDTH), px(card.height()), px(0));
            });
        let act = card.opens.clone().map_or(Command::Choose(card.path.clone()), Command::Open);
        shown.acts(act).lit(is_own && editor.chosen.starts_with(&card.path))
    };
    let near = editor.board.graph.cards.iter().filter(|card| placed(card.at, desk).abs().max_element() < REACH);
    let room = UiRect::new(px(LEFT + MARGIN), px(RIGHT + MARGIN), px(TOP), px(0));
    column(near.map(card)).at(room).with(|it| it.overflow = Overflow::clip())
}
