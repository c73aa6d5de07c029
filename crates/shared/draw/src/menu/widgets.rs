//! The nodes that each part of a page is made of.

use super::parts::{Focus, Focused, Pane, PictureSlot, SHEET, Target, Thumb};
use super::{Column, Frame, Ink, Line, Page, Row};
use crate::panel::Opaque;
use crate::{Fonts, Hint, Palette, Weight, panel};
use bevy::prelude::*;
use farhaul_content::{Action, Content};
use farhaul_core::{Device, Keymap};
use unicode_width::UnicodeWidthStr;

/// The opacity of the band behind the row that has the focus, and behind any other on a board.
const HIGHLIGHT: f32 = 0.09;
const CARD: f32 = 0.025;

pub(super) struct Builder<'a> {
    pub page: &'a Page,
    pub focus: Focus,
    pub scrolled: f32,
    pub fonts: &'a Fonts,
    pub palette: &'a Palette,
    pub keymap: &'a Keymap,
    pub content: &'a Content,
    /// Pixels, for each column.
    pub widest_words: Vec<f32>,
}

/// About how many pixels each column needs so that none of its words is broken, which a translation's might be.
pub(super) fn widest_words(page: &Page, content: &Content) -> Vec<f32> {
    /// Pixels of a capital in a heading, and of a letter in a cell.
    const LETTER: f32 = 8.6;
    let widest = |text: &str| {
        let told = if page.is_verbatim { text.into() } else { content.retold(text) };
        told.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).map(str::width).max().unwrap_or(0)
    };
    let of_column = |(index, Column(heading, width)): (usize, &Column)| {
        let cells = page.rows.iter().filter_map(|row| row.cells.get(index)).map(|(words, _)| words);
        cells.chain([heading]).filter(|_| width.is_some()).map(|text| widest(text)).max().unwrap_or(0) as f32 * LETTER
    };
    page.columns.iter().enumerate().map(of_column).collect()
}

pub(super) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), min_height: px(0), min_width: px(0), ..default() }
}

pub(super) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), flex_shrink: 0.0, ..default() }
}

pub(super) fn stretchy() -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() }
}

pub(super) fn picture(image: &Handle<Image>, size: f32) -> impl Bundle + use<> {
    let node = Node {
        width: px(size),
        height: px(size),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(size / 14.0)),
        ..default()
    };
    (ImageNode::new(image.clone()), node)
}

impl Builder<'_> {
    pub fn text(&self, words: &str, size: f32, ink: Ink) -> impl Bundle + use<> {
        let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
        (self.fonts.verbatim(&self.told(words), size, Weight::Plain, ink.color(self.palette)), wrapping)
    }

    pub fn bold(&self, words: &str, size: f32, color: LinearRgba) -> impl Bundle + use<> {
        self.fonts.verbatim(&self.told(words), size, Weight::Bold, color)
    }

    pub fn told(&self, words: &str) -> String {
        if self.page.is_verbatim || self.page.takes_typing { words.into() } else { self.content.retold(words) }
    }

    pub fn frame(&self, root: &mut ChildSpawnerCommands) {
        let page = self.page;
        let node = Node { width: percent(100), max_height: percent(100), padding: px(18).into(), ..column(9.0) };
        if let Some(portrait) = page.portrait.as_ref().filter(|_| page.frame == Frame::Speech) {
            // In a narrow window the words need the room more.
            let beside = Node { max_width: percent(24), margin: UiRect::right(px(6)), flex_shrink: 0.0, ..default() };
            root.spawn((beside, Opaque)).with_children(|beside| {
                let mut picture = beside.spawn(picture(portrait, Page::PORTRAIT_SIZES.0));
                picture.entry::<Node>().and_modify(|mut node| {
                    (node.max_width, node.height, node.aspect_ratio) = (percent(100), auto(), Some(1.0))
                });
            });
        }
        let mut frame = match page.frame {
            Frame::Board => return self.board(root),
            Frame::Dialog => root.spawn(panel(Node { max_width: px(520), ..node })),
            Frame::Speech => root.spawn(panel(Node { max_width: px(640), ..node })),
            Frame::Title => root.spawn(Node { max_width: px(380), margin: UiRect::left(px(40)), ..node }),
            _ => root.spawn(Node { max_width: px(SHEET.x), height: percent(100), max_height: px(SHEET.y), ..node }),
        };
        frame.with_children(|frame| {
            // A caption has no speaker.
            if page.frame != Frame::Speech || !page.title.is_empty() {
                self.heading(frame);
            }
            if !page.tabs.is_empty() {
                self.tabs(frame);
            }
            if !page.intro.is_empty() {
                let (size, ink) = if page.frame == Frame::Title { (15.0, Ink::Quiet) } else { (16.0, Ink::Text) };
                self.pane(
                    frame,
                    if page.frame == Frame::Sheet { None } else { Some(Pane::Details) },
                    column(0.0),
                    |pane| {
                        pane.spawn((
                            self.text(&page.intro, size, ink),
                            Node { margin: UiRect::vertical(px(4)), ..default() },
                        ));
                    },
                );
            }
            if page.frame == Frame::Sheet {
                self.sheet(frame);
            } else {
                self.list(frame, Node { flex_shrink: 0.05, ..column(0.0) });
            }
            if !page.is_deaf {
                self.footer(frame);
            }
        });
    }

    fn heading(&self, frame: &mut ChildSpawnerCommands) {
        let (page, palette) = (self.page, self.palette);
        let (size, color) = match page.frame {
            Frame::Title => (58.0, palette.player),
            Frame::Speech => (16.0, palette.info),
            _ => (22.0, palette.text),
        };
        frame.spawn(row(12.0)).with_children(|heading| {
            if let Some(portrait) = page.portrait.as_ref().filter(|_| page.frame != Frame::Speech) {
                heading.spawn(picture(portrait, Page::PORTRAIT_SIZES.1));
            }
            heading.spawn(self.bold(&page.title, size, color));
            heading.spawn((self.text(&page.subtitle, 14.0, Ink::Quiet), stretchy()));
            heading.spawn(self.bold(&page.corner, 15.0, palette.text));
        });
    }

    fn tabs(&self, frame: &mut ChildSpawnerCommands) {
        frame.spawn(Node { flex_wrap: FlexWrap::Wrap, ..row(4.0) }).with_children(|tabs| {
            for (index, name) in self.page.tabs.iter().enumerate() {
                let color = if index == self.page.tab { self.palette.player } else { Ink::Quiet.color(self.palette) };
                let node = Node { padding: UiRect::axes(px(12), px(6)), border: UiRect::bottom(px(2)), ..default() };
                let underline = BorderColor::all(color.with_alpha(if index == self.page.tab { 1.0 } else { 0.1 }));
                tabs.spawn((Target::Tab(index), node, underline, children![self.bold(name, 15.0, color)]));
            }
        });
    }

    /// A column that scrolls, with its thumb.
    pub fn pane(
        &self,
        parent: &mut ChildSpawnerCommands,
        pane: Option<Pane>,
        outer: Node,
        fill: impl FnOnce(&mut ChildSpawnerCommands),
    ) {
        let Some(pane) = pane else {
            parent.spawn(Node { flex_shrink: 0.0, ..outer }).with_children(fill);
            return;
        };
        parent.spawn(outer).with_children(|outer| {
            let gap = if pane == Pane::List && self.page.frame != Frame::Board { 1.0 } else { 6.0 };
            let node = Node { overflow: Overflow::scroll_y(), padding: UiRect::right(px(8)), ..column(gap) };
            let scrolled = ScrollPosition(Vec2::Y * if pane == Pane::List { self.scrolled } else { 0.0 });
            outer.spawn((pane, node, scrolled)).with_children(fill);
            let thumb = Node {
                position_type: PositionType::Absolute,
                right: px(0),
                width: px(4),
                border_radius: BorderRadius::MAX,
                ..default()
            };
            outer.spawn((Thumb(pane), thumb, BackgroundColor(self.palette.quiet.with_alpha(0.5).into())));
        });
    }

    fn sheet(&self, frame: &mut ChildSpawnerCommands) {
        frame
            .spawn(Node { flex_grow: 1.0, flex_basis: px(0), min_height: px(0), column_gap: px(16), ..default() })
            .with_children(|body| {
                body.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(2.0) }).with_children(|left| {
                    if self.page.columns.iter().any(|column| !column.0.is_empty()) {
                        let node = Node { padding: UiRect::new(px(13), px(18), px(2), px(2)), ..row(8.0) };
                        let names = self.page.columns.iter().map(|column| (column.0.to_uppercase(), Ink::Quiet));
                        left.spawn(node).with_children(|header| self.cells(header, names, 12.0));
                    }
                    self.list(left, column(0.0));
                });
                let Some(focused) = self.page.rows.get(self.focus.row) else { return };
                let node = Node {
                    width: percent(33),
                    padding: UiRect::left(px(16)),
                    border: UiRect::left(px(1)),
                    ..column(10.0)
                };
                body.spawn((node, BorderColor::all(self.palette.quiet.with_alpha(0.1)))).with_children(|right| {
                    self.pane(right, Some(Pane::Details), Node { flex_grow: 1.0, ..column(0.0) }, |pane| {
                        focused.details.iter().for_each(|line| self.line(pane, line));
                    });
                    let node = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..row(6.0) };
                    right
                        .spawn(node)
                        .with_children(|buttons| self.buttons(buttons, self.focus.row, focused, percent(45)));
                });
            });
    }

    pub fn list(&self, parent: &mut ChildSpawnerCommands, outer: Node) {
        let (page, palette) = (self.page, self.palette);
        let (size, height) = if page.frame == Frame::Title { (20.0, 7) } else { (15.0, 6) };
        let card = if page.frame == Frame::Board { CARD } else { 0.0 };
        self.pane(parent, Some(Pane::List), outer, |list| {
            for (index, entry) in page.rows.iter().enumerate() {
                let has_buttons_inside =
                    !matches!(page.frame, Frame::Sheet | Frame::Board) && !entry.buttons.is_empty();
                let lit = f32::from(index == self.focus.row && !has_buttons_inside);
                let height = if entry.icon.is_some() && page.frame != Frame::Board { 1 } else { height };
                let padding =
                    if has_buttons_inside { UiRect::vertical(px(2)) } else { UiRect::axes(px(10), px(height)) };
                let node =
                    Node { padding, border: UiRect::left(px(3)), border_radius: BorderRadius::all(px(4)), ..row(8.0) };
                let look = (
                    BackgroundColor(palette.quiet.with_alpha((HIGHLIGHT * lit).max(card)).into()),
                    BorderColor::all(palette.player.with_alpha(lit)),
                );
                let mut node = list.spawn((Target::Row(index), node, look));
                node.insert_if(Focused, || index == self.focus.row).with_children(|line| {
                    if page.frame == Frame::Board {
                        return self.card(line, entry, lit > 0.0);
                    }
                    entry.icon.iter().for_each(|icon| _ = line.spawn(picture(icon, Row::ICON_SIZES.1)));
                    let mut cells = entry.cells.clone();
                    if let Some((_, ink @ Ink::Text)) = cells.first_mut().filter(|_| lit > 0.0) {
                        *ink = Ink::Player;
                    }
                    self.cells(line, cells.into_iter(), size);
                    if let Some(value) = &entry.value {
                        self.value(line, index, value);
                    }
                    if has_buttons_inside {
                        self.buttons(line, index, entry, px(0));
                    }
                });
            }
        });
    }

    fn cells(&self, line: &mut ChildSpawnerCommands, cells: impl Iterator<Item = (String, Ink)>, size: f32) {
        for (index, (words, ink)) in cells.enumerate() {
            let (node, justify) = match self.page.columns.get(index) {
                Some(&Column(_, Some(width))) => (
                    Node { width: px(width.max(self.widest_words[index])), flex_shrink: 0.0, ..default() },
                    Justify::Right,
                ),
                _ => (stretchy(), Justify::Left),
            };
            // Bevy gives text with a width of its own the height of its narrowest form, so the width goes on a box.
            let node = Node { flex_direction: FlexDirection::Column, ..node };
            line.spawn(node).with_children(|cell| {
                cell.spawn(self.text(&words, size, ink)).insert(TextLayout::new(justify, LineBreak::WordOrCharacter));
            });
        }
    }

    fn value(&self, line: &mut ChildSpawnerCommands, index: usize, value: &str) {
        let color = if index == self.focus.row { self.palette.player } else { self.palette.quiet };
        let arrow = |sign, notch| {
            let node = Node { padding: UiRect::horizontal(px(9)), ..default() };
            (Target::Arrow(index, notch), node, children![self.bold(sign, 15.0, color)])
        };
        line.spawn(arrow("←", -1));
        let node = Node { width: px(150), justify_content: JustifyContent::Center, ..default() };
        line.spawn((node, children![self.text(value, 15.0, Ink::Text)]));
        line.spawn(arrow("→", 1));
    }

    pub fn buttons(&self, parent: &mut ChildSpawnerCommands, index: usize, entry: &Row, flex_basis: Val) {
        for (button, (words, is_enabled)) in entry.buttons.iter().enumerate() {
            let (palette, is_focused) = (self.palette, self.focus == Focus { row: index, button });
            let (fill, ink) = match (is_focused, is_enabled) {
                (true, true) => (palette.player, palette.panel),
                (_, true) => (palette.quiet.with_alpha(0.1), palette.text),
                (_, false) => (LinearRgba::NONE, palette.quiet.with_alpha(0.6)),
            };
            let node = Node {
                flex_grow: 1.0,
                flex_basis,
                padding: UiRect::axes(px(6), px(7)),
                justify_content: JustifyContent::Center,
                // Under a pixel, as it would be in a small window, parts of it vanish.
                border: px(1.5).into(),
                border_radius: BorderRadius::all(px(6)),
                ..default()
            };
            let border = BorderColor::all(if is_focused { palette.player } else { palette.quiet.with_alpha(0.1) });
            let words = (self.bold(words, 14.0, ink), TextLayout::justify(Justify::Center));
            parent.spawn((Target::Button(index, button), node, BackgroundColor(fill.into()), border, children![words]));
        }
    }

    pub fn line(&self, pane: &mut ChildSpawnerCommands, line: &Line) {
        let solid = Node { flex_shrink: 0.0, ..default() };
        match line {
            Line::Heading(words) => pane.spawn((self.bold(words, 18.0, self.palette.text), solid)),
            Line::Text(words, ink) => pane.spawn((self.text(words, 14.0, *ink), solid)),
            Line::Figure(name, figure, ink) => pane.spawn((
                Node { justify_content: JustifyContent::SpaceBetween, ..row(10.0) },
                children![self.text(name, 14.0, Ink::Quiet), self.text(figure, 14.0, *ink)],
            )),
            Line::Image(image) => pane.spawn((
                Node { justify_content: JustifyContent::Center, ..solid },
                children![picture(image, Line::IMAGE_SIZE)],
            )),
            Line::Cover(image, shape) => {
                let size = Node {
                    width: percent(100),
                    max_width: px(Line::IMAGE_SIZE * shape),
                    aspect_ratio: Some(*shape),
                    ..solid
                };
                pane.spawn((ImageNode::new(image.clone()), Node { border_radius: BorderRadius::all(px(8)), ..size }))
            }
            Line::Picture => pane.spawn((PictureSlot, Node { height: px(76), ..solid })),
        };
    }

    pub fn footer(&self, frame: &mut ChildSpawnerCommands) {
        use Action::{Back, Confirm, MenuDown, MenuLeft, MenuRight, MenuUp, NextTab};
        let (page, focused) = (self.page, self.page.rows.get(self.focus.row));
        let hint = |actions: &[Action], key| {
            Hint::bound(self.content, actions, key).bundle(self.keymap, self.fonts, self.palette)
        };
        let goes_sideways = focused.is_some_and(|row| row.value.is_some() || row.buttons.len() > 1);
        let moves: &[Action] =
            if goes_sideways { &[MenuUp, MenuLeft, MenuDown, MenuRight] } else { &[MenuUp, MenuDown] };
        let has_keys = !page.takes_typing || self.keymap.device != Device::Keyboard;
        let hints = [
            hint(moves, "key.move").filter(|_| has_keys && (goes_sideways || page.rows.len() > 1)),
            hint(&[Confirm], "key.choose").filter(|_| has_keys && focused.is_some()),
            hint(&[NextTab], "key.tab").filter(|_| !page.tabs.is_empty()),
        ];
        let node = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(6), margin: UiRect::top(px(4)), ..row(16.0) };
        frame.spawn(node).with_children(|footer| {
            hints.into_iter().flatten().for_each(|hint| _ = footer.spawn(hint));
            if let Some(back) = hint(&[Back], page.way_out.unwrap_or("key.back")).filter(|_| page.frame != Frame::Title)
            {
                footer.spawn((Target::Back, back));
            }
        });
    }
}
