//! A line of text that is being typed.

use bevy::input::keyboard::Key;
use farhaul_authoring::ValuePath;

/// Letters. No text in a content file may be longer.
const LONGEST: usize = 2500;

/// What it is for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Value(ValuePath),
    /// What to look for in the palette.
    Filter,
    /// The box in the middle.
    Answer,
}

pub(crate) struct Typing {
    pub target: Target,
    letters: Vec<char>,
    cursor: usize,
    /// Whether all of it is selected, so that the first letter replaces it.
    pub is_selected: bool,
}

impl Typing {
    pub fn new(target: Target, text: &str) -> Self {
        let letters = Vec::from_iter(text.chars());
        Self { is_selected: target != Target::Answer && !text.is_empty(), target, cursor: letters.len(), letters }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    /// With its cursor.
    pub fn shown(&self) -> String {
        let (before, after) = self.letters.split_at(self.cursor);
        before.iter().chain((!self.is_selected).then_some(&'|')).chain(after).collect()
    }

    pub fn write(&mut self, text: &str) {
        for letter in text.chars().filter(|letter| !letter.is_control()) {
            self.drop_selection();
            if self.letters.len() < LONGEST {
                self.letters.insert(self.cursor, letter);
                self.cursor += 1;
            }
        }
    }

    /// A key that is not a letter.
    pub fn press(&mut self, key: &Key) {
        match key {
            Key::Backspace | Key::Delete if self.is_selected => self.drop_selection(),
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.letters.remove(self.cursor);
            }
            Key::Delete if self.cursor < self.letters.len() => _ = self.letters.remove(self.cursor),
            Key::ArrowLeft => self.cursor = self.cursor.saturating_sub(1),
            Key::ArrowRight => self.cursor = self.letters.len().min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.letters.len(),
            _ => return,
        }
        self.is_selected = false;
    }

    fn drop_selection(&mut self) {
        if std::mem::take(&mut self.is_selected) {
            (self.letters, self.cursor) = (Vec::new(), 0);
        }
    }
}
