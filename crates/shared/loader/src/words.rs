//! Finds every text that a player can see, and gives each a key from where it stands.

use crate::check::Check;
use farhaul_language::Phrase;

/// A place in a value whose words are being gathered.
pub struct Words<'a> {
    key: String,
    file: &'a str,
    name_fields: &'a [&'a str],
    found: &'a mut Vec<Phrase>,
}

impl<'a> Words<'a> {
    /// At the top of a file, whose phrases' keys all begin with `key`.
    pub(crate) fn new(key: String, file: &'a str, name_fields: &'a [&'a str], found: &'a mut Vec<Phrase>) -> Self {
        Self { key, file, name_fields, found }
    }

    /// Gathers from a field of the value here.
    pub fn part(&mut self, name: &str, value: &dyn Check) {
        if !self.name_fields.contains(&name) {
            self.item(name, value);
        }
    }

    pub(crate) fn item(&mut self, name: &str, value: &dyn Check) {
        let length = self.key.len();
        self.key.extend([".", name]);
        value.gather_words(self);
        self.key.truncate(length);
    }

    pub(crate) fn text(&mut self, text: &str) {
        if text.contains(char::is_alphabetic) {
            self.found.push(Phrase::in_content(&self.key, text, self.file));
        }
    }
}
