//! The content in the player's language.
//!
//! Only text changes, and only as it is asked for. The simulation always has the content as it was written, so a game,
//! its saves and its recordings are the same in every language.

use crate::Content;
use farhaul_language::{Coverage, Language, Phrasebook};
use std::borrow::Cow;
use std::sync::Arc;

impl Content {
    /// The key of a language's name for itself.
    const LANGUAGE_NAME: &str = "language.name";

    /// The same things, with [`Self::text`], [`Self::say`], [`Self::shown`] and [`Self::retold`] in a language.
    pub fn in_language(&self, language: &Language) -> Self {
        let catalog = &self.catalog;
        let phrasebook = Phrasebook::new(language.clone(), catalog.translations(), catalog.phrases());
        Self { phrasebook: Arc::new(phrasebook), ..self.clone() }
    }

    /// The language that its text is in.
    pub fn language(&self) -> &Language {
        self.phrasebook.language()
    }

    /// English, and then each other language that the base game or a mod has.
    pub fn languages(&self) -> Vec<Language> {
        let others = self.catalog.translations().languages().into_iter().filter(|it| *it != Language::default());
        [Language::default()].into_iter().chain(others).collect()
    }

    /// Whether there is any translation that suits a reader of a language.
    pub fn is_translated_for(&self, reader: &Language) -> bool {
        self.catalog.translations().languages().iter().any(|it| reader.likeness(it).is_some())
    }

    /// What a language calls itself, or else its tag.
    pub fn name_of_language(&self, language: &Language) -> String {
        let written = self.catalog.text().get(Self::LANGUAGE_NAME).filter(|_| *language == Language::default());
        let name = self.catalog.translations().line(language, Self::LANGUAGE_NAME).or(written.map(String::as_str));
        name.map_or_else(|| language.to_string(), String::from)
    }

    /// The first of a reader's languages that it has and that some font can draw, or else English.
    pub fn language_for(&self, reader: &[Language]) -> Language {
        let languages = self.languages();
        let suits = |wanted: &Language, it| wanted.likeness(it).is_some() && self.can_draw(&self.name_of_language(it));
        reader.iter().find(|wanted| languages.iter().any(|it| suits(wanted, it))).cloned().unwrap_or_default()
    }

    /// How much each language that a mod translates into has.
    pub fn coverage_by_mods(&self) -> Vec<(Language, Coverage)> {
        let translations = self.catalog.translations();
        let languages = translations.languages().into_iter().filter(|it| translations.is_from_mod(it));
        languages.map(|it| (it.clone(), translations.coverage(&it, self.catalog.phrases()))).collect()
    }

    /// One of its own texts, such as a name, in its language. Given the text itself rather than a copy, it goes by
    /// that text's key, and so tells a ship's bridge from a river's.
    pub fn shown<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        self.phrasebook.shown(text)
    }

    /// Any text that the game has put together, such as a notice or a contract in a save, in its language.
    pub fn retold(&self, text: &str) -> String {
        self.phrasebook.retold(text)
    }
}
