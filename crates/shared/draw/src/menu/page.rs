//! What a page says, with nothing of how it is drawn.

use crate::Palette;
use bevy::prelude::*;
use farhaul_content::Content;

/// The shape of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// Most of the window: a list, with the focused row's details and buttons beside it.
    #[default]
    Sheet,
    /// A small box in the middle. Buttons stand in their rows.
    Dialog,
    /// A box at the bottom, with the game still in view.
    Speech,
    /// Large words down the left side.
    Title,
    /// A list of cards down the left, with their buttons under it. The rest is room for a drawing, over the focused
    /// row's details.
    Board,
}

/// A colour, by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary words.
    Text,
    /// Lesser ones.
    Quiet,
    /// The player's own.
    Player,
    /// Good.
    Gain,
    /// Bad.
    Danger,
    /// Worth knowing.
    Info,
}

impl Ink {
    pub(super) fn color(self, palette: &Palette) -> LinearRgba {
        match self {
            Self::Text => palette.text,
            Self::Quiet => palette.quiet.mix(&palette.text, 0.12),
            Self::Player => palette.player,
            Self::Gain => palette.gain,
            Self::Danger => palette.danger,
            Self::Info => palette.info,
        }
    }
}

/// One screenful.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// Tells it from other pages. The focus is kept by this.
    pub id: String,
    /// Its shape.
    pub frame: Frame,
    /// The heading.
    pub title: String,
    /// Beside the heading.
    pub subtitle: String,
    /// Opposite the heading.
    pub corner: String,
    /// Whom the player is with: beside a speech, and before any other heading.
    pub portrait: Option<Handle<Image>>,
    /// A paragraph above the rows.
    pub intro: String,
    /// The names of its tabs.
    pub tabs: Vec<String>,
    /// Which of those is open.
    pub tab: usize,
    /// The headings of the rows' cells.
    pub columns: Vec<Column>,
    /// What can be focused.
    pub rows: Vec<Row>,
    /// The row, and its button, that have the focus when the page opens.
    pub opens_on: (usize, usize),
    /// Whether letters are typed, rather than being keys for the menu.
    pub takes_typing: bool,
    /// Whether it ignores every key, as while one is being rebound.
    pub is_deaf: bool,
    /// The key in text/ for what going back does, if that is not simply to go back.
    pub way_out: Option<&'static str>,
    /// Whether its words are shown as they stand. Otherwise any that are the game's own are translated.
    pub is_verbatim: bool,
}

impl Page {
    /// Pixels along a side of the portrait: in a speech, and on any other page.
    pub const PORTRAIT_SIZES: (f32, f32) = (156.0, 64.0);

    /// A page with only a heading.
    pub fn new(id: impl Into<String>, frame: Frame, title: impl Into<String>) -> Self {
        Self { id: id.into(), frame, title: title.into(), ..default() }
    }

    /// A question for [`Menu::ask`](crate::Menu::ask), with the key in text/ for the word that agrees to it.
    pub fn question(title: impl Into<String>, words: impl Into<String>, yes_key: &str, content: &Content) -> Self {
        let answers = Row::default().button(content.text("menu.cancel"), true).button(content.text(yes_key), true);
        Self::new("question", Frame::Dialog, title).saying(words).with_rows([answers])
    }

    /// The same, with a paragraph.
    pub fn saying(self, intro: impl Into<String>) -> Self {
        Self { intro: intro.into(), ..self }
    }

    /// The same, with these rows.
    pub fn with_rows(self, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { rows: rows.into_iter().collect(), ..self }
    }
}

/// A heading, and a width in pixels. A column with none takes the spare room; the others hold figures,
/// and are set to the right.
#[derive(Clone, Debug, PartialEq)]
pub struct Column(pub String, pub Option<f32>);

/// One line of a list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Its words, by column.
    pub cells: Vec<(String, Ink)>,
    /// A picture before them.
    pub icon: Option<Handle<Image>>,
    /// On a board, a quiet line under the first cell.
    pub note: String,
    /// On a board, short words on coloured plates under that.
    pub chips: Vec<(String, Ink)>,
    /// A setting that left and right move.
    pub value: Option<String>,
    /// What can be done with it, and whether each can be done now. With none, the row itself is chosen.
    pub buttons: Vec<(String, bool)>,
    /// What a sheet shows while it has the focus.
    pub details: Vec<Line>,
}

impl Row {
    /// Pixels along a side of the icon: on a board, and on any other page.
    pub const ICON_SIZES: (f32, f32) = (56.0, 32.0);

    /// A row with one cell.
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().cell(text, Ink::Text)
    }

    /// The same, with another cell.
    pub fn cell(mut self, text: impl Into<String>, ink: Ink) -> Self {
        self.cells.push((text.into(), ink));
        self
    }

    /// The same, with a picture.
    pub fn icon(self, icon: impl Into<Option<Handle<Image>>>) -> Self {
        Self { icon: icon.into(), ..self }
    }

    /// The same, with a setting.
    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    /// The same, with another button.
    pub fn button(mut self, text: impl Into<String>, is_enabled: bool) -> Self {
        self.buttons.push((text.into(), is_enabled));
        self
    }

    /// The same, with more details.
    pub fn details(mut self, lines: impl IntoIterator<Item = Line>) -> Self {
        self.details.extend(lines);
        self
    }

    pub(super) fn allows(&self, button: usize) -> bool {
        self.buttons.get(button).is_none_or(|(_, is_enabled)| *is_enabled)
    }
}

/// One line of a row's details.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Line {
    /// A name.
    Heading(String),
    /// A paragraph.
    Text(String, Ink),
    /// What a figure is, and the figure.
    Figure(String, String, Ink),
    /// Room for a drawing.
    Picture,
    /// A square picture, [`Line::IMAGE_SIZE`] high.
    Image(Handle<Image>),
    /// A picture of any shape, as wide as there is room for, with its width over its height.
    Cover(Handle<Image>, f32),
}

impl Line {
    /// Pixels.
    pub const IMAGE_SIZE: f32 = 150.0;
}

/// What the player did with a page. Everything is counted from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// Chose a row, and one of its buttons if it has any.
    Chose(usize, usize),
    /// Moved a row's value one notch, by -1 or 1.
    Adjusted(usize, isize),
    /// Went to a tab.
    Tab(usize),
    /// Typed this on a page that takes typing. A backspace is `\u{8}`.
    Typed(String),
    /// Backed out.
    Back,
}
