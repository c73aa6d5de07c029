//! The checks of ids, text, numbers and collections.

use super::at::{At, Bounded, Check};
use crate::id::Id;
use crate::kind::Kind;
use crate::suggest::suggest;
use crate::wording::{NO_LETTER, placeholders};
use crate::words::Words;
use glam::{DVec2, Vec2, Vec3};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// What an [`Id`] in a file can name. Every [`Kind`] is one; implement it for an id that spans several kinds.
pub trait Named: Sized {
    /// Reports an id that names nothing.
    fn check_id(id: &Id<Self>, at: &At);
}

impl<T: Kind> Named for T {
    fn check_id(id: &Id<T>, at: &At) {
        if at.catalog().get(id).is_none() && !at.is_broken::<T>(id.as_str()) {
            at.unknown(T::NOUN, id.as_str(), at.catalog().ids::<T>());
        }
    }
}

impl<T: Named> Check for Id<T> {
    fn check(&self, at: &At) {
        T::check_id(self, at);
    }
}

impl Check for String {
    fn check(&self, at: &At) {
        let Some(file) = at.file() else { return };
        if self.is_ascii() && !self.contains('{') || file.wording.name_fields.contains(&at.name()) {
            return;
        }
        let known = file.placeholders.map_or(&[][..], |filled_in| filled_in(at.name()));
        // Braces round anything but one word are just braces.
        let is_word =
            |used: &&str| used.len() > 2 && used[1..used.len() - 1].chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_checked = self.contains('{') && (file.wording.text_check)(self, known, at);
        for unknown in placeholders(self).filter(is_word).filter(|used| !is_checked && !known.contains(used)) {
            let help = suggest(unknown, known.iter().copied());
            let help = help.unwrap_or("write the words themselves: this text is shown as it stands".into());
            at.warn(format!("`{unknown}` is never filled in here"), help);
        }
        // A file in another script would have one for every line.
        if let Some((message, help)) =
            file.wording.missing_letters(self, at.catalog()).filter(|_| !at.has_warned(NO_LETTER))
        {
            at.warn(message, help);
        }
    }

    fn gather_words(&self, words: &mut Words) {
        words.text(self);
    }
}

macro_rules! numbers {
    ($($type:ty: |$value:ident| $numbers:expr;)*) => {$(
        impl Bounded for $type {
            fn numbers(&self) -> Vec<f64> {
                let $value = *self;
                $numbers.map(f64::from).to_vec()
            }
        }

        impl Check for $type {
            fn check(&self, at: &At) {
                if let Some(number) = self.numbers().into_iter().find(|number| !number.is_finite()) {
                    let cause = if number.is_nan() { "is not a number" } else { "is infinite or far too large" };
                    at.advise(format!("`{}` {cause}", at.name()), "write an ordinary number");
                }
            }
        }
    )*};
}

numbers! {
    u32: |value| [value];
    i32: |value| [value];
    f32: |value| [value];
    Vec2: |value| value.to_array();
    Vec3: |value| value.to_array();
    DVec2: |value| value.to_array();
}

impl Check for bool {}
impl Check for u64 {}

impl Check for i64 {}

impl<T: Check> Check for Option<T> {
    fn check(&self, at: &At) {
        self.iter().for_each(|value| value.check(at));
    }

    fn gather_words(&self, words: &mut Words) {
        self.iter().for_each(|value| value.gather_words(words));
    }
}

impl<T: Bounded> Bounded for Option<T> {
    fn numbers(&self) -> Vec<f64> {
        self.as_ref().map(T::numbers).unwrap_or_default()
    }
}

impl<T: Check> Check for Vec<T> {
    fn check(&self, at: &At) {
        self.iter().enumerate().for_each(|(index, value)| value.check(&at.item(index)));
    }

    fn gather_words(&self, words: &mut Words) {
        for (index, value) in self.iter().enumerate() {
            words.item(&value.name_in_list().map_or_else(|| index.to_string(), String::from), value);
        }
    }
}

impl<T> Bounded for Vec<T> {
    const COUNTS: bool = true;

    fn numbers(&self) -> Vec<f64> {
        vec![self.len() as f64]
    }
}

impl<K: Check + Debug, V: Check> Check for BTreeMap<K, V> {
    fn check(&self, at: &At) {
        for (key, value) in self {
            key.check(&at.key(key));
            value.check(&at.key(key));
        }
    }

    fn gather_words(&self, words: &mut Words) {
        self.iter().for_each(|(key, value)| words.item(format!("{key:?}").trim_matches('"'), value));
    }
}
