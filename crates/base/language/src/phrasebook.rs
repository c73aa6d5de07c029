//! Puts a game's texts into one language.

use crate::numbers::{count_in, rewritten};
use crate::pattern::Pattern;
use crate::phrase::NamePart;
use crate::retelling::retell;
use crate::template::{fill_with, name_of, plural};
use crate::{Language, Phrase, Translations};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::sync::{Mutex, PoisonError};

/// Bytes in the longest text that is searched for its source.
const LONGEST_RETOLD: usize = 2000;
/// Characters in the shortest line of the interface that is known by its words alone.
const SHORTEST_LINE: usize = 3;
/// Retold texts that are kept. Past this many it starts again.
const MOST_REMEMBERED: usize = 4096;

/// A game's texts in one language. Whatever has no translation stays as it was written.
///
/// The default is English, with no translations.
#[derive(Default)]
pub struct Phrasebook {
    language: Language,
    /// The interface's lines, by key.
    lines: HashMap<String, String>,
    /// The content's texts, by where they are kept, with their sources.
    by_address: HashMap<usize, (String, String)>,
    by_source: HashMap<String, String>,
    /// The interface's lines, by source.
    lines_by_source: HashMap<String, String>,
    name_beginnings: HashMap<String, String>,
    name_endings: HashMap<String, String>,
    /// Each source that has blanks, with its translation or else itself.
    pub(crate) patterns: Vec<(Pattern, String)>,
    /// The translations that differ from their sources, which must not be translated again.
    told: HashSet<String>,
    retold: Mutex<HashMap<String, String>>,
}

impl Phrasebook {
    /// These phrases, as far as the translations have them in a language.
    pub fn new(language: Language, translations: &Translations, phrases: &[Phrase]) -> Self {
        let (lines, mut book) = (translations.lines(&language), Self { language, ..Self::default() });
        for phrase in phrases {
            let (source, translated) = (phrase.text(), lines.text_for(phrase));
            let text = translated.unwrap_or(source);
            book.patterns.extend(Pattern::all_of(source).into_iter().map(|pattern| (pattern, text.to_owned())));
            if text != source {
                book.told.insert(text.into());
            }
            let by_source = match (phrase.file(), phrase.name_part()) {
                (None, _) => {
                    book.lines.extend(translated.map(|text| (phrase.key().into(), text.into())));
                    // The E of a compass is not the E of a keyboard.
                    if source.chars().count() < SHORTEST_LINE {
                        continue;
                    }
                    &mut book.lines_by_source
                }
                (Some(_), Some(NamePart::First)) => &mut book.name_beginnings,
                (Some(_), Some(NamePart::Last)) => {
                    // A name's first word may stand for it, in another name.
                    let [short, told] = [source, text].map(|it| it.split([' ', '・']).next().unwrap_or(it));
                    book.name_endings.entry(short.into()).or_insert_with(|| told.into());
                    &mut book.name_endings
                }
                (Some(_), None) => {
                    book.by_address.insert(phrase.address, (source.into(), text.into()));
                    &mut book.by_source
                }
            };
            let known = by_source.entry(source.into()).or_insert_with(|| text.into());
            if known == source {
                *known = text.into();
            }
        }
        book
    }

    /// The language that it was asked for in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The translation of a line of the interface.
    pub fn line(&self, key: &str) -> Option<&str> {
        self.lines.get(key).map(String::as_str)
    }

    /// Every translation that it has, in no order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.told.iter().map(String::as_str)
    }

    /// A text of the content, or a name made from its parts, in this language. Anything else stays as it is.
    pub fn shown<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        self.look_up(text).unwrap_or(Cow::Borrowed(text))
    }

    fn look_up(&self, text: &str) -> Option<Cow<'_, str>> {
        let own = self.by_address.get(&text.as_ptr().addr()).filter(|(source, _)| source == text);
        let whole = own.map(|(_, text)| text).or_else(|| self.by_source.get(text));
        whole
            .or_else(|| self.name_beginnings.get(text))
            .map(|text| Cow::Borrowed(&**text))
            .or_else(|| self.name(text).map(Cow::Owned))
    }

    /// A name that is a beginning and an ending, or another name with a number or a second name after it.
    fn name(&self, text: &str) -> Option<String> {
        /// Bytes in the longest name.
        const LONGEST: usize = 64;
        if text.len() > LONGEST || self.name_beginnings.is_empty() {
            return None;
        }
        let joined = text.char_indices().skip(1).find_map(|(at, _)| {
            let ending = self.name_endings.get(&text[at..])?;
            Some(format!("{}{ending}", self.name_beginnings.get(&text[..at])?))
        });
        let of_two = || {
            let (first, rest) = text.split_once(' ')?;
            let rest = self.by_source.get(rest)?;
            Some(format!("{} {rest}", self.look_up(first)?))
        };
        joined.or_else(of_two).or_else(|| {
            let (name, numeral) = text.rsplit_once(' ')?;
            let is_numeral = !numeral.is_empty() && numeral.chars().all(|it| "IVX".contains(it) || it.is_ascii_digit());
            Some(format!("{} {numeral}", self.look_up(name).filter(|_| is_numeral)?))
        })
    }

    /// Fills in each `{name}` and `{plural:name|one|many}`. Values that are names or numbers are put in this language.
    pub fn fill(&self, template: &str, values: &[(&str, &dyn Display)]) -> String {
        self.fill_from(template, |name| {
            let value = values.iter().find(|value| value.0 == name)?.1.to_string();
            let shown = self.plain(&value).unwrap_or_else(|| value.clone());
            Some((value, shown))
        })
    }

    /// `value` gives each name's value as the source has it, and as it is to be shown.
    pub(crate) fn fill_from(&self, template: &str, value: impl Fn(&str) -> Option<(String, String)>) -> String {
        fill_with(template, |inside| {
            let (source, shown) = value(name_of(inside))?;
            let Some((_, forms)) = plural(inside) else { return Some(shown) };
            // What is no whole number takes the general form.
            let form = count_in(&source).map_or(forms[forms.len() - 1], |count| self.language.plural(count, &forms));
            Some(form.replace('#', &shown))
        })
    }

    /// A text that was filled in, or joined from others, in the source language, told again in this one.
    ///
    /// What is in this language already, or comes from no phrase, stays as it is.
    pub fn retold(&self, text: &str) -> String {
        if self.is_source() || text.len() > LONGEST_RETOLD {
            return text.into();
        }
        if let Some(whole) = self.plain(text) {
            return whole;
        }
        let mut remembered = self.retold.lock().unwrap_or_else(PoisonError::into_inner);
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.entry(text.into()).or_insert_with(|| retell(self, text)).clone()
    }

    /// Whether it has no phrases, and so leaves everything as it was written.
    fn is_source(&self) -> bool {
        self.by_source.is_empty() && self.lines_by_source.is_empty() && self.lines.is_empty()
    }

    /// A text that has no blanks, or a number. The program may have put a name in small letters.
    pub(crate) fn plain(&self, text: &str) -> Option<String> {
        if self.is_source() {
            return None;
        } else if self.told.contains(text) {
            return Some(text.into());
        }
        let capital = || {
            let mut letters = text.chars();
            let capital = String::from_iter(letters.next()?.to_uppercase().chain(letters));
            self.by_source.get(&capital).map(|told| if *told == capital { text } else { told }.to_owned())
        };
        // The content and the interface may have the same words, and only one of them a translation.
        let (content, line) = (self.look_up(text).map(Cow::into_owned), self.lines_by_source.get(text).cloned());
        let known = content.into_iter().chain(line).min_by_key(|told| told == text);
        known.or_else(|| rewritten(text, &self.language)).or_else(capital)
    }
}

impl fmt::Debug for Phrasebook {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Phrasebook({})", self.language)
    }
}
