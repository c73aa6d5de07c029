//! The nodes of a board: cards down the left, and room for a drawing beside them.

use super::parts::{Pane, PictureSlot};
use super::widgets::{Builder, column, picture, row, stretchy};
use super::{Ink, Line, Page, Row};
use crate::panel;
use bevy::prelude::*;

/// The opacity of the plate behind a chip's words.
const CHIP: f32 = 0.1;

impl Builder<'_> {
    pub(super) fn board(&self, root: &mut ChildSpawnerCommands) {
        let (page, focused) = (self.page, self.page.rows.get(self.focus.row));
        let left = Node {
            width: percent(41),
            max_width: px(560),
            min_width: px(420),
            height: percent(100),
            padding: px(14).into(),
            ..column(10.0)
        };
        root.spawn(panel(left)).with_children(|left| {
            left.spawn(Node { align_items: AlignItems::Start, ..row(12.0) }).with_children(|heading| {
                page.portrait.iter().for_each(|portrait| _ = heading.spawn(picture(portrait, Page::PORTRAIT_SIZES.1)));
                heading.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(3.0) }).with_children(|words| {
                    words.spawn((
                        Node { justify_content: JustifyContent::SpaceBetween, ..row(12.0) },
                        children![
                            self.bold(&page.title, 22.0, self.palette.text),
                            self.bold(&page.corner, 14.0, self.palette.text)
                        ],
                    ));
                    words.spawn(self.text(&page.subtitle, 13.0, Ink::Text));
                    words.spawn(self.text(&page.intro, 13.0, Ink::Quiet));
                });
            });
            self.list(left, Node { flex_grow: 1.0, flex_basis: px(0), ..column(0.0) });
            if let Some(focused) = focused {
                left.spawn(row(6.0)).with_children(|buttons| self.buttons(buttons, self.focus.row, focused, px(0)));
            }
            self.footer(left);
        });
        let right = Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            height: percent(100),
            margin: UiRect::left(px(14)),
            ..column(10.0)
        };
        root.spawn(right).with_children(|right| {
            right.spawn((PictureSlot, Node { flex_grow: 1.0, ..default() }));
            let Some(focused) = focused else { return };
            // Its height is fixed, so that the drawing stays still as the focus moves.
            let below =
                Node { height: percent(31), flex_shrink: 0.0, padding: px(14).into(), column_gap: px(18), ..default() };
            right.spawn(panel(below)).with_children(|below| {
                let (figures, words): (Vec<_>, Vec<_>) =
                    focused.details.iter().partition(|line| matches!(line, Line::Figure(..)));
                self.pane(
                    below,
                    Some(Pane::Details),
                    Node { flex_grow: 1.0, flex_basis: px(0), ..column(0.0) },
                    |pane| {
                        words.into_iter().for_each(|line| self.line(pane, line));
                    },
                );
                below.spawn(Node { width: percent(38), overflow: Overflow::clip(), ..column(3.0) }).with_children(
                    |pane| {
                        figures.into_iter().for_each(|line| self.line(pane, line));
                    },
                );
            });
        });
    }

    /// The first cell is its name, and the others stand at its right.
    pub(super) fn card(&self, card: &mut ChildSpawnerCommands, entry: &Row, has_focus: bool) {
        entry.icon.iter().for_each(|icon| _ = card.spawn(picture(icon, Row::ICON_SIZES.0)));
        card.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(3.0) }).with_children(|words| {
            words.spawn(Node { align_items: AlignItems::Start, ..row(8.0) }).with_children(|line| {
                for (index, (cell, ink)) in entry.cells.iter().enumerate() {
                    let ink = if has_focus && index == 0 && *ink == Ink::Text { Ink::Player } else { *ink };
                    let node = if index == 0 { stretchy() } else { Node { flex_shrink: 0.0, ..default() } };
                    let node = Node { flex_direction: FlexDirection::Column, ..node };
                    line.spawn((node, children![self.bold(cell, 15.0, ink.color(self.palette))]));
                }
            });
            words.spawn(self.text(&entry.note, 13.0, Ink::Quiet));
            words.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(3), ..row(5.0) }).with_children(|chips| {
                for (chip, color) in entry.chips.iter().map(|(chip, ink)| (chip, ink.color(self.palette))) {
                    let node =
                        Node { padding: UiRect::axes(px(8), px(2)), border_radius: BorderRadius::MAX, ..default() };
                    let words = self.bold(&chip.to_uppercase(), 11.0, color);
                    chips.spawn((node, BackgroundColor(color.with_alpha(CHIP).into()), children![words]));
                }
            });
        });
    }
}
