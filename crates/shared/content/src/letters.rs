//! Which font draws a letter: the game's own, a mod's or the system's.

use crate::{Content, Typeface};
use farhaul_loader::Catalog;
use farhaul_media::{Font, system_family_with};
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub(crate) fn own_font_lacks(letter: char) -> bool {
    static FONT: LazyLock<Option<Font>> = LazyLock::new(|| Font::decode(ttf_inter::REGULAR.into()).ok());
    !letter.is_ascii() && !letter.is_whitespace() && FONT.as_ref().is_some_and(|font| !font.has(letter))
}

fn mod_font_has(letter: char, catalog: &Catalog) -> bool {
    catalog.all::<Typeface>().filter_map(|(_, it)| it.font.as_ref()).any(|font| font.has(letter))
}

pub(crate) fn other_font_has(letter: char, catalog: &Catalog) -> bool {
    mod_font_has(letter, catalog) || system_family_with(letter).is_some()
}

impl Content {
    /// Whether some font has each letter of a text.
    pub fn can_draw(&self, text: &str) -> bool {
        text.chars().all(|letter| !own_font_lacks(letter) || other_font_has(letter, &self.catalog))
    }

    /// The system's font families that its texts need, for the letters that neither the game's font nor a mod's has.
    pub fn system_fonts(&self) -> Vec<String> {
        let texts = self.catalog.phrases().iter().map(|it| it.text()).chain(self.phrasebook.texts());
        let letters = BTreeSet::from_iter(texts.filter(|text| !text.is_ascii()).flat_map(str::chars));
        let lacking = letters.into_iter().filter(|&it| own_font_lacks(it) && !mod_font_has(it, &self.catalog));
        BTreeSet::from_iter(lacking.filter_map(system_family_with)).into_iter().collect()
    }
}
