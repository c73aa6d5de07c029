//! RON as nested brackets. Any text at all gives a tree, so that a file can be understood while it is being typed.

use crate::path::{Step, ValuePath};
use farhaul_loader::{Class, NESTING, Token, tokens, unquoted};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// What is round some entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// A record, a pair, or what a choice holds.
    Round,
    /// A list.
    Square,
    /// A map.
    Curly,
}

impl Bracket {
    fn of(sign: &str) -> Self {
        match sign {
            "(" | ")" => Self::Round,
            "[" | "]" => Self::Square,
            _ => Self::Curly,
        }
    }

    fn signs(self) -> [char; 2] {
        match self {
            Self::Round => ['(', ')'],
            Self::Square => ['[', ']'],
            Self::Curly => ['{', '}'],
        }
    }
}

/// One value. One that has yet to be typed has no word and no bracket.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// Its bytes.
    pub span: Range<usize>,
    /// The whole of a plain value, or the name before the bracket if there is one.
    pub word: String,
    /// Its bracket.
    pub bracket: Option<Bracket>,
    /// The bytes between its brackets.
    pub inside: Range<usize>,
    /// What those hold.
    pub entries: Vec<Entry>,
    /// Its bytes with any `Some(…)` that is round it.
    pub(crate) outer: Range<usize>,
}

/// A field, a map's entry or, with no key, an item.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What is before the colon.
    pub key: Option<Node>,
    /// The rest.
    pub value: Node,
}

impl Entry {
    /// Its key, without quotes.
    pub fn name(&self) -> Option<Cow<'_, str>> {
        self.key.as_ref().map(Node::unquoted)
    }

    /// Its bytes, without its comma.
    pub fn span(&self) -> Range<usize> {
        self.key.as_ref().unwrap_or(&self.value).outer.start..self.value.outer.end
    }

    pub(crate) fn step(&self, index: usize, bracket: Option<Bracket>) -> Step {
        match &self.key {
            Some(key) if bracket == Some(Bracket::Curly) => Step::Key(key.to_string()),
            Some(key) => Step::Field(key.word.clone()),
            None => Step::Item(index),
        }
    }
}

/// Some words as RON writes them.
pub fn quoted(words: &str) -> String {
    format!("\"{}\"", words.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The tokens of a text whose lines may end in any way.
pub(crate) fn tokens_of(text: &str) -> Vec<Token> {
    let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    tokens(&(" ".repeat(start) + &text[start..].replace('\r', "\n"))).collect()
}

impl Node {
    /// Reads the first value in a text, making the best of whatever is missing or misplaced.
    pub fn parse(text: &str) -> Self {
        Reader { text, tokens: tokens_of(text), next: 0, open: Vec::new() }.value(0)
    }

    /// What a text says, or any other word as it stands.
    pub fn unquoted(&self) -> Cow<'_, str> {
        unquoted(&self.word)
    }

    /// Whether it is in quotes.
    pub fn is_text(&self) -> bool {
        self.word.trim_start_matches(['r', '#']).starts_with('"')
    }

    /// Whether it is `None`, or has yet to be typed.
    pub fn is_nothing(&self) -> bool {
        self.bracket.is_none() && matches!(self.word.as_str(), "" | "None")
    }

    /// Whether it is a map, or fields in round brackets. `()` counts.
    pub fn has_keys(&self) -> bool {
        self.bracket.is_some_and(|it| it != Bracket::Square) && self.entries.iter().all(|entry| entry.key.is_some())
    }

    /// Whether a cursor at this byte is between its brackets.
    pub fn surrounds(&self, offset: usize) -> bool {
        self.bracket.is_some() && (self.inside.start..=self.inside.end).contains(&offset)
    }

    /// The index of the entry that a step leads to.
    pub fn position(&self, step: &Step) -> Option<usize> {
        let is_called = |entry: &Entry, name: &Node| entry.key.as_ref().is_some_and(|key| key.means(name));
        match step {
            Step::Item(index) => Some(*index).filter(|&index| index < self.entries.len()),
            Step::Field(name) => {
                self.entries.iter().position(|it| it.key.as_ref().is_some_and(|key| key.word == *name))
            }
            Step::Key(key) => {
                let key = Self::parse(key);
                self.entries.iter().position(|entry| is_called(entry, &key))
            }
        }
    }

    /// The value of a field.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.at(&[Step::Field(name.into())])
    }

    /// The value at the end of a path.
    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |node, step| Some(&node.entries[node.position(step)?].value))
    }

    /// The way to the innermost value whose entry has this byte in it.
    pub fn path_to(&self, offset: usize) -> ValuePath {
        self.descend(offset, |entry, index, node| entry.step(index, node.bracket))
    }

    /// The same by indices alone, as a patch may name a field twice.
    pub(crate) fn indices_to(&self, offset: usize) -> ValuePath {
        self.descend(offset, |_, index, _| Step::Item(index))
    }

    fn descend(&self, offset: usize, step: fn(&Entry, usize, &Self) -> Step) -> ValuePath {
        let found = self.entries.iter().enumerate().find(|(_, entry)| entry.span().contains(&offset));
        found.map_or_else(ValuePath::default, |(index, entry)| {
            ValuePath::default().then(step(entry, index, self)).join(&entry.value.descend(offset, step))
        })
    }

    /// Whether both are the same value, however they are spelled and in whatever order their fields are.
    pub fn means(&self, other: &Self) -> bool {
        fn both<T: std::str::FromStr + PartialEq>(a: &Node, b: &Node) -> Option<bool> {
            Some(a.word.parse::<T>().ok()? == b.word.parse::<T>().ok()?)
        }
        let has_match = |(index, entry): (usize, &Entry)| {
            // Half-written text may have a key twice, so the entry in the same place comes first.
            let step = entry.step(index, self.bracket);
            let beside = other.entries.get(index).filter(|it| it.step(index, other.bracket) == step);
            beside.map(|it| &it.value).or_else(|| other.at(&[step])).is_some_and(|value| value.means(&entry.value))
        };
        let is_same_word = self.word == other.word
            || self.is_text() && other.is_text() && self.unquoted() == other.unquoted()
            // A seed has more digits than a float keeps.
            || both::<i128>(self, other).or_else(|| both::<f64>(self, other)) == Some(true);
        is_same_word
            && (self.bracket, self.entries.len()) == (other.bracket, other.entries.len())
            && self.entries.iter().enumerate().all(has_match)
    }
}

/// On one line, as a person would write it.
impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let whole = self.word.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok());
        match self.is_text() {
            true => formatter.write_str(&quoted(&self.unquoted()))?,
            false => formatter.write_str(whole.unwrap_or(&self.word))?,
        }
        let Some([open, close]) = self.bracket.map(Bracket::signs) else { return Ok(()) };
        write!(formatter, "{open}")?;
        for (index, Entry { key, value }) in self.entries.iter().enumerate() {
            formatter.write_str(if index == 0 { "" } else { ", " })?;
            key.iter().try_for_each(|key| write!(formatter, "{key}: "))?;
            value.fmt(formatter)?;
        }
        write!(formatter, "{close}")
    }
}

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    /// The brackets that the next token is inside.
    open: Vec<Bracket>,
}

impl Reader<'_> {
    fn peek(&self, ahead: usize) -> Option<(Class, &str)> {
        self.tokens.get(self.next + ahead).map(|token| (token.class, &self.text[token.span.clone()]))
    }

    fn is_next(&self, ahead: usize, class: Class) -> bool {
        self.peek(ahead).is_some_and(|(found, _)| found == class)
    }

    fn here(&self) -> usize {
        self.tokens.get(self.next).map_or(self.text.len(), |token| token.span.start)
    }

    fn take(&mut self) -> Range<usize> {
        self.next += 1;
        self.tokens[self.next - 1].span.clone()
    }

    /// A value that is missing is given the bytes from `from` to the next token.
    fn value(&mut self, from: usize) -> Node {
        let plain =
            |span: Range<usize>, word: &str| Node { outer: span.clone(), span, word: word.into(), ..Node::default() };
        match self.peek(0) {
            Some((Class::Open, _)) if self.open.len() < NESTING => self.group(plain(self.here()..self.here(), "")),
            Some((Class::Word | Class::Text | Class::Unclosed | Class::Open, _)) => {
                let span = self.take();
                let node = plain(span.clone(), &self.text[span]);
                let can_open =
                    node.word.starts_with(char::is_alphabetic) && !node.is_text() && self.open.len() < NESTING;
                if can_open && self.peek(0) == Some((Class::Open, "(")) { self.group(node) } else { node }
            }
            _ => plain(from..self.here(), ""),
        }
    }

    fn group(&mut self, mut node: Node) -> Node {
        let opening = self.take();
        let bracket = Bracket::of(&self.text[opening.clone()]);
        self.open.push(bracket);
        let closing = loop {
            match self.peek(0).map(|(class, sign)| (class, Bracket::of(sign))) {
                Some((Class::Close, found)) if found == bracket => break self.take(),
                Some((Class::Close, found)) if self.open.contains(&found) => break self.here()..self.here(),
                None => break self.here()..self.here(),
                Some((Class::Close | Class::Comma | Class::Colon, _)) => _ = self.take(),
                Some(_) => node.entries.push(self.entry()),
            }
        };
        self.open.pop();
        (node.bracket, node.inside, node.span.end) = (Some(bracket), opening.end..closing.start, closing.end);
        node.outer = node.span.clone();
        match node.entries.as_slice() {
            _ if node.word != "Some" => node,
            [Entry { key: None, .. }] => Node { outer: node.outer, ..node.entries.remove(0).value },
            // `unwrap_variant_newtypes` makes one pair of brackets serve for `Some` and for what it holds.
            _ => Node { word: String::new(), ..node },
        }
    }

    fn entry(&mut self) -> Entry {
        let first = self.value(self.here());
        if !self.is_next(0, Class::Colon) {
            return Entry { key: None, value: first };
        }
        let from = self.take().end;
        // What comes before another colon is the next field's name.
        let value = match self.is_next(1, Class::Colon) && !self.is_next(0, Class::Open) {
            true => Node { span: from..self.here(), outer: from..self.here(), ..Node::default() },
            false => self.value(from),
        };
        Entry { key: Some(first), value }
    }
}
