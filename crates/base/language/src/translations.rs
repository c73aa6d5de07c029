//! Every sheet that the base game and its mods have.

use crate::{Language, Line, Phrase, Sheet};
use std::collections::HashMap;
use std::sync::Arc;

/// Every sheet, in the order that they were loaded.
#[derive(Clone, Debug, Default)]
pub struct Translations(Vec<Loaded>);

#[derive(Clone, Debug)]
struct Loaded {
    language: Language,
    sheet: Arc<Sheet>,
    is_from_mod: bool,
}

/// How much of a game one language has.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// Texts in all.
    pub all: usize,
    /// Those that have a translation.
    pub translated: usize,
    /// Those that have one only of what they used to say.
    pub changed: usize,
}

/// One language's lines, ready to be looked up.
pub(crate) struct Lines<'a> {
    by_key: HashMap<&'a str, Vec<&'a Line>>,
    /// The finished ones that say what they translate.
    pub by_source: HashMap<&'a str, &'a str>,
}

impl<'a> Lines<'a> {
    /// Of lines whose later wins.
    pub fn of(lines: impl Iterator<Item = (&'a str, &'a Line)>) -> Self {
        let (mut by_key, mut by_source) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (key, line) in lines.filter(|(_, line)| !line.text.is_empty()) {
            by_key.entry(key).or_default().push(line);
            // The interface's keys have no folder, and its words are too short to mean the same anywhere else.
            let source = line.source.as_deref().filter(|_| line.is_done() && key.contains('/'));
            by_source.extend(source.map(|source| (source, &*line.text)));
        }
        Self { by_key, by_source }
    }

    /// The translation under a phrase's own key or, for content, of the same words anywhere.
    pub fn text_for(&self, phrase: &Phrase) -> Option<&'a str> {
        let own = self.under(phrase).rfind(|line| line.translates(phrase.text())).map(|line| &*line.text);
        own.or_else(|| self.by_source.get(phrase.text()).copied().filter(|_| phrase.file().is_some()))
    }

    pub fn under(&self, phrase: &Phrase) -> impl DoubleEndedIterator<Item = &'a Line> {
        self.by_key.get(phrase.key()).into_iter().flatten().copied()
    }
}

impl Translations {
    /// Lays one more sheet over the others.
    pub fn add(&mut self, language: Language, sheet: Arc<Sheet>, is_from_mod: bool) {
        self.0.push(Loaded { language, sheet, is_from_mod });
    }

    /// Each language that has a sheet, in the order of their tags.
    pub fn languages(&self) -> Vec<Language> {
        let mut languages = Vec::from_iter(self.0.iter().map(|it| it.language.clone()));
        languages.sort_by_cached_key(Language::to_string);
        languages.dedup();
        languages
    }

    /// Whether a mod has a sheet for it, rather than only the base game.
    pub fn is_from_mod(&self, language: &Language) -> bool {
        self.0.iter().any(|it| it.is_from_mod && it.language == *language)
    }

    /// What suits a reader of a language: `de` serves for `de-AT`, under whatever is written for that itself.
    pub(crate) fn lines(&self, language: &Language) -> Lines<'_> {
        let mut sheets = Vec::from_iter(self.0.iter().filter(|it| language.likeness(&it.language).is_some()));
        sheets.sort_by_key(|it| language.likeness(&it.language));
        Lines::of(sheets.into_iter().flat_map(|it| it.sheet.lines()))
    }

    /// One line of the interface in a language, whatever it was translated from.
    pub fn line(&self, language: &Language, key: &str) -> Option<&str> {
        let sheets = self.0.iter().rev().filter(|it| it.language == *language);
        sheets.filter_map(|it| it.sheet.0.get(key)).find(|line| !line.text.is_empty()).map(|line| &*line.text)
    }

    /// How many of the phrases a language has.
    pub fn coverage(&self, language: &Language, phrases: &[Phrase]) -> Coverage {
        let lines = self.lines(language);
        let missing = Vec::from_iter(phrases.iter().filter(|phrase| lines.text_for(phrase).is_none()));
        let changed = missing.iter().filter(|phrase| lines.under(phrase).next().is_some()).count();
        Coverage { all: phrases.len(), translated: phrases.len() - missing.len(), changed }
    }
}
