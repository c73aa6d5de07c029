//! A line of text, from a keyboard or from the keys on the page.

use super::{Frame, Menu, Page, Response, Row};
use farhaul_content::Content;
use std::task::Poll;

/// Any number this long fits in 64 bits.
const SEED_DIGITS: usize = 19;
/// The row above the letters, and its first two buttons.
const CONTROLS: usize = 0;
const DONE: usize = 0;
const ERASE: usize = 1;

/// A line that is being typed.
pub struct Typing {
    title_key: &'static str,
    /// The key in text/ for the rows of letters, which a translation may change.
    letters_key: &'static str,
    longest: usize,
    accepts: fn(char) -> bool,
    text: String,
    /// Whether the text is still the one offered, which the first letter replaces.
    is_offer: bool,
}

impl Typing {
    /// A name, which begins as an offer, under the heading with this key in text/.
    pub fn name(title_key: &'static str, offer: &str, longest: usize) -> Self {
        let text = offer.chars().take(longest).collect();
        Self { title_key, letters_key: "menu.letters", longest, accepts: |_| true, text, is_offer: true }
    }

    /// The same for a seed.
    pub fn seed(offer: u64) -> Self {
        let (accepts, text) = (|letter: char| letter.is_ascii_digit(), offer.to_string());
        Self { title_key: "menu.seed", letters_key: "menu.digits", longest: SEED_DIGITS, accepts, text, is_offer: true }
    }

    /// When ready: the text, or nothing if the player backed out.
    pub fn run(&mut self, menu: &mut Menu, content: &Content) -> Poll<Option<String>> {
        let letters: Vec<Vec<char>> =
            content.text(self.letters_key).split(' ').map(|row| row.chars().collect()).collect();
        let mut controls = Row::default()
            .button(content.text("menu.done"), !self.text.trim().is_empty())
            .button(content.text("menu.erase"), !self.text.is_empty());
        if (self.accepts)(' ') {
            controls = controls.button(content.text("menu.space"), true);
        }
        let keys = letters.iter().map(|row| row.iter().fold(Row::default(), |keys, &letter| keys.button(letter, true)));
        let mut page =
            Page::new("typing", Frame::Dialog, content.text(self.title_key)).saying(format!("{}|", self.text));
        page.takes_typing = true;
        let typed = match menu.show(page.with_rows([controls].into_iter().chain(keys))) {
            Some(Response::Back) => return Poll::Ready(None),
            Some(Response::Chose(CONTROLS, DONE)) => return Poll::Ready(Some(self.text.trim().into())),
            Some(Response::Chose(CONTROLS, ERASE)) => "\u{8}".into(),
            Some(Response::Chose(CONTROLS, _)) => " ".into(),
            Some(Response::Chose(row, key)) => letters[row - 1].get(key).map(char::to_string).unwrap_or_default(),
            Some(Response::Typed(typed)) => typed,
            _ => String::new(),
        };
        typed.chars().for_each(|letter| self.press(letter));
        Poll::Pending
    }

    fn press(&mut self, letter: char) {
        if letter == '\u{8}' {
            self.text.pop();
        } else if (self.accepts)(letter) {
            let kept = self.text.chars().filter(|_| !self.is_offer);
            self.text = kept.chain([letter]).take(self.longest).collect();
        }
        self.is_offer = false;
    }
}
